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
/** Ranges are from the middle of the eye's cell of this size. It divides a chunk, so their order suits any eye in it. */
const EYE_CELL = 8;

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
const _cell = new THREE.Vector3();
/** For each side of a frustum, a plane that the corner of every chunk in it is in front of. */
const _planes = new Float64Array(24);

/** A layer's meshed chunks, in a draw call for each pass. */
export class Chunks {
  readonly #stage: Stage;
  readonly #pool: QuadPool;
  readonly #offset: Readonly<Vec3>;
  readonly #host: World | undefined;
  readonly #chunks = new Map<string, DrawnChunk>();
  readonly #batches: Record<Pass, QuadBatch>;
  readonly #casters: Record<'opaque' | 'cutout', QuadBatch>;
  /** Nearest first, and their corners in the world. Sorted again when one changes, or the eye leaves its cell. */
  #sorted: DrawnChunk[] | undefined;
  #corners = new Float64Array(0);
  readonly #sortedFrom = new THREE.Vector3();
  readonly #seen: DrawnChunk[] = [];
  /** What the casters hold. A shadow map moves in strides, so that seldom changes. */
  #casting: DrawnChunk[] = [];
  readonly #castFrom = new THREE.Vector3();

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
    if (old || mesh) this.#sorted = undefined;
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
    _cell.copy(eye).sub(this.#offset).divideScalar(EYE_CELL).floor().addScalar(0.5);
    _cell.multiplyScalar(EYE_CELL).add(this.#offset);
    if (!_cell.equals(this.#sortedFrom)) this.#sorted = undefined;
    this.#sortedFrom.copy(_cell);
    const seen = this.#inView(lens);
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
    const seen = this.#inView(camera);
    const isSame = seen.length === this.#casting.length && seen.every((chunk, at) => chunk === this.#casting[at]);
    if (isSame && seen.length > 0 && this.#castFrom.equals(this.#stage.origin)) return;
    this.#casting = [...seen];
    this.#castFrom.copy(this.#stage.origin);
    for (const chunk of seen) {
      opaque.add(chunk.opaque, chunk.box.min, chunk.corner, chunk.sunlit);
      cutout.add(chunk.cutout, chunk.box.min, chunk.corner);
    }
    opaque.flush();
    cutout.flush();
  }

  dispose(): void {
    for (const batch of [...Object.values(this.#batches), ...Object.values(this.#casters)]) batch.dispose();
  }

  #sort(): DrawnChunk[] {
    const sorted = [...this.#chunks.values()];
    for (const chunk of sorted) chunk.range = chunk.box.distanceToPoint(this.#sortedFrom);
    sorted.sort((a, b) => a.range - b.range);
    if (this.#corners.length < sorted.length * 3) this.#corners = new Float64Array(sorted.length * 6);
    for (let at = 0; at < sorted.length; at++) sorted[at].box.min.toArray(this.#corners, at * 3);
    return sorted;
  }

  /** Nearest first. The list lasts until the next call. */
  #inView(camera: THREE.Camera): DrawnChunk[] {
    const { origin, settings } = this.#stage;
    _frustum.setFromProjectionMatrix(_matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse));
    for (let side = 0; side < 6; side++) {
      const { normal, constant } = _frustum.planes[side];
      const reach = CHUNK * (Math.max(normal.x, 0) + Math.max(normal.y, 0) + Math.max(normal.z, 0));
      normal.toArray(_planes, side * 4);
      _planes[side * 4 + 3] = constant + reach - normal.dot(origin);
    }
    this.#sorted ??= this.#sort();
    const [sorted, corners, seen] = [this.#sorted, this.#corners, this.#seen];
    const end = settings.noCull ? 0 : _planes.length;
    seen.length = 0;
    for (let index = 0; index < sorted.length; index++) {
      const x = corners[index * 3];
      const y = corners[index * 3 + 1];
      const z = corners[index * 3 + 2];
      let at = 0;
      while (at < end && _planes[at] * x + _planes[at + 1] * y + _planes[at + 2] * z + _planes[at + 3] >= 0) at += 4;
      if (at === end) seen.push(sorted[index]);
    }
    return seen;
  }
}
