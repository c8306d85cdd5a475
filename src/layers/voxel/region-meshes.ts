import type { Mesh } from '../../assets/surface.ts';
import { type Bounds, isEmptyBounds } from '../../core/bounds.ts';
import { InputError } from '../../core/errors.ts';
import type { BlockCell } from '../../world/block-grid.ts';
import type { CellStore } from './cells/cell-store.ts';
import { BOTTOM, TOP } from './cells/column.ts';
import { blockMeshes } from './pictures/block-meshes.ts';
import type { BlockTable } from './types/block-table.ts';

const MOST_CELLS = 32_000_000;
const NEIGHBOURS = [0, 1, 2].flatMap((axis) => [1, -1].map((way) => [0, 0, 0].with(axis, way)));

/** Ordinary meshes of the blocks in a box, which is closed where it cuts through the ground. */
export function regionMeshes(store: CellStore, table: BlockTable, region: Bounds): Mesh[] {
  if (isEmptyBounds(region)) return [];
  const { min, max } = region;
  const low = [min.x, Math.max(min.y, BOTTOM), min.z].map(Math.floor);
  const high = [max.x, Math.min(max.y, TOP), max.z].map(Math.ceil);
  if (low.reduce((cells, at, axis) => cells * Math.max(0, high[axis] - at), 1) > MOST_CELLS)
    throw new InputError(
      `An export covers at most ${MOST_CELLS} cells of blocks. Choose a smaller part, with --from and --to.`,
    );
  const blockAt = (x: number, y: number, z: number) => {
    const isInside = x >= low[0] && x < high[0] && y >= low[1] && y < high[1] && z >= low[2] && z < high[2];
    return isInside ? table.blocks[store.get(x, y, z)] : table.type('air');
  };
  const cells: BlockCell[] = [];
  for (let x = low[0]; x < high[0]; x++) {
    for (let z = low[2]; z < high[2]; z++) {
      for (let y = low[1]; y < high[1]; y++) {
        const block = blockAt(x, y, z);
        if (block.shape === 'none') continue;
        const isHidden = NEIGHBOURS.every(([dx, dy, dz]) => {
          const next = blockAt(x + dx, y + dy, z + dz);
          return next.shape === 'cube' && next.look === 'opaque';
        });
        if (!isHidden) cells.push([x, y, z, block.name]);
      }
    }
  }
  return blockMeshes(cells, table, ([x, y, z]) => blockAt(x, y, z));
}
