import type { Block } from './blocks.ts';
import type { Corners } from './schema.ts';

const LEAF_SIZE = 8;

/** A tree of boxes, for finding the blocks near a place. */
export interface BlockTree extends Corners {
  children: BlockTree[];
  /** Indices into the list that it was built from. */
  members: number[];
}

export function buildBlockTree(blocks: readonly Block[], members: number[]): BlockTree {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const index of members) {
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], blocks[index].min[axis]);
      max[axis] = Math.max(max[axis], blocks[index].max[axis]);
    }
  }
  if (members.length <= LEAF_SIZE) return { min, max, children: [], members };
  const middle = (index: number, axis: number) => blocks[index].min[axis] + blocks[index].max[axis];
  // By the spread of the middles, since one great floor would otherwise choose the axis for every level it is in.
  const spreads = [0, 1, 2].map((axis) => {
    const middles = members.map((index) => middle(index, axis));
    return middles.reduce((a, b) => Math.max(a, b)) - middles.reduce((a, b) => Math.min(a, b));
  });
  const widest = spreads.indexOf(Math.max(...spreads));
  const sorted = members.toSorted((a, b) => middle(a, widest) - middle(b, widest));
  const halves = [sorted.slice(0, sorted.length >> 1), sorted.slice(sorted.length >> 1)];
  return { min, max, children: halves.map((half) => buildBlockTree(blocks, half)), members: [] };
}

function isNear(a: Corners, b: Corners, reach: number): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (a.min[axis] > b.max[axis] + reach || a.max[axis] < b.min[axis] - reach) return false;
  }
  return true;
}

/** The indices of the blocks within `reach` of a box on every axis. */
export function findNear(tree: BlockTree, blocks: readonly Block[], box: Corners, reach: number): number[] {
  const found: number[] = [];
  const pending = [tree];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (!isNear(node, box, reach)) continue;
    pending.push(...node.children);
    for (const index of node.members) if (isNear(blocks[index], box, reach)) found.push(index);
  }
  return found;
}
