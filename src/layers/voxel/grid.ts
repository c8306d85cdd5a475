import { InputError } from '../../core/errors.ts';
import type { Triple } from '../../core/vec3.ts';
import { type BlockCell, type BlockGrid, MOST_PROP_BLOCKS, turnedBlock } from '../../world/block-grid.ts';
import { blockModel, blockModelName } from './block-model.ts';
import type { CellStore } from './cells/cell-store.ts';
import { CHUNK_BITS, columnIndex, columnKey } from './cells/column.ts';
import { copyStructure, writeStructure } from './export-structure.ts';
import { visitTurned } from './place-structures.ts';
import { readStructure, type Structure } from './structure.ts';
import type { BlockTable } from './types/block-table.ts';

const NEIGHBOURS = [0, 1, 2].flatMap((axis) => [1, -1].map((way) => [0, 0, 0].with(axis, way)));

function findJoined(store: CellStore, table: BlockTable, start: Triple): BlockCell[] {
  const builtByColumn = new Map<number, Set<number>>();
  const isBuilt = ([x, y, z]: Triple) => {
    const [cx, cz] = [x >> CHUNK_BITS, z >> CHUNK_BITS];
    const key = columnKey(cx, cz);
    if (!builtByColumn.has(key))
      builtByColumn.set(key, new Set(store.patches(cx, cz).flatMap(({ cells }) => [...cells])));
    return builtByColumn.get(key)!.has(columnIndex(x, y, z));
  };
  const onlyBuilt = isBuilt(start);
  const cells: BlockCell[] = [];
  const seen = new Map([[start.join(), start]]);
  for (const cell of seen.values()) {
    const { name, shape, breakable } = table.blocks[store.get(...cell)];
    if (shape === 'none' || shape === 'liquid' || !breakable || (onlyBuilt && !isBuilt(cell))) continue;
    if (cells.push([...cell, name]) > MOST_PROP_BLOCKS)
      throw new InputError(`A prop holds at most ${MOST_PROP_BLOCKS} blocks, and more than that are joined here.`);
    for (const [dx, dy, dz] of NEIGHBOURS) {
      const next: Triple = [cell[0] + dx, cell[1] + dy, cell[2] + dz];
      if (!seen.has(next.join())) seen.set(next.join(), next);
    }
  }
  return cells;
}

/** The cells as tools see them. */
export function createGrid(store: CellStore, table: BlockTable): BlockGrid {
  const grid: BlockGrid = {
    families: table.families,
    type: (name) => table.type(name),
    get: (x, y, z) => table.blocks[store.get(x, y, z)],
    set: (x, y, z, name) => store.set(x, y, z, table.type(name).id),
    joined: (cell) => findJoined(store, table, cell),
    modelName: blockModelName,
    model: (name) => blockModel(name, table),
    readStructure,
    visitStructure(structure, turns, each) {
      const names = (structure as Structure).palette.map(
        (name) => table.type(turnedBlock(table.type(name), turns)).name,
      );
      visitTurned(structure as Structure, turns, (x, y, z, value) => each(x, y, z, names[value - 1]));
    },
    writeFile: async (a, b, format) => writeStructure(copyStructure(grid, a, b), format, grid),
  };
  return grid;
}
