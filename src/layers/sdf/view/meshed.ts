import * as THREE from 'three';
import type { Bounds } from '../../../core/bounds.ts';
import { vec3 } from '../../../core/vec3.ts';
import { fieldUniforms } from '../../../render/field-uniforms.ts';
import type { LayerViewContext } from '../../../render/layer-view.ts';
import { colorUniform } from '../../../render/stage.ts';
import type { ShapeMesh } from '../../../sdf/index.ts';
import type { Chunk } from '../chunk.ts';
import type { SdfLayer } from '../layer.ts';
import { wearOf } from './dress.ts';
import { ownLightAt } from './own-light.ts';
import { MESHED_FRAGMENT, MESHED_VERTEX } from './shaders.ts';

/** Chunks along the side of one draw call. */
const BATCH = 3;
/** The share of the time since the last frame that goes to catching up with edits. */
const BUDGET = 0.3;
const SIZES = { position: 3, normal: 3, color: 3, wear: 4, ownLight: 4 } as const;

type Dressed = Record<keyof typeof SIZES, Float32Array> & { indices: Uint32Array };

interface Batch {
  readonly chunks: Set<Chunk>;
  /** The one that is seen, and its caster. */
  meshes: THREE.Mesh[];
}

function join(parts: readonly Dressed[]): THREE.BufferGeometry {
  const geometry = new THREE.BufferGeometry();
  const vertices = parts.reduce((sum, { position }) => sum + position.length / 3, 0);
  for (const [name, size] of Object.entries(SIZES) as [keyof typeof SIZES, number][]) {
    const values = new Float32Array(vertices * size);
    let at = 0;
    for (const part of parts) {
      values.set(part[name], at);
      at += part[name].length;
    }
    geometry.setAttribute(name, new THREE.BufferAttribute(values, size));
  }
  const indices = new Uint32Array(parts.reduce((sum, part) => sum + part.indices.length, 0));
  let [at, first] = [0, 0];
  for (const part of parts) {
    for (const index of part.indices) indices[at++] = first + index;
    first += part.position.length / 3;
  }
  return geometry.setIndex(new THREE.BufferAttribute(indices, 1));
}

/** A layer drawn from the chunk meshes that players collide with. A frame costs the same however many strokes made them. */
export class MeshedShape {
  readonly #context: LayerViewContext;
  readonly #layer: SdfLayer;
  /** What is seen, and what casts. */
  readonly #groups = [new THREE.Group(), new THREE.Group()];
  readonly #materials: THREE.Material[];
  readonly #clock = { value: 0 };
  readonly #batches = new Map<string, Batch>();
  readonly #stale = new Set<Batch>();
  readonly #dressed = new WeakMap<ShapeMesh, Dressed>();
  readonly #stopListening: () => void;
  #caughtUpAt = 0;

