import * as THREE from 'three';
import type { Triple, Vec3 } from '../../../core/vec3.ts';
import type { LayerView, LayerViewContext } from '../../../render/layer-view.ts';
import type { Stage } from '../../../render/stage.ts';
import type { LightProbe } from '../../../world/environment.ts';
import { CHUNK } from '../cells/column.ts';
import type { VoxelLayer } from '../layer.ts';
import { ChunkStream } from '../stream/chunk-stream.ts';
import { AimView } from './aim-view.ts';
import { BlockAtlas } from './block-atlas.ts';
import { shadeProbe } from './block-light.ts';
import { Chunks } from './chunks.ts';
import { PATTERN } from './quad-batch.ts';
import { QuadPool } from './quad-pool.ts';

const BRIGHTEST = 15;
/** In metres. With no terrain there is no fog to hide an edge, and only what was built costs anything. */
const BUILT_DISTANCE = 512;
/** A new mesh within this many metres changes the far shadow map, and the light on props. */
const SHADOW_RANGE = 170;
/** The fog never comes nearer than this, in metres. It draws back at this rate per second. */
const LEAST_REACH = 12;
const CLEARING = 3;

const _point = new THREE.Vector3();

/** Streams a voxel layer's chunks around the eye, and draws them. */
export class VoxelView implements LayerView {
  reach: number | undefined;
  readonly #stage: Stage;
  readonly #offset: Readonly<Vec3>;
  readonly #isEndless: boolean;
  readonly #stream: ChunkStream;
  readonly #pool: QuadPool;
  readonly #atlas: BlockAtlas;
  readonly #chunks: Chunks;
  readonly #aim: AimView;
  readonly #eye = new THREE.Vector3();
  readonly #uniforms = { eyeInOpen: { value: 1 }, patternOrigin: { value: new THREE.Vector2() } };
  #distance = 0;
  /** In milliseconds. The simulation's clock would not do: chunks arrive in a pause too. */
  #followedAt = performance.now();

  constructor(context: LayerViewContext) {
    const { stage, sim, placed, runJob } = context;
    const { store, table } = placed.layer as VoxelLayer;
    this.#stage = stage;
    this.#offset = placed.offset;
    this.#isEndless = store.terrain !== undefined;
    this.#pool = new QuadPool(stage);
    this.#atlas = new BlockAtlas(stage, table);
    const uniforms = { ...this.#uniforms, ...this.#pool.uniforms, ...this.#atlas.uniforms };
    const isHosted = !this.#isEndless && sim.world.layers.some(({ layer }) => layer.lightAt);
    this.#chunks = new Chunks(stage, this.#pool, uniforms, placed.offset, isHosted ? sim.world : undefined);
    this.#aim = new AimView(context, this.#pool, uniforms);
    this.#stream = new ChunkStream(store, table, runJob, ({ key, corner }, mesh) => {
      this.#chunks.set(key, corner, mesh);
      this.#noteChange(corner);
    });
  }

  get isBusy(): boolean {
    return (this.reach ?? this.#stream.loadedRadius) < this.#distance;
  }

  follow(eye: Readonly<Vec3>, distance: number): void {
    this.#eye.copy(eye);
    this.#distance = this.#isEndless ? distance : BUILT_DISTANCE;
    this.#stream.update(this.#eye.clone().sub(this.#offset), this.#distance);
    const loaded = this.#loaded;
    const reach = this.reach ?? LEAST_REACH;
    const share = 1 - Math.exp((CLEARING * (this.#followedAt - performance.now())) / 1000);
    this.#followedAt = performance.now();
    if (this.#isEndless) this.reach = Math.min(loaded, reach + (loaded + 4 - reach) * share);
  }

  async settled(): Promise<void> {
    await this.#stream.settled();
    if (this.#isEndless) this.reach = this.#loaded;
  }

  update(lens: THREE.PerspectiveCamera, player: number | undefined, time: number): void {
    const { origin, settings } = this.#stage;
    const { eyeInOpen, patternOrigin } = this.#uniforms;
    eyeInOpen.value = this.#levelsAt(this.#eye).sun / BRIGHTEST;
    patternOrigin.value.set(origin.x % PATTERN, origin.z % PATTERN);
    this.#aim.update(player, time);
    this.#atlas.update();
    this.#chunks.update(lens, this.#eye, eyeInOpen.value > 0.5 && !settings.noCull);
  }

  afterStep(): void {
    this.#aim.afterStep();
  }

  beforeCasters(camera: THREE.Camera): void {
    this.#chunks.beforeCasters(camera);
  }

  shade(probe: LightProbe, point: Readonly<Vec3>): void {
    const { sun, lamp } = this.#levelsAt(point);
    shadeProbe(probe, sun / BRIGHTEST, lamp / BRIGHTEST);
  }

  dispose(): void {
    for (const part of [this.#stream, this.#chunks, this.#aim, this.#atlas, this.#pool]) part.dispose();
  }

  get #loaded(): number {
    return Math.max(Math.min(this.#stream.loadedRadius, this.#distance), LEAST_REACH);
  }

  #levelsAt(point: Readonly<Vec3>): { sun: number; lamp: number } {
    const { x, y, z } = _point.copy(point).sub(this.#offset);
    return this.#stream.lightAt(x, y, z);
  }

  #noteChange(corner: Triple): void {
    _point
      .fromArray(corner)
      .addScalar(CHUNK / 2)
      .add(this.#offset);
    if (_point.distanceTo(this.#eye) > SHADOW_RANGE) return;
    this.#stage.casterChanges++;
    this.#stage.lightSwitches++;
  }
}
