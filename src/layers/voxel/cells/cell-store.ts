import { LIMITS } from '../../../core/limits.ts';
import { generateColumn, type Terrain } from '../terrain/generate.ts';
import { AIR } from '../types/block-table.ts';
import {
  applyPatch,
  BOTTOM,
  CHUNK_BITS,
  type Column,
  columnIndex,
  columnKey,
  emptyColumn,
  type Patch,
  readCell,
  TOP,
  writeCell,
} from './column.ts';

/** Columns kept in each of two generations. One that is asked for again after that is made again. */
const GENERATION = 96;
/** An edit holds the block's id, and above these bits the id that it replaced. */
const ID_BITS = 12;
const ID_MASK = (1 << ID_BITS) - 1;
const NO_CELLS = emptyColumn();

export type CellListener = (x: number, y: number, z: number, before: number, after: number) => void;

/**
 * Every cell of a layer. The truth is the terrain, what the world file placed on it, and the edits. Columns are only a
 * cache of those, so what is loaded never affects play.
 */
export class CellStore {
  readonly terrain: Terrain | undefined;
  /** Counts the changes. */
  revision = 0;
  readonly #placed: ReadonlyMap<number, Patch>;
  /** By `columnKey`, then `columnIndex`. */
  readonly #edits = new Map<number, Map<number, number>>();
  readonly #listeners = new Set<CellListener>();
  /** Columns that are in view, and how many views hold each. */
  readonly #held = new Map<number, { column: Column; holders: number }>();
  #recent = new Map<number, Column>();
  #older = new Map<number, Column>();
  #lastKey = Number.NaN;
  #last = NO_CELLS;

  constructor(terrain: Terrain | undefined, placed: ReadonlyMap<number, Patch> = new Map()) {
    this.terrain = terrain;
    this.#placed = placed;
  }

  get isEmpty(): boolean {
    return !this.terrain && this.#placed.size + this.#edits.size === 0;
  }

  /** Takes whole numbers. Beyond the layer's height it is air. */
  get(x: number, y: number, z: number): number {
    if (y < BOTTOM || y >= TOP) return AIR;
    return readCell(this.column(x >> CHUNK_BITS, z >> CHUNK_BITS), columnIndex(x, y, z));
  }

  /** False if the cell is out of range. */
  set(x: number, y: number, z: number, id: number): boolean {
    if (!(y >= BOTTOM && y < TOP && Math.abs(x) <= LIMITS.coordinate && Math.abs(z) <= LIMITS.coordinate)) return false;
    const before = this.get(x, y, z);
    if (before === id) return true;
    const [cx, cz, index] = [x >> CHUNK_BITS, z >> CHUNK_BITS, columnIndex(x, y, z)];
    const key = columnKey(cx, cz);
    const edits = this.#edits.get(key) ?? new Map<number, number>();
    const original = edits.has(index) ? edits.get(index)! >> ID_BITS : before;
    if (original === id) edits.delete(index);
    else edits.set(index, (original << ID_BITS) | id);
    this.#edits.set(key, edits);
    this.#lastKey = Number.NaN;
    writeCell(this.column(cx, cz), index, id);
    if (edits.size === 0) this.#edits.delete(key);
    this.revision++;
    for (const listener of this.#listeners) listener(x, y, z, before, id);
    return true;
  }

  /** Calls back after each change, and gives the way to stop. */
  listen(listener: CellListener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** The column as it is now, made at once if it is not at hand. Read it, and keep it no longer than a frame. */
  column(cx: number, cz: number): Column {
    const key = columnKey(cx, cz);
    if (key === this.#lastKey) return this.#last;
    let column = this.#held.get(key)?.column ?? this.#recent.get(key);
    if (!column && !this.terrain && !this.#placed.has(key) && !this.#edits.has(key)) column = NO_CELLS;
    if (!column) {
      column = this.#older.get(key) ?? buildColumn(this.terrain, cx, cz, this.patches(cx, cz));
      this.#keep(key, column);
    }
    this.#lastKey = key;
    this.#last = column;
    return column;
  }

  /** Whether `column` would answer without making terrain. */
  has(cx: number, cz: number): boolean {
    const key = columnKey(cx, cz);
    return !this.terrain || this.#held.has(key) || this.#recent.has(key) || this.#older.has(key);
  }

  /** Keeps a column at hand until `release`. `generated` is its bare terrain from a worker, to spare making it here. */
  adopt(cx: number, cz: number, generated?: Column): void {
    const key = columnKey(cx, cz);
    let held = this.#held.get(key);
    if (!held) {
      let column = this.#recent.get(key) ?? this.#older.get(key);
      if (!column) {
        column = generated ?? buildColumn(this.terrain, cx, cz, []);
        for (const patch of this.patches(cx, cz)) applyPatch(column, patch);
      }
      held = { column, holders: 0 };
      this.#held.set(key, held);
      this.#recent.delete(key);
      this.#older.delete(key);
      this.#lastKey = Number.NaN;
    }
    held.holders++;
  }

  release(cx: number, cz: number): void {
    const key = columnKey(cx, cz);
    const held = this.#held.get(key);
    if (!held || --held.holders > 0) return;
    this.#held.delete(key);
    this.#lastKey = Number.NaN;
  }

  /** What `buildColumn` lays over the terrain there. */
  patches(cx: number, cz: number): Patch[] {
    const key = columnKey(cx, cz);
    return [this.#placed.get(key), this.editsIn(key)].filter((patch) => patch !== undefined);
  }

  /** The `columnKey`s of the columns that were edited, in order. */
  editedColumns(): number[] {
    return [...this.#edits.keys()].sort((a, b) => a - b);
  }

  /** The same for those that hold anything but terrain, in no order. */
  builtColumns(): Set<number> {
    return new Set([...this.#placed.keys(), ...this.#edits.keys()]);
  }

  /** In order of cell. */
  editsIn(key: number): Patch | undefined {
    const edits = this.#edits.get(key);
    if (!edits) return undefined;
    const cells = Uint32Array.from(edits.keys()).sort();
    return { cells, ids: Uint16Array.from(cells, (index) => edits.get(index)! & ID_MASK) };
  }

  #keep(key: number, column: Column): void {
    if (this.#recent.size === GENERATION) [this.#older, this.#recent] = [this.#recent, new Map()];
    this.#older.delete(key);
    this.#recent.set(key, column);
    this.#lastKey = Number.NaN;
  }
}

/** A pure function of its arguments. */
function buildColumn(terrain: Terrain | undefined, cx: number, cz: number, patches: readonly Patch[]): Column {
  const column = terrain ? generateColumn(terrain, cx, cz) : emptyColumn();
  for (const patch of patches) applyPatch(column, patch);
  return column;
}