  constructor(context: LayerViewContext, layer: SdfLayer) {
    const { stage } = context;
    const { gloss, inside, draw } = layer.options;
    this.#context = context;
    this.#layer = layer;
    const uniforms = {
      ...fieldUniforms(stage),
      gloss: { value: gloss },
      insideColor: colorUniform(inside),
      clock: this.#clock,
      // One that stands in for a traced shape is as smooth as that was.
      grain: { value: draw === 'mesh' ? 1 : 0 },
    };
    const [seen, caster] = [false, true].map((CASTER) =>
      stage.createMaterial({ vertex: MESHED_VERTEX, fragment: MESHED_FRAGMENT, uniforms, defines: { CASTER } }),
    );
    stage.cullBackFaces(seen);
    Object.assign(caster, { side: THREE.DoubleSide, colorWrite: false });
    Object.assign(caster, { polygonOffset: true, polygonOffsetFactor: 1.5, polygonOffsetUnits: 64 });
    this.#materials = [seen, caster];
    stage.scene.add(this.#groups[0]);
    stage.casters.add(this.#groups[1]);
    this.#stopListening = layer.field.onChange((changed) => this.#note(changed));
    this.#note(layer.field.bounds);
    this.catchUp(Infinity);
  }

  get isBusy(): boolean {
    return this.#stale.size > 0;
  }

  set visible(visible: boolean) {
    for (const group of this.#groups) group.visible = visible;
  }

  update(time: number): void {
    this.catchUp(BUDGET * (performance.now() - this.#caughtUpAt));
    this.#clock.value = time;
    for (const group of this.#groups) group.position.copy(this.#context.placed.offset).sub(this.#context.stage.origin);
  }

  catchUp(milliseconds: number): void {
    const deadline = performance.now() + milliseconds;
    const isLate = (chunk: Chunk) => this.#isStale(chunk) && this.#dress(chunk) && performance.now() > deadline;
    for (const batch of this.#stale) {
      // Until all of its chunks are ready, it is drawn as it was.
      if ([...batch.chunks].some(isLate)) break;
      this.#stale.delete(batch);
      this.#rebuild(batch);
    }
    this.#caughtUpAt = performance.now();
  }

  dispose(): void {
    this.#stopListening();
    for (const group of this.#groups) group.removeFromParent();
  }

  #note(changed: Bounds): void {
    const chunks: Chunk[] = [];
    this.#layer.field.gather(chunks, changed);
    for (const chunk of chunks) {
      const key = [chunk.i, chunk.j, chunk.k].map((index) => Math.floor(index / BATCH)).join();
      const batch = this.#batches.get(key) ?? { chunks: new Set(), meshes: [] };
      this.#batches.set(key, batch);
      batch.chunks.add(chunk);
      this.#stale.add(batch);
    }
  }

  #isStale({ mesh }: Chunk): boolean {
    return mesh === undefined || (mesh !== null && !this.#dressed.has(mesh));
  }

  #rebuild(batch: Batch): void {
    const { stage } = this.#context;
    const parts = [...batch.chunks].flatMap((chunk) => this.#dress(chunk) ?? []);
    for (const mesh of batch.meshes) stage.free(mesh.removeFromParent().geometry);
    const geometry = parts.length > 0 ? stage.own(join(parts)) : undefined;
    batch.meshes = geometry ? this.#materials.map((material) => new THREE.Mesh(geometry, material)) : [];
    for (const [n, mesh] of batch.meshes.entries()) this.#groups[n].add(mesh);
    stage.casterChanges++;
  }

  #dress(chunk: Chunk): Dressed | undefined {
    const { field } = this.#layer;
    const { sim, placed } = this.#context;
    const mesh = field.meshOf(chunk);
    if (!mesh) return undefined;
    if (!this.#dressed.has(mesh)) {
      const { positions: position, normals: normal, colors: color, indices } = mesh;
      const wear = wearOf(field, chunk, mesh, sim.world.tick);
      this.#dressed.set(mesh, { position, normal, color, wear, ownLight: this.#lightOf(mesh, placed.offset), indices });
    }
    return this.#dressed.get(mesh);
  }

  /** Vertices in one cubic metre share a look at the map's light, which is slow. */
  #lightOf({ positions, normals }: ShapeMesh, offset: LayerViewContext['placed']['offset']): Float32Array {
    const { world } = this.#context.sim;
    const lights = new Float32Array((positions.length / 3) * 4).fill(-1);
    if (!world.layers.some(({ layer }) => layer.lightAt)) return lights;
    const known = new Map<string, number[]>();
    for (let at = 0; at < positions.length; at += 3) {
      const [x, y, z] = [0, 1, 2].map((axis) => positions[at + axis] + 0.2 * normals[at + axis]);
      const key = `${Math.round(x)} ${Math.round(y)} ${Math.round(z)}`;
      if (!known.has(key)) known.set(key, ownLightAt(world, vec3(x + offset.x, y + offset.y, z + offset.z)));
      lights.set(known.get(key)!, (at / 3) * 4);
    }
    return lights;
  }
}
