import { emptyBounds } from '../core/bounds.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { BoxTree } from './box-tree.ts';
import { gatherItems, type ItemTracer } from './box-tree-walk.ts';
import { TOUCHING } from './touch.ts';
import type { Trace } from './trace.ts';

/** How far it reaches past the sweep that gathered it, in metres: a few ticks of running. */
const MARGIN = 0.5;

/** In metres along any axis. */
const SHORT_SWEEP = 1.5;

/** Whether a neighbourhood serves the trace better than the tree. */
export function isShortSweep({ shape, delta }: Trace): boolean {
  return (
    shape === 'box' &&
    Math.abs(delta.x) <= SHORT_SWEEP &&
    Math.abs(delta.y) <= SHORT_SWEEP &&
    Math.abs(delta.z) <= SHORT_SWEEP
  );
}

/** The top first: most of what is near a player is below their feet. */
const SIDE_ORDER = Uint8Array.of(4, 0, 3, 2, 5, 1);

const _region = emptyBounds();

/**
 * The items near one place. A player makes several short sweeps a tick in much the same place, so they are gathered
 * once. Their order is the tree's, wherever they were gathered from, so no result depends on earlier traces.
 */
export class Neighbourhood {
  readonly items: Int32Array;
  count = 0;
  /** All the `Contents` bits among them. */
  contents = 0;
  readonly #tree: BoxTree;
  readonly #itemBoxes: Float64Array;
  readonly #itemContents: Uint16Array;
  /** The boxes of `items`, side by side and each in `SIDE_ORDER`. */
  #boxes = new Float64Array(6);
  /** The least x, y, z that it covers, then the greatest. */
  readonly #covered = Float64Array.of(Infinity, 0, 0, 0, 0, 0);

  constructor(tree: BoxTree, itemBoxes: Float64Array, itemContents: Uint16Array) {
    this.items = new Int32Array(itemContents.length);
    this.#tree = tree;
    this.#itemBoxes = itemBoxes;
    this.#itemContents = itemContents;
  }

  coverPoint({ x, y, z }: Readonly<Vec3>): void {
    const covered = this.#covered;
    if (x >= covered[0] && y >= covered[1] && z >= covered[2] && x <= covered[3] && y <= covered[4] && z <= covered[5])
      return;
    const { min, max } = _region;
    min.x = max.x = x;
    min.y = max.y = y;
    min.z = max.z = z;
    this.#gather();
  }

  /** Traces the items that a short sweep of an upright box can touch. */
  sweep(trace: Trace, tracer: ItemTracer): void {
    const { from, delta, extent, skin, mask } = trace;
    // The skin counts only on the sides that lead: the floor cannot stop a level sweep, nor a wall a downward one.
    const lowX = from.x - extent.x - TOUCHING + (delta.x < 0 ? delta.x - skin : 0);
    const lowY = from.y - extent.y - TOUCHING + (delta.y < 0 ? delta.y - skin : 0);
    const lowZ = from.z - extent.z - TOUCHING + (delta.z < 0 ? delta.z - skin : 0);
    const highX = from.x + extent.x + TOUCHING + (delta.x > 0 ? delta.x + skin : 0);
    const highY = from.y + extent.y + TOUCHING + (delta.y > 0 ? delta.y + skin : 0);
    const highZ = from.z + extent.z + TOUCHING + (delta.z > 0 ? delta.z + skin : 0);
    const covered = this.#covered;
    if (
      lowX < covered[0] ||
      lowY < covered[1] ||
      lowZ < covered[2] ||
      highX > covered[3] ||
      highY > covered[4] ||
      highZ > covered[5]
    ) {
      const { min, max } = _region;
      min.x = lowX;
      min.y = lowY;
      min.z = lowZ;
      max.x = highX;
      max.y = highY;
      max.z = highZ;
      this.#gather();
    }
    if (!(this.contents & mask)) return;

    const boxes = this.#boxes;
    for (let at = 0, i = 0, count = this.count; i < count; i++, at = (at + 6) | 0) {
      if (
        boxes[at] < lowY ||
        boxes[at | 1] > highX ||
        boxes[(at + 2) | 0] < lowX ||
        boxes[(at + 3) | 0] > highZ ||
        boxes[(at + 4) | 0] < lowZ ||
        boxes[(at + 5) | 0] > highY
      )
        continue;
      tracer.traceItem(trace, this.items[i]);
    }
  }

  /** Around `_region`. */
  #gather(): void {
    const { min, max } = _region;
    const covered = this.#covered;
    covered[0] = min.x -= MARGIN;
    covered[1] = min.y -= MARGIN;
    covered[2] = min.z -= MARGIN;
    covered[3] = max.x += MARGIN;
    covered[4] = max.y += MARGIN;
    covered[5] = max.z += MARGIN;
    this.count = gatherItems(this.items, this.#tree, _region);
    this.contents = 0;
    if (this.#boxes.length < this.count * 6) this.#boxes = new Float64Array(this.count * 12);
    for (let i = 0; i < this.count; i++) {
      const item = this.items[i];
      this.contents |= this.#itemContents[item];
      for (let side = 0; side < 6; side++) this.#boxes[i * 6 + side] = this.#itemBoxes[item * 6 + SIDE_ORDER[side]];
    }
  }
}
