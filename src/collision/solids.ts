import { type Bounds, emptyBounds } from '../core/bounds.ts';
import { readVec3, type Vec3 } from '../core/vec3.ts';
import { type BoxTree, buildBoxTree } from './box-tree.ts';
import { gatherItems, type ItemTracer, walkPath } from './box-tree-walk.ts';
import { BrushSolid } from './brush-solid.ts';
import type { Collider, ColliderSource } from './collider.ts';
import { Contents } from './contents.ts';
import { brushHull } from './hull.ts';
import { isShortSweep, Neighbourhood } from './neighbourhood.ts';
import { PatchSolid } from './patch-solid.ts';
import type { SolidData } from './solid-data.ts';
import type { Collision, Trace } from './trace.ts';

export interface Solids extends Collision, ColliderSource {
  readonly bounds: Bounds;
  /** Traces the brushes and patches alone. */
  traceOwn(trace: Trace): void;
}

/** Solids within solids, such as a map's static props. They share its tree, so a trace searches only once. */
export interface SolidPart {
  /** Holds all of it. */
  bounds: Bounds;
  contents: number;
  /** Is added to its colliders' keys. */
  firstKey: number;
  /** Called when something first comes near it. */
  make(): Solids;
}

function writePatchBounds(boxes: Float64Array, at: number, positions: Float32Array): void {
  for (let axis = 0; axis < 3; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let i = axis; i < positions.length; i += 3) {
      if (positions[i] < low) low = positions[i];
      if (positions[i] > high) high = positions[i];
    }
    boxes[at + axis] = low;
    boxes[at + 3 + axis] = high;
  }
}

/** Items are the brushes, the patches, then the parts. Each is made ready when first touched, so loading costs only the tree. */
class SolidSet implements Solids, ItemTracer {
  readonly bounds = emptyBounds();
  readonly #data: SolidData;
  readonly #brushCount: number;
  readonly #firstPart: number;
  readonly #parts: readonly SolidPart[];
  readonly #boxes: Float64Array;
  readonly #contents: Uint16Array;
  readonly #allContents: number;
  readonly #tree: BoxTree;
  readonly #brushes: (BrushSolid | undefined)[];
  readonly #patches: (PatchSolid | undefined)[];
  readonly #made: (Solids | undefined)[];
  readonly #near: Neighbourhood;
  readonly #own: ItemTracer = {
    traceItem: (trace, item) => {
      if (item < this.#firstPart) this.traceItem(trace, item);
    },
  };

  constructor(data: SolidData, parts: readonly SolidPart[]) {
    const { brushes, patches } = data;
    this.#data = data;
    this.#brushCount = brushes.contents.length;
    this.#firstPart = this.#brushCount + patches.length;
    this.#parts = parts;
    const count = this.#firstPart + parts.length;
    this.#boxes = new Float64Array(count * 6);
    this.#boxes.set(brushes.bounds);
    this.#contents = new Uint16Array(count);
    this.#contents.set(brushes.contents);
    patches.forEach((patch, index) => {
      writePatchBounds(this.#boxes, (this.#brushCount + index) * 6, patch.positions);
      this.#contents[this.#brushCount + index] = patch.contents;
    });
    parts.forEach(({ bounds: { min, max }, contents }, index) => {
      this.#boxes.set([min.x, min.y, min.z, max.x, max.y, max.z], (this.#firstPart + index) * 6);
      this.#contents[this.#firstPart + index] = contents;
    });
    this.#allContents = this.#contents.reduce((all, contents) => all | contents, 0);
    this.#tree = buildBoxTree(this.#boxes);
    this.#brushes = new Array(this.#brushCount).fill(undefined);
    this.#patches = new Array(patches.length).fill(undefined);
    this.#made = new Array(parts.length).fill(undefined);
    this.#near = new Neighbourhood(this.#tree, this.#boxes, this.#contents);
    if (this.#tree.links.length > 0) {
      readVec3(this.bounds.min, this.#tree.bounds, 0);
      readVec3(this.bounds.max, this.#tree.bounds, 3);
    }
  }

  trace(trace: Trace): void {
    if (!(this.#allContents & trace.mask)) return;
    if (isShortSweep(trace)) this.#near.sweep(trace, this);
    else walkPath(this.#tree, trace, this);
  }

  traceOwn(trace: Trace): void {
    walkPath(this.#tree, trace, this.#own);
  }

  traceItem(trace: Trace, item: number): void {
    if (!(this.#contents[item] & trace.mask)) return;
    if (item < this.#brushCount) this.#brush(item)?.trace(trace);
    else if (item < this.#firstPart) this.#patch(item - this.#brushCount).trace(trace);
    else this.#part(item - this.#firstPart).trace(trace);
  }

  contentsAt(point: Readonly<Vec3>, mask = -1): number {
    if (!(this.#allContents & mask)) return Contents.Empty;
    const near = this.#near;
    near.coverPoint(point);
    let contents = 0;
    for (let i = 0; near.contents & mask && i < near.count; i++) {
      const item = near.items[i];
      if (!(this.#contents[item] & mask)) continue;
      if (item >= this.#firstPart) contents |= this.#part(item - this.#firstPart).contentsAt(point, mask);
      else if (item < this.#brushCount && this.#brush(item)?.contains(point)) contents |= this.#contents[item];
    }
    return contents;
  }

  colliders(bounds: Bounds): Collider[] {
    const items = new Int32Array(this.#contents.length);
    const found = [...items.subarray(0, gatherItems(items, this.#tree, bounds)).sort()];
    return found.flatMap((key): Collider[] => {
      const contents = this.#contents[key];
      if (key >= this.#firstPart) {
        const { firstKey } = this.#parts[key - this.#firstPart];
        const own = this.#part(key - this.#firstPart).colliders(bounds);
        return own.map((collider) => ({ ...collider, key: firstKey + collider.key }));
      }
      if (key >= this.#brushCount) {
        const { positions, indices } = this.#data.patches[key - this.#brushCount];
        return [{ key, shape: { type: 'triangles', positions, indices }, contents }];
      }
      const brush = this.#brush(key);
      return brush ? [{ key, shape: brush.colliderShape(), contents }] : [];
    });
  }

  #brush(index: number): BrushSolid | undefined {
    if (!this.#brushes[index]) {
      const hull = brushHull(this.#data.brushes, index);
      if (hull) this.#brushes[index] = new BrushSolid(this.#data, index, hull);
      else this.#contents[index] = Contents.Empty;
    }
    return this.#brushes[index];
  }

  #patch(index: number): PatchSolid {
    const patch = this.#data.patches[index];
    this.#patches[index] ??= new PatchSolid(patch, this.#data.materials[patch.material] ?? '');
    return this.#patches[index];
  }

  #part(index: number): Solids {
    this.#made[index] ??= this.#parts[index].make();
    return this.#made[index];
  }
}

/** Collision and colliders for brushes and triangles that never move. */
export function createSolids(data: SolidData, parts: readonly SolidPart[] = []): Solids {
  return new SolidSet(data, parts);
}
