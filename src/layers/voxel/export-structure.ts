import { InputError } from '../../core/errors.ts';
import type { Triple } from '../../core/vec3.ts';
import type { BlockGrid } from '../../world/block-grid.ts';
import { SparseGrid } from './cells/sparse-grid.ts';
import type { Structure } from './structure.ts';

export type StructureFormat = 'vox' | 'schem';

/** Cells in a selection, and along one side of it. */
const MOST_CELLS = 33_554_432;
const LONGEST_SIDE = 2000;

/** The blocks from one corner cell to the other, both included. */
export function copyStructure(from: BlockGrid, a: Triple, b: Triple): Structure {
  const [minX, minY, minZ] = a.map((at, axis) => Math.floor(Math.min(at, b[axis])));
  const [width, height, depth] = a.map((at, axis) => Math.abs(Math.floor(at) - Math.floor(b[axis])) + 1);
  if (!(width * height * depth <= MOST_CELLS && Math.max(width, height, depth) <= LONGEST_SIDE)) {
    throw new InputError(`A selection holds at most ${MOST_CELLS} cells, and ${LONGEST_SIDE} along a side.`);
  }
  const grid = new SparseGrid();
  const palette = new Map<string, number>();
  let count = 0;
  for (let z = 0; z < depth; z++) {
    for (let x = 0; x < width; x++) {
      for (let y = 0; y < height; y++) {
        const { name, shape } = from.get(minX + x, minY + y, minZ + z);
        if (shape === 'none') continue;
        if (!palette.has(name)) palette.set(name, palette.size + 1);
        grid.set(x, y, z, palette.get(name)!);
        count++;
      }
    }
  }
  return { grid, palette: [...palette.keys()], size: [width, height, depth], count, unknown: {} };
}

/** The bytes of a `.vox` or Sponge `.schem` file. `blocks` is the layer whose names the structure uses. */
export async function writeStructure(
  structure: Structure,
  format: StructureFormat,
  blocks: Pick<BlockGrid, 'type'>,
): Promise<Uint8Array> {
  if (structure.count === 0) throw new InputError('There are no blocks in the selection.');
  const types = structure.palette.map((name) => blocks.type(name));
  const write =
    format === 'vox'
      ? (await import('./formats/write-vox.ts')).writeVox
      : (await import('./formats/write-schem.ts')).writeSchem;
  return write(structure, types);
}
