import type { Bounds } from '../core/bounds.ts';
import { type BoxTree, MAX_TREE_DEPTH } from './box-tree.ts';
import { TOUCHING } from './touch.ts';
import type { Trace } from './trace.ts';

export interface ItemTracer {
  traceItem(trace: Trace, item: number): void;
}

/** Stands in for 1 ÷ 0, which would give NaN for a path that lies exactly in a box's side. */
const NEVER = 1e30;

// Room for a walk of a patch's tree inside a walk of its layer's.
const _stack = new Int32Array(MAX_TREE_DEPTH * 2 + 2);
const _entries = new Float64Array(_stack.length);
let _stackBase = 0;

/** `Math.max(value, 0)` with no branch. Along a ray these comparisons are coin tosses, and mispredicting them was most of the cost. */
const positivePart = (value: number): number => (value + Math.abs(value)) * 0.5;

/** The box around everything that a trace can touch. */
export function sweptBounds({ min, max }: Bounds, { from, delta, extent, skin }: Readonly<Trace>): void {
  const pad = skin + TOUCHING;
  min.x = from.x + (delta.x < 0 ? delta.x : 0) - extent.x - pad;
  min.y = from.y + (delta.y < 0 ? delta.y : 0) - extent.y - pad;
  min.z = from.z + (delta.z < 0 ? delta.z : 0) - extent.z - pad;
  max.x = from.x + (delta.x > 0 ? delta.x : 0) + extent.x + pad;
  max.y = from.y + (delta.y > 0 ? delta.y : 0) + extent.y + pad;
  max.z = from.z + (delta.z > 0 ? delta.z : 0) + extent.z + pad;
}

function boxOverlaps(boxes: Float64Array, index: number, { min, max }: Bounds): boolean {
  const at = index * 6;
  return (
    boxes[at + 1] <= max.y &&
    boxes[at + 4] >= min.y &&
    boxes[at] <= max.x &&
    boxes[at + 3] >= min.x &&
    boxes[at + 2] <= max.z &&
    boxes[at + 5] >= min.z
  );
}

/** Writes the items that overlap `region` to `out`, always in the tree's own order, and gives their count. */
export function gatherItems(out: Int32Array, { bounds, links }: BoxTree, region: Bounds): number {
  let count = 0;
  let top = _stackBase;
  if (links.length > 0) _stack[top++] = 0;
  while (top > _stackBase) {
    const node = _stack[--top];
    if (!boxOverlaps(bounds, node, region)) continue;
    const link = links[node];
    if (link < 0) {
      out[count++] = ~link;
    } else {
      _stack[top++] = link + 1;
      _stack[top++] = link;
    }
  }
  return count;
}

/** Traces the items along the path, nearest first, and skips whatever lies beyond the hit so far. */
export function walkPath({ bounds, links }: BoxTree, trace: Trace, tracer: ItemTracer): void {
  if (links.length === 0) return;
  const { from, delta, extent } = trace;
  const pad = trace.skin + TOUCHING;
  const perX = delta.x === 0 ? NEVER : 1 / delta.x;
  const perY = delta.y === 0 ? NEVER : 1 / delta.y;
  const perZ = delta.z === 0 ? NEVER : 1 / delta.z;
  // Which side of a box the path meets first on each axis, and where the shape's leading and trailing sides start.
  const nearX = perX < 0 ? 3 : 0;
  const nearY = perY < 0 ? 4 : 1;
  const nearZ = perZ < 0 ? 5 : 2;
  const farX = 3 - nearX;
  const farY = 5 - nearY;
  const farZ = 7 - nearZ;
  const reachX = perX < 0 ? -extent.x - pad : extent.x + pad;
  const reachY = perY < 0 ? -extent.y - pad : extent.y + pad;
  const reachZ = perZ < 0 ? -extent.z - pad : extent.z + pad;
  const leadX = from.x + reachX;
  const leadY = from.y + reachY;
  const leadZ = from.z + reachZ;
  const trailX = from.x - reachX;
  const trailY = from.y - reachY;
  const trailZ = from.z - reachZ;

  const base = _stackBase;
  let top = base;
  let link = links[0];
  let limit = trace.fraction;
  for (;;) {
    if (link < 0) {
      _stackBase = top;
      tracer.traceItem(trace, ~link);
      _stackBase = base;
      limit = trace.fraction;
    } else {
      // Both children are tested in line: a call would box the doubles.
      const a = link * 6;
      const b = a + 6;
      let enterA = positivePart((bounds[a + nearX] - leadX) * perX);
      enterA += positivePart((bounds[a + nearY] - leadY) * perY - enterA);
      enterA += positivePart((bounds[a + nearZ] - leadZ) * perZ - enterA);
      let leaveA = limit - positivePart(limit - (bounds[a + farX] - trailX) * perX);
      leaveA -= positivePart(leaveA - (bounds[a + farY] - trailY) * perY);
      leaveA -= positivePart(leaveA - (bounds[a + farZ] - trailZ) * perZ);
      let enterB = positivePart((bounds[b + nearX] - leadX) * perX);
      enterB += positivePart((bounds[b + nearY] - leadY) * perY - enterB);
      enterB += positivePart((bounds[b + nearZ] - leadZ) * perZ - enterB);
      let leaveB = limit - positivePart(limit - (bounds[b + farX] - trailX) * perX);
      leaveB -= positivePart(leaveB - (bounds[b + farY] - trailY) * perY);
      leaveB -= positivePart(leaveB - (bounds[b + farZ] - trailZ) * perZ);

      const meetsA = enterA <= leaveA;
      const meetsB = enterB <= leaveB;
      if (meetsA && meetsB) {
        const aFirst = enterA <= enterB;
        _stack[top] = links[aFirst ? link + 1 : link];
        _entries[top++] = aFirst ? enterB : enterA;
        link = links[aFirst ? link : link + 1];
        continue;
      }
      if (meetsA || meetsB) {
        link = links[meetsA ? link : link + 1];
        continue;
      }
    }
    do {
      if (top === base) return;
    } while (_entries[--top] > limit);
    link = _stack[top];
  }
}
