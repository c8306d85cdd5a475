import type { Collider } from '../../collision/collider.ts';
import { Contents } from '../../collision/contents.ts';
import { PatchSolid } from '../../collision/patch-solid.ts';
import type { TrianglePatch } from '../../collision/solid-data.ts';
import { createTouch, offerTouch } from '../../collision/touch.ts';
import type { Trace } from '../../collision/trace.ts';
import { type Bounds, emptyBounds } from '../../core/bounds.ts';
import { isZero, setVec3, type Vec3 } from '../../core/vec3.ts';
import type { Chunk } from './chunk.ts';
import type { ClayField } from './field.ts';
import { flatten } from './flatten.ts';

const AXES = ['x', 'y', 'z'] as const;
/** A mesh strays from its field by less than this many cells. */
const SLACK = 0.75;
const MOST_CLIMBS = 400;

const _box = emptyBounds();
const _touch = createTouch();

/** Sweeps and colliders for a field's chunk meshes. */
export class FieldCollision {
  readonly #field: ClayField;
  readonly #material: string;
  readonly #near: Chunk[] = [];
  #visits = 0;
  #keys = 0;

  constructor(field: ClayField, material: string) {
    this.#field = field;
    this.#material = material;
  }

  trace(trace: Trace): void {
    if (!(trace.mask & Contents.Solid)) return;
    const { bounds, side } = this.#field;
    const { from, delta, extent, skin } = trace;
    const { min, max } = _box;
    min.x = from.x - extent.x - skin;
    min.y = from.y - extent.y - skin;
    min.z = from.z - extent.z - skin;
    max.x = from.x + extent.x + skin;
    max.y = from.y + extent.y + skin;
    max.z = from.z + extent.z + skin;
    if (
      min.x + Math.min(delta.x, 0) > bounds.max.x ||
      min.y + Math.min(delta.y, 0) > bounds.max.y ||
      min.z + Math.min(delta.z, 0) > bounds.max.z ||
      max.x + Math.max(delta.x, 0) < bounds.min.x ||
      max.y + Math.max(delta.y, 0) < bounds.min.y ||
      max.z + Math.max(delta.z, 0) < bounds.min.z
    )
      return;

    this.#visits = (this.#visits + 1) & 0x3fffffff;
    if (trace.stopInside || isZero(delta)) this.#checkBuried(trace);
    const span = Math.max(Math.abs(delta.x), Math.abs(delta.y), Math.abs(delta.z));
    if (span <= side) this.#traceStretch(trace, 0, 1);
    else this.#traceFar(trace, side / span);
  }

  contentsAt({ x, y, z }: Readonly<Vec3>, mask: number = Contents.Solid): number {
    return mask & Contents.Solid && this.#field.valueAt(x, y, z) < 0 ? Contents.Solid : Contents.Empty;
  }

  colliders(bounds: Bounds): Collider[] {
    const chunks: Chunk[] = [];
    this.#field.gather(chunks, bounds);
    return chunks.flatMap((chunk) => {
      const patch = this.#patchOf(chunk);
      if (!patch) return [];
      const { positions, indices } = patch;
      chunk.collider ??= { key: ++this.#keys, shape: { type: 'triangles', positions, indices } };
      return chunk.collider;
    });
  }

  #patchOf(chunk: Chunk): TrianglePatch | undefined {
    const mesh = this.#field.meshOf(chunk);
    if (!mesh) return undefined;
    const { positions, indices } = mesh;
    chunk.patch ??= { positions, indices: flatten(positions, indices), contents: Contents.Solid, material: 0 };
    return chunk.patch;
  }

  /** A chunk at a time from the start, so that those behind the first hit are never meshed. */
  #traceFar(trace: Trace, stride: number): void {
    const { bounds } = this.#field;
    let [enter, leave] = [0, 1];
    for (const axis of AXES) {
      const [start, way, reach] = [trace.from[axis], trace.delta[axis], trace.extent[axis] + trace.skin];
      if (way === 0) continue;
      const [low, high] = [(bounds.min[axis] - reach - start) / way, (bounds.max[axis] + reach - start) / way];
      enter = Math.max(enter, Math.min(low, high));
      leave = Math.min(leave, Math.max(low, high));
    }
    for (let at = enter; at <= leave && at <= trace.fraction; at += stride)
      this.#traceStretch(trace, at, Math.min(at + stride, leave));
  }

  #traceStretch(trace: Trace, start: number, end: number): void {
    const { from, delta, extent, skin } = trace;
    const { min, max } = _box;
    min.x = from.x + Math.min(delta.x * start, delta.x * end) - extent.x - skin;
    min.y = from.y + Math.min(delta.y * start, delta.y * end) - extent.y - skin;
    min.z = from.z + Math.min(delta.z * start, delta.z * end) - extent.z - skin;
    max.x = from.x + Math.max(delta.x * start, delta.x * end) + extent.x + skin;
    max.y = from.y + Math.max(delta.y * start, delta.y * end) + extent.y + skin;
    max.z = from.z + Math.max(delta.z * start, delta.z * end) + extent.z + skin;
    const count = this.#field.gather(this.#near, _box);
    for (let n = 0; n < count; n++) {
      const chunk = this.#near[n];
      if (chunk.visit === this.#visits) continue;
      chunk.visit = this.#visits;
      const patch = this.#patchOf(chunk);
      if (!patch) continue;
      chunk.solid ??= new PatchSolid(patch, this.#material);
      chunk.solid.trace(trace);
    }
  }

  /** Triangles have no inside, so the field says whether the trace starts under them. The way out is up. */
  #checkBuried(trace: Trace): void {
    const field = this.#field;
    const { x, y, z } = trace.from;
    if (field.valueAt(x, y, z) > -SLACK * field.cell * field.slope) return;
    let rise = 0;
    for (let climb = 0; climb < MOST_CLIMBS; climb++) {
      const value = field.valueAt(x, y + rise, z);
      if (value >= 0) break;
      rise += Math.max(field.cell / 2, Math.min(-value / field.slope, 2 * field.cell));
    }
    _touch.fraction = 0;
    _touch.blocks = false;
    _touch.depth = rise + trace.extent.y;
    setVec3(_touch.normal, 0, 1, 0);
    if (!offerTouch(trace, _touch)) return;
    trace.contents = Contents.Solid;
    trace.material = this.#material;
  }
}
