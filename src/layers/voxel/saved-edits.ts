import * as z from 'zod';
import { InputError } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import { checkValue } from '../../core/schema.ts';
import type { CellStore } from './cells/cell-store.ts';
import { BOTTOM, CHUNK, CHUNK_CELLS, CHUNKS_PER_COLUMN, columnOfKey } from './cells/column.ts';
import type { FlowState } from './flow.ts';
import { GENERATOR } from './terrain/terrain-settings.ts';
import type { BlockTable } from './types/block-table.ts';

const MOST_EDITS = 16_000_000;

const coordinate = z
  .int()
  .min(-LIMITS.coordinate - 1)
  .max(LIMITS.coordinate + 1);
const cells = z.array(z.tuple([coordinate, coordinate, coordinate])).default([]);
const known = (version: number) => z.literal(version, { error: 'These blocks were saved by a newer Propyard.' });

const stateSchema = z.strictObject({
  version: known(1),
  generator: known(GENERATOR),
  palette: z.array(z.string()),
  /** Three numbers for each run of like cells, in order of `columnIndex`: the cells skipped, its length and its block. */
  columns: z.array(z.strictObject({ at: z.tuple([coordinate, coordinate]), runs: z.array(z.int().min(0)) })),
  falling: cells,
  flowing: cells,
});

export type SavedEdits = Omit<z.output<typeof stateSchema>, keyof FlowState>;

/** Only what differs from the terrain. The same cells give the same data, whatever the order that they were set in. */
export function writeEdits(store: CellStore, table: BlockTable): SavedEdits {
  const places = new Map<number, number>();
  const columns = store.editedColumns().map((key) => {
    const { cells: indices, ids } = store.editsIn(key)!;
    const runs: number[] = [];
    for (let at = 0, end = 0; at < indices.length; end = indices[at++] + 1) {
      if (!places.has(ids[at])) places.set(ids[at], places.size);
      if (at > 0 && indices[at] === end && ids[at] === ids[at - 1]) runs[runs.length - 2]++;
      else runs.push(indices[at] - end, 1, places.get(ids[at])!);
    }
    return { at: columnOfKey(key), runs };
  });
  return { version: 1, generator: GENERATOR, palette: [...places.keys()].map((id) => table.blocks[id].name), columns };
}

/** Makes the saved edits in a store that has none, and gives what was still moving. */
export function readEdits(saved: unknown, store: CellStore, table: BlockTable): FlowState {
  const checked = checkValue(stateSchema, saved);
  if (!checked.ok) throw new InputError(`${checked.path.join('.')}: ${checked.problem}`);
  const { palette, columns, falling, flowing } = checked.value;
  const ids = palette.map((name) => table.type(name).id);
  let total = 0;
  for (const { runs } of columns) for (let at = 1; at < runs.length; at += 3) total += runs[at];
  if (total > MOST_EDITS) throw new InputError(`It has more than the limit of ${MOST_EDITS} edited blocks.`);

  for (const {
    at: [cx, cz],
    runs,
  } of columns) {
    for (let at = 0, index = 0; at < runs.length; at += 3) {
      index += runs[at];
      const [end, id] = [index + runs[at + 1], ids[runs[at + 2]]];
      if (id === undefined || end > CHUNKS_PER_COLUMN * CHUNK_CELLS)
        throw new InputError(`The blocks of column ${cx}, ${cz} are damaged.`);
      for (; index < end; index++)
        store.set(cx * CHUNK + (index & 31), BOTTOM + (index >> 10), cz * CHUNK + ((index >> 5) & 31), id);
    }
  }
  return { falling, flowing };
}
