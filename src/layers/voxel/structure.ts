import { InputError } from '../../core/errors.ts';
import { type ByteSource, readAll } from '../../core/files.ts';
import type { Triple } from '../../core/vec3.ts';
import { type NamedGrid, SparseGrid } from './cells/sparse-grid.ts';
import { listedName, nearestBlock, STAND_IN } from './formats/minecraft-names.ts';
import { readVox } from './formats/vox.ts';
import { MOST_FILE_BYTES, type VoxelFile } from './formats/voxel-file.ts';

/** A build, in our blocks. It fills the box from (0, 0, 0) to `size`. */
export interface Structure extends NamedGrid {
  size: Triple;
  count: number;
  /** The names that nothing was near to, each with its number of cells. They became grey. */
  unknown: Record<string, number>;
}

async function readVoxelFile(source: ByteSource): Promise<VoxelFile> {
  try {
    if (source.size > MOST_FILE_BYTES)
      throw new InputError(`This is larger than the limit of ${MOST_FILE_BYTES / 1024 / 1024} MB.`);
    const bytes = await readAll(source);
    const isVox = /\.vox$/i.test(source.name.trim()) || String.fromCharCode(...bytes.subarray(0, 4)) === 'VOX ';
    return isVox ? readVox(bytes, source.name) : await (await import('./formats/schematics.ts')).readSchematic(bytes);
  } catch (error) {
    throw error instanceof InputError && !error.file ? new InputError(error.problem, { file: source.name }) : error;
  }
}

function toStructure({ format, grid: read, palette: states }: VoxelFile): Structure {
  const names = format === 'vox' ? states : states.map(nearestBlock);
  const palette = new Map<string, number>();
  const values = new Int32Array(states.length).fill(-1);
  const counts = new Float64Array(states.length);
  const { min, size } = read.measure();
  const grid = new SparseGrid();
  let count = 0;
  read.visit((x, y, z, value) => {
    if (counts[value - 1]++ === 0) {
      const name = names[value - 1] ?? STAND_IN;
      if (name !== 'air' && !palette.has(name)) palette.set(name, palette.size + 1);
      values[value - 1] = palette.get(name) ?? 0;
    }
    if (values[value - 1] === 0) return;
    grid.set(x - min[0], y - min[1], z - min[2], values[value - 1]);
    count++;
  });
  const unknown = new Map<string, number>();
  states.forEach((state, index) => {
    if (!names[index] && counts[index] > 0)
      unknown.set(listedName(state), (unknown.get(listedName(state)) ?? 0) + counts[index]);
  });
  return { grid, palette: [...palette.keys()], size, count, unknown: Object.fromEntries([...unknown].sort()) };
}

/** Reads a `.vox`, `.schem`, `.schematic`, `.litematic` or structure `.nbt` file. */
export async function readStructure(source: ByteSource): Promise<Structure> {
  return toStructure(await readVoxelFile(source));
}

/** The figures are of the file's own blocks, on its own axes. */
export async function inspectVoxelFile(source: ByteSource): Promise<Record<string, unknown>> {
  const file = await readVoxelFile(source);
  const { min, size, count } = file.grid.measure();
  const sum = [0, 0, 0];
  const used = new Set<number>();
  file.grid.visit((x, y, z, value) => {
    sum[0] += x - min[0];
    sum[1] += y - min[1];
    sum[2] += z - min[2];
    used.add(value);
  });
  const isZUp = file.format === 'vox';
  return {
    type: 'voxels',
    format: file.format,
    version: file.version,
    solid: count,
    size: isZUp ? [size[0], size[2], size[1]] : size,
    palette: used.size,
    sum: isZUp ? [sum[0], count * Math.max(size[2] - 1, 0) - sum[2], sum[1]] : sum,
    unknown: Object.keys(toStructure(file).unknown),
  };
}
