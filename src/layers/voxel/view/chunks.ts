import * as THREE from 'three';
import type { Triple, Vec3 } from '../../../core/vec3.ts';
import { DrawOrder, MOVING_CASTERS, type Stage, type Uniforms } from '../../../render/stage.ts';
import type { World } from '../../../world/world.ts';
import { CHUNK } from '../cells/column.ts';
import type { ChunkMesh } from '../mesh/quads.ts';
import { HostLight } from './host-light.ts';
import { QuadBatch } from './quad-batch.ts';
import type { QuadPool, Run } from './quad-pool.ts';
import { QUAD_CASTER_FRAGMENT, QUAD_FRAGMENT, QUAD_VERTEX } from './quad-shaders.ts';

export const PASSES = ['opaque', 'cutout', 'translucent'] as const;
type Pass = (typeof PASSES)[number];

/** From further than this many metres, an eye in the open is not shown the caves. */
const CAVE_RANGE = 80;

interface DrawnChunk extends Record<Pass, Run> {
  corner: Triple;
  /** In the world. */
  box: THREE.Box3;
  sunlit: number;
  hostLight: HostLight | undefined;
  range: number;
}

const _frustum = new THREE.Frustum();
const _matrix = new THREE.Matrix4();
const _box = new THREE.Box3();

/** A layer's meshed chunks, in a draw call for each pass. */
export class Chunks {
  readonly #stage: Stage;
  readonly #pool: QuadPool;
  readonly #offset: Readonly<Vec3>;
  readonly #host: World | undefined;
  readonly #chunks = new Map<string, DrawnChunk>();
  readonly #batches: Record<Pass, QuadBatch>;
  readonly #casters: Record<'opaque' | 'cutout', QuadBatch>;
  readonly #seen: DrawnChunk[] = [];

  /** With a `host`, the light of its other layers takes the place of the sky's. */
  constructor(stage: Stage, pool: QuadPool, uniforms: Uniforms, offset: Readonly<Vec3>, host?: World) {
    this.#stage = stage;
    this.#pool = pool;
    this.#offset = offset;
    this.#host = host;
    const batch = (pass: Pass, isCaster = false) => {
      const blended = pass === 'translucent';
      const material = stage.createMaterial({
        vertex: QUAD_VERTEX,
        fragment: isCaster ? QUAD_CASTER_FRAGMENT : QUAD_FRAGMENT,
        uniforms,
        defines: { CASTER: isCaster, HOSTED: host !== undefined, CUTOUT: pass === 'cutout', TRANSLUCENT: blended },
        blended,
      });
      material.forceSinglePass = true;
      if (pass === 'opaque' && !isCaster) stage.cullBackFaces(material);
      else material.side = THREE.DoubleSide;
      if (isCaster)
        Object.assign(material, {
          colorWrite: false,
          polygonOffset: true,
          polygonOffsetFactor: 1.5,
          polygonOffsetUnits: 64,
        });
      const order = blended ? DrawOrder.water : DrawOrder.solid + (pass === 'cutout' ? 0.5 : 0);
      const made = new QuadBatch(stage, isCaster ? stage.casters : stage.scene, material, order);
      if (isCaster && stage.uniforms.onlySunlitCast.value) made.mesh.layers.set(MOVING_CASTERS);
      return made;
    };
    this.#batches = { opaque: batch('opaque'), cutout: batch('cutout'), translucent: batch('translucent') };
    this.#casters = { opaque: batch('opaque', true), cutout: batch('cutout', true) };
  }

  set(key: string, corner: Triple, mesh: ChunkMesh | undefined): void {
    const old = this.#chunks.get(key);
    if (old) for (const pass of PASSES) this.#pool.remove(old[pass]);
    this.#chunks.delete(key);
    if (!mesh) return;
    const min = new THREE.Vector3(...corner).add(this.#offset);
    const hostLight = old?.hostLight ?? (this.#host && new HostLight(this.#host, min));
    const [opaque, cutout, translucent] = PASSES.map((pass) => {
      const lit = hostLight?.light(mesh[pass]);
      return this.#pool.add(lit?.quads ?? mesh[pass], lit?.light);
    });
    const box = new THREE.Box3(min, min.clone().addScalar(CHUNK));
    const sunlit = hostLight ? opaque.count : mesh.sunlit;
    this.#chunks.set(key, { corner, box, opaque, cutout, translucent, sunlit, hostLight, range: 0 });
  }

  /** Solid quads go nearest first, so that hidden ones are not shaded, and blended ones furthest first. */
  update(lens: THREE.Camera, eye: THREE.Vector3, isEyeInOpen: boolean): void {
    const { opaque, cutout, translucent } = this.#batches;
    const seen = this.#seen;
    seen.length = 0;
    this.#eachInView(lens, (chunk) => {
      chunk.range = chunk.box.distanceToPoint(eye);
      seen.push(chunk);
    });
    seen.sort((a, b) => a.range - b.range);
    for (const chunk of seen) {
      const count = isEyeInOpen && chunk.range > CAVE_RANGE ? chunk.sunlit : undefined;
      opaque.add(chunk.opaque, chunk.box.min, chunk.corner, count);
      cutout.add(chunk.cutout, chunk.box.min, chunk.corner);
    }
    for (const chunk of seen.reverse()) translucent.add(chunk.translucent, chunk.box.min, chunk.corner);
    for (const pass of PASSES) this.#batches[pass].flush();
  }

  beforeCasters(camera: THREE.Camera): void {
    const { opaque, cutout } = this.#casters;
    this.#eachInView(camera, (chunk) => {
      opaque.add(chunk.opaque, chunk.box.min, chunk.corner, chunk.sunlit);
      cutout.add(chunk.cutout, chunk.box.min, chunk.corner);
    });
    opaque.flush();
    cutout.flush();
  }

  dispose(): void {
    for (const batch of [...Object.values(this.#batches), ...Object.values(this.#casters)]) batch.dispose();
  }

  #eachInView(camera: THREE.Camera, each: (chunk: DrawnChunk) => void): void {
    const { origin, settings } = this.#stage;
    _frustum.setFromProjectionMatrix(_matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse));
    for (const chunk of this.#chunks.values()) {
      _box.min.copy(chunk.box.min).sub(origin);
      _box.max.copy(chunk.box.max).sub(origin);
      if (settings.noCull || _frustum.intersectsBox(_box)) each(chunk);
    }
  }
}
