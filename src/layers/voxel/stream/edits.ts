import type { Triple, Vec3 } from '../../../core/vec3.ts';
import type { CellStore } from '../cells/cell-store.ts';
import { BOTTOM, CHUNK, CHUNK_BITS, CHUNKS_PER_COLUMN, columnKey } from '../cells/column.ts';
import type { Traits } from '../cells/traits.ts';
import { padLight } from '../light/padded-light.ts';
import { Relight, WINDOW } from '../light/relight.ts';
import { meshChunk } from '../mesh/mesh-chunk.ts';
import { isBlank, neighbourhoodOf } from '../mesh/neighbourhood.ts';
import { around, type LoadedColumn, type LoadedColumns } from './loaded-columns.ts';

// What one frame may do itself. Anything more goes to the workers.
const MOST_CELLS = 256;
/** Amid a larger change, so that a player's own edit still shows at once but the fringes of a paste do not. */
const MOST_CELLS_AMID_MORE = 8;
const MOST_LIGHT_WRITES = 24_000;
const MOST_MESHES = 24;
/** In columns from the eye. The window holds these, their neighbours and an empty rim. */
const NEAR = 2;

/**
 * The edits nearest to one corner between columns. Light reaches under half a column, so they affect only the four that
 * meet there, of which (`cx`, `cz`) is the last.
 */
export interface EditGroup {
  cx: number;
  cz: number;
  /** No longer listed once there are too many. */
  cells: Triple[];
}

export const columnsAt = ({ cx, cz }: EditGroup): [cx: number, cz: number][] => [
  [cx - 1, cz - 1],
  [cx, cz - 1],
  [cx - 1, cz],
  [cx, cz],
];

/** Edits that have yet to be shown. Adding one is cheap, since a paste adds millions. */
export class EditQueue {
  readonly #groups = new Map<number, EditGroup>();
  #last: EditGroup | undefined;

  get isEmpty(): boolean {
    return this.#groups.size === 0;
  }

  add(x: number, y: number, z: number): void {
    const cx = (x + CHUNK / 2) >> CHUNK_BITS;
    const cz = (z + CHUNK / 2) >> CHUNK_BITS;
    if (this.#last?.cx !== cx || this.#last.cz !== cz) {
      this.#last = this.#groups.get(columnKey(cx, cz)) ?? { cx, cz, cells: [] };
      this.#groups.set(columnKey(cx, cz), this.#last);
    }
    if (this.#last.cells.length <= MOST_CELLS) this.#last.cells.push([x, y, z]);
  }

  take(): EditGroup[] {
    const groups = [...this.#groups.values()];
    this.#groups.clear();
    this.#last = undefined;
    return groups;
  }
}

export interface EditScene {
  columns: LoadedColumns;
  store: CellStore;
  traits: Traits;
  eye: Readonly<Vec3>;
  /** Whether the light that `columns` has there, or open sky if it has none, was right before these edits. */
  isLit(cx: number, cz: number): boolean;
}

/** Shows what it can of the edits at once, and marks as stale the columns that a worker must redo. */
export function showEdits(scene: EditScene, groups: EditGroup[]): void {
  const { columns, eye } = scene;
  const [eyeX, eyeZ] = [Math.round(eye.x / CHUNK), Math.round(eye.z / CHUNK)];
  const distance = ({ cx, cz }: EditGroup) => Math.max(Math.abs(cx - eyeX), Math.abs(cz - eyeZ));
  const near: EditGroup[] = [];
  let room = groups.reduce((sum, { cells }) => sum + cells.length, 0) > MOST_CELLS ? MOST_CELLS_AMID_MORE : MOST_CELLS;
  for (const group of groups.sort((a, b) => distance(a) - distance(b))) {
    if (distance(group) <= NEAR && group.cells.length <= room) {
      near.push(group);
      room -= group.cells.length;
    } else for (const [cx, cz] of columnsAt(group)) markStale(columns.find(cx, cz));
  }
  if (near.length > 0) showAtOnce(scene, near, eyeX - WINDOW / 2, eyeZ - WINDOW / 2);
}

function markStale(column: LoadedColumn | undefined): void {
  if (column) column.isStale = true;
}

/** The window's first column is (`firstX`, `firstZ`). */
function showAtOnce(scene: EditScene, groups: EditGroup[], firstX: number, firstZ: number): void {
  const { columns, store, traits, eye } = scene;
  const reached = new Array<LoadedColumn | undefined>(WINDOW * WINDOW).fill(undefined);
  let isExact = true;
  for (const [cx, cz] of groups.flatMap(columnsAt)) {
    const column = columns.find(cx, cz);
    reached[(cz - firstZ) * WINDOW + cx - firstX] = column;
    if (!column || !scene.isLit(cx, cz)) isExact = false;
  }

  // A cell shades the faces of those that touch it, which may be in the next chunk.
  const dirty = new Uint32Array(WINDOW * WINDOW);
  const touch = (x: number, y: number, z: number) => {
    const levels =
      (1 << (Math.max(y - BOTTOM - 1, 0) >> 5)) | (1 << Math.min((y - BOTTOM + 1) >> 5, CHUNKS_PER_COLUMN - 1));
    for (let cz = (z - 1) >> 5; cz <= (z + 1) >> 5; cz++)
      for (let cx = (x - 1) >> 5; cx <= (x + 1) >> 5; cx++) dirty[cz * WINDOW + cx] |= levels;
  };
  const changed = groups.flatMap(({ cells }) =>
    cells.map(([x, y, z]): Triple => [x - firstX * CHUNK, y, z - firstZ * CHUNK]),
  );
  for (const [x, y, z] of changed) touch(x, y, z);
  const edited = dirty.slice();

  const window = reached.map(
    (column) => column?.light && { cells: store.column(column.cx, column.cz), light: column.light },
  );
  const relight = new Relight(window, traits, MOST_LIGHT_WRITES);
  if (!relight.run(changed)) isExact = false;
  relight.visitWritten(touch);
  // Where the light is unsure the blocks still show at once, and a worker then puts the light right.
  if (!isExact) reached.forEach(markStale);

  const due = reached.flatMap((column, at) => {
    if (!column?.light || dirty[at] === 0) return [];
    const cells = around(column, (cx, cz) => store.column(cx, cz));
    return cells[4].flatMap((chunk, level) => {
      if (!(dirty[at] & (1 << level)) || chunk === 0) return [];
      const middle = [
        (column.cx + 0.5) * CHUNK - eye.x,
        (level + 0.5) * CHUNK + BOTTOM - eye.y,
        (column.cz + 0.5) * CHUNK - eye.z,
      ];
      const distance = middle.reduce((sum, part) => sum + Math.abs(part), 0);
      return [{ column, cells, level, distance, rank: edited[at] & (1 << level) ? 0 : 1 }];
    });
  });
  due.sort((a, b) => a.rank - b.rank || a.distance - b.distance);
  // Light from a neighbour that is missing or out of date would stay in a mesh for good.
  const unsure = due.filter(({ column }, at) => at >= MOST_MESHES || around(column, scene.isLit).includes(false));
  for (const { column } of unsure) markStale(column);
  for (const { column, cells, level } of due.slice(0, MOST_MESHES)) {
    const chunks = neighbourhoodOf(cells, level);
    const light = padLight(
      around(column, (cx, cz) => columns.find(cx, cz)?.light),
      level,
    );
    columns.show(column, level, isBlank(chunks, traits) ? undefined : meshChunk(chunks, traits, light));
  }
}
