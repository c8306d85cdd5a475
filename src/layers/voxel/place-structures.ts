import { type Bounds, emptyBounds, growBounds } from '../../core/bounds.ts';
import { InputError } from '../../core/errors.ts';
import { vec3 } from '../../core/vec3.ts';
import { turnedBlock } from '../../world/block-grid.ts';
import type { LayerContext } from '../../world/layer.ts';
import { BOTTOM, CHUNK_BITS, columnIndex, columnKey, type Patch, TOP } from './cells/column.ts';
import type { VoxelOptions } from './options.ts';
import { readStructure, type Structure } from './structure.ts';
import { landHeight, type Terrain } from './terrain/land.ts';
import type { BlockTable } from './types/block-table.ts';

const MOST_PLACED = 64_000_000;

/** Each block of a structure after quarter turns to the left, which leave its least corner at the origin. */
export function visitTurned(
  { grid, size }: Structure,
  turns: number,
  each: (x: number, y: number, z: number, value: number) => void,
): void {
  const [lastX, lastZ] = [size[0] - 1, size[2] - 1];
  const quarter = turns & 3;
  grid.visit((x, y, z, value) => {
    if (quarter === 0) each(x, y, z, value);
    else if (quarter === 1) each(z, y, lastX - x, value);
    else if (quarter === 2) each(lastX - x, y, lastZ - z, value);
    else each(lastZ - z, y, x, value);
  });
}

export interface Placed {
  /** By `columnKey`. */
  patches: Map<number, Patch>;
  bounds: Bounds;
  /** The blocks that nothing was near to, each with its number of cells. */
  unknown: Record<string, number>;
}

/** Reads the structures and boxes of a world file. They are part of the world, like its terrain, so no save holds them. */
export async function placeStructures(
  { structures: placements, boxes }: Pick<VoxelOptions, 'structures' | 'boxes'>,
  terrain: Terrain | undefined,
  table: BlockTable,
  context: LayerContext,
): Promise<Placed> {
  const lists = new Map<number, { cells: number[]; ids: number[] }>();
  const read = new Map<string, Structure>();
  const bounds = emptyBounds();
  const unknown = new Map<string, number>();
  let total = 0;
  const count = (cells: number) => {
    total += cells;
    if (total > MOST_PLACED)
      throw new InputError(`The structures and boxes have more than the limit of ${MOST_PLACED} blocks.`);
  };
  const put = (x: number, y: number, z: number, id: number) => {
    const key = columnKey(x >> CHUNK_BITS, z >> CHUNK_BITS);
    const list = lists.get(key) ?? lists.set(key, { cells: [], ids: [] }).get(key)!;
    list.cells.push(columnIndex(x, y, z));
    list.ids.push(id);
  };
  for (const [index, { file, at, turn }] of placements.entries()) {
    context.onProgress({ label: `Reading ${file}`, fraction: index / placements.length });
    const structure = read.get(file) ?? (await readStructure(await context.openFile(file)));
    read.set(file, structure);
    count(structure.count);
    const turns = turn / 90;
    const [width, height, depth] = turns & 1 ? structure.size.toReversed() : structure.size;
    const [minX, minZ] = [at[0], at.at(-1)!];
    const minY =
      at.length === 3
        ? at[1]
        : terrain
          ? Math.max(Math.floor(landHeight(terrain, minX + (width >> 1), minZ + (depth >> 1))), terrain.sea)
          : 0;
    if (minY < BOTTOM || minY + height > TOP) {
      throw new InputError(
        `${file} would reach from height ${minY} to ${minY + height}, but blocks can lie only from ${BOTTOM} to ${TOP}.`,
      );
    }
    growBounds(bounds, vec3(minX, minY, minZ));
    growBounds(bounds, vec3(minX + width, minY + height, minZ + depth));
    for (const [name, cells] of Object.entries(structure.unknown)) unknown.set(name, (unknown.get(name) ?? 0) + cells);

    const ids = structure.palette.map((name) => table.type(turnedBlock(table.type(name), turns)).id);
    visitTurned(structure, turns, (x, y, z, value) => put(minX + x, minY + y, minZ + z, ids[value - 1]));
  }
  for (const { min, max, block, cover } of boxes) {
    const [[x0, y0, z0], [x1, y1, z1]] = [Math.min, Math.max].map((pick) => min.map((at, axis) => pick(at, max[axis])));
    count((x1 - x0 + 1) * (y1 - y0 + 1) * (z1 - z0 + 1));
    growBounds(bounds, vec3(x0, y0, z0));
    growBounds(bounds, vec3(x1 + 1, y1 + 1, z1 + 1));
    const ids = [...cover, block].map((name) => table.type(name).id);
    for (let y = y0; y <= y1; y++)
      for (let z = z0; z <= z1; z++) for (let x = x0; x <= x1; x++) put(x, y, z, ids[Math.min(y1 - y, cover.length)]);
  }
  const patches = new Map(
    [...lists].map(([key, { cells, ids }]) => [key, { cells: new Uint32Array(cells), ids: new Uint16Array(ids) }]),
  );
  return { patches, bounds, unknown: Object.fromEntries(unknown) };
}
