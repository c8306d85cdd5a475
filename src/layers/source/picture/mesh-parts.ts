import type { MeshParts } from '../../../assets/surface.ts';
import type { Tree } from '../formats/tree-lumps.ts';
import { findLeafs } from './visibility.ts';

const _box = new Float64Array(6);
const _leafs: number[] = [];

/** The bounds of the vertices from `first` up to `end`. The next call overwrites them. */
export function boxOf(positions: Float32Array, first: number, end: number): Float64Array {
  _box.fill(Infinity, 0, 3).fill(-Infinity, 3);
  for (let at = first * 3; at < end * 3; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      _box[axis] = Math.min(_box[axis], positions[at + axis]);
      _box[axis + 3] = Math.max(_box[axis + 3], positions[at + axis]);
    }
  }
  return _box;
}

export function touchesSkyRoom(tree: Tree, skyLeafs: Uint8Array, box: Float64Array): boolean {
  findLeafs(_leafs, tree, box);
  return _leafs.length > 0 && _leafs.every((leaf) => skyLeafs[leaf]);
}

/** Finds the clusters of each run of a mesh, from its bounds. The runs lie one after another. */
export function findParts(
  tree: Tree,
  positions: Float32Array,
  runs: readonly { vertexCount: number; indexCount: number }[],
): MeshParts {
  const ends = new Uint32Array(runs.length);
  const clusterEnds = new Uint32Array(runs.length);
  const clusters: number[] = [];
  for (let part = 0, vertex = 0, index = 0; part < runs.length; part++) {
    const box = boxOf(positions, vertex, vertex + runs[part].vertexCount);
    const first = clusters.length;
    if (findLeafs(_leafs, tree, box)) {
      for (const leaf of _leafs) {
        if (!clusters.includes(tree.leafClusters[leaf], first)) clusters.push(tree.leafClusters[leaf]);
      }
    }
    vertex += runs[part].vertexCount;
    index += runs[part].indexCount;
    ends[part] = index;
    clusterEnds[part] = clusters.length;
  }
  return { ends, clusterEnds, clusters: Uint16Array.from(clusters) };
}
