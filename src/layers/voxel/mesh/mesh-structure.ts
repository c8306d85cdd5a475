import type { Triple } from '../../../core/vec3.ts';
import { CHUNK, CHUNK_CELLS, cellIndex } from '../cells/column.ts';
import type { NamedGrid } from '../cells/sparse-grid.ts';
import { traitsOf } from '../cells/traits.ts';
import type { BlockTable } from '../types/block-table.ts';
import { meshChunk } from './mesh-chunk.ts';
import type { ChunkMesh } from './quads.ts';

/** Quads in full sun for a loose set of blocks, by chunk. Throws `InputError` if the table cannot give a block. */
export function meshStructure({ grid, palette }: NamedGrid, table: BlockTable): { corner: Triple; mesh: ChunkMesh }[] {
  const ids = palette.map((name) => table.type(name).id);
  const chunks = new Map<string, { corner: Triple; cells: Uint16Array }>();
  let last: { corner: Triple; cells: Uint16Array } | undefined;
  grid.visit((x, y, z, value) => {
    if (!last || ((x ^ last.corner[0]) | (y ^ last.corner[1]) | (z ^ last.corner[2])) & -CHUNK) {
      const corner: Triple = [x & -CHUNK, y & -CHUNK, z & -CHUNK];
      last = chunks.get(corner.join()) ?? { corner, cells: new Uint16Array(CHUNK_CELLS) };
      chunks.set(corner.join(), last);
    }
    last.cells[cellIndex(x, y, z)] = ids[value - 1];
  });
  return [...chunks.values()].flatMap(({ corner }) => {
    const around = Array.from({ length: 27 }, (_, at) => {
      const steps = [at % 3, Math.floor(at / 9), Math.floor(at / 3) % 3];
      return chunks.get(corner.map((from, axis) => from + (steps[axis] - 1) * CHUNK).join())?.cells ?? 0;
    });
    const mesh = meshChunk(around, traitsOf(table));
    return mesh ? [{ corner, mesh }] : [];
  });
}
