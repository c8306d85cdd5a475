import { SOURCE_UNIT } from '../../../core/units.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import type { Visibility } from '../../../world/layer-geometry.ts';
import { viewOf } from '../formats/bytes.ts';
import { findLeaf, PLANE_FLOATS, type Tree } from '../formats/tree-lumps.ts';

/** A box in more leafs than this counts as seen from everywhere, so that no box costs a walk of the whole tree. */
const MOST_LEAFS = 1024;
/** In units. A face lies on the border of its leaf. */
const MARGIN = 1;

const _pending: number[] = [];

/**
 * Fills `leafs` with those inside the map that a box in our space touches: least x, y, z, then greatest.
 * False if there are too many to list.
 */
export function findLeafs(leafs: number[], tree: Tree, box: ArrayLike<number>): boolean {
  const { planes, nodes, leafClusters } = tree;
  const x = (box[0] + box[3]) / 2 / SOURCE_UNIT;
  const y = -(box[2] + box[5]) / 2 / SOURCE_UNIT;
  const z = (box[1] + box[4]) / 2 / SOURCE_UNIT;
  const halfX = (box[3] - box[0]) / 2 / SOURCE_UNIT;
  const halfY = (box[5] - box[2]) / 2 / SOURCE_UNIT;
  const halfZ = (box[4] - box[1]) / 2 / SOURCE_UNIT;
  leafs.length = 0;
  _pending[0] = tree.worldNode;
  for (let waiting = 1, met = 0; waiting > 0; ) {
    const node = _pending[--waiting];
    if (node < 0) {
      if (leafClusters[~node] >= 0) leafs.push(~node);
      if (++met > MOST_LEAFS) return false;
      continue;
    }
    const at = nodes[node * 3] * PLANE_FLOATS;
    const distance = planes[at] * x + planes[at + 1] * y + planes[at + 2] * z - planes[at + 3];
    const reach =
      Math.abs(planes[at]) * halfX + Math.abs(planes[at + 1]) * halfY + Math.abs(planes[at + 2]) * halfZ + MARGIN;
    if (distance > -reach) _pending[waiting++] = nodes[node * 3 + 1];
    if (distance < reach) _pending[waiting++] = nodes[node * 3 + 2];
  }
  return true;
}

export function leafAt(tree: Tree, { x, y, z }: Readonly<Vec3>): number {
  return findLeaf(tree, x / SOURCE_UNIT, -z / SOURCE_UNIT, y / SOURCE_UNIT);
}

/** A bit for each cluster seen from this one. Undefined where the lump does not say, or is damaged: all is drawn. */
export function readVisibleRow(lump: Uint8Array, cluster: number): Uint8Array | undefined {
  if (cluster < 0 || lump.length < 12 + cluster * 8) return undefined;
  const view = viewOf(lump);
  const count = view.getInt32(0, true);
  if (cluster >= count || 4 + count * 8 > lump.length) return undefined;
  const row = new Uint8Array((count + 7) >> 3);
  for (let from = view.getUint32(4 + cluster * 8, true), to = 0; to < row.length; from++) {
    if (from >= lump.length) return undefined;
    // A zero is followed by how many zeros it stands for.
    if (lump[from] === 0) to += lump[++from];
    else row[to++] = lump[from];
  }
  row[cluster >> 3] |= 1 << (cluster & 7);
  return row;
}

/** `skyLeafs` has a 1 for each leaf of the sky room. */
export function createVisibility(tree: Tree, lump: Uint8Array, skyLeafs?: Uint8Array): Visibility | undefined {
  const { leafClusters, leafBounds, leafIsOpen } = tree;
  // A map that leaks has no clusters, and so no inside to tell from its outside.
  if (!leafIsOpen.includes(1)) return undefined;
  const room = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  for (let leaf = 0; skyLeafs && leaf < skyLeafs.length; leaf++) {
    for (let axis = 0; skyLeafs[leaf] && axis < 3; axis++) {
      room[axis] = Math.min(room[axis], leafBounds[leaf * 6 + axis]);
      room[axis + 3] = Math.max(room[axis + 3], leafBounds[leaf * 6 + 3 + axis]);
    }
  }
  const leafs: number[] = [];
  return {
    clusterAt: (point) => Math.max(-1, leafClusters[leafAt(tree, point)]),
    visibleFrom: (cluster) => readVisibleRow(lump, cluster),
    clustersIn: ({ min, max }) =>
      findLeafs(leafs, tree, [min.x, min.y, min.z, max.x, max.y, max.z])
        ? [...new Set(leafs.map((leaf) => leafClusters[leaf]))]
        : [],
    isInSky(point) {
      if (!skyLeafs) return false;
      const leaf = leafAt(tree, point);
      if (leafIsOpen[leaf]) return skyLeafs[leaf] === 1;
      // The origin of a model is often sunk into the ground.
      const sunk = 64;
      return [point.x, -point.z, point.y].every(
        (part, axis) => part / SOURCE_UNIT > room[axis] - sunk && part / SOURCE_UNIT < room[axis + 3] + sunk,
      );
    },
  };
}
