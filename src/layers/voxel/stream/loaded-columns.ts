import type { Triple } from '../../../core/vec3.ts';
import type { CellStore } from '../cells/cell-store.ts';
import { BOTTOM, CHUNK, CHUNKS_PER_COLUMN, columnKey } from '../cells/column.ts';
import type { LightColumn } from '../light/levels.ts';
import type { ChunkMesh } from '../mesh/quads.ts';

export interface ChunkPlace {
  /** The same whenever the chunk is. */
  key: string;
  /** Its least corner, in the layer's cells. */
  corner: Triple;
}

/** Takes a chunk's new mesh, which it may keep, or nothing when the last one should go. */
export type ChunkListener = (place: ChunkPlace, mesh: ChunkMesh | undefined) => void;

export interface LoadedColumn {
  readonly cx: number;
  readonly cz: number;
  /** `held` once the store keeps its cells at hand. */
  cells: 'absent' | 'coming' | 'held';
  /** Set while its meshes are shown. */
  light: LightColumn | undefined;
  /** It needs a job, and the result of one that is running is out of date. */
  isStale: boolean;
  isBusy: boolean;
  /** A bit for each chunk that the listener has a mesh of. */
  shown: number;
}

/** The columns that a stream knows, and what its listener has been told of them. */
export class LoadedColumns {
  readonly #store: CellStore;
  readonly #listener: ChunkListener;
  readonly #columns = new Map<number, LoadedColumn>();

  constructor(store: CellStore, listener: ChunkListener) {
    this.#store = store;
    this.#listener = listener;
  }

  all(): Iterable<LoadedColumn> {
    return this.#columns.values();
  }

  find(cx: number, cz: number): LoadedColumn | undefined {
    return this.#columns.get(columnKey(cx, cz));
  }

  require(cx: number, cz: number): LoadedColumn {
    let column = this.find(cx, cz);
    if (!column) {
      column = { cx, cz, cells: 'absent', light: undefined, isStale: true, isBusy: false, shown: 0 };
      this.#columns.set(columnKey(cx, cz), column);
    }
    return column;
  }

  show(column: LoadedColumn, level: number, mesh: ChunkMesh | undefined): void {
    if (!mesh && !(column.shown & (1 << level))) return;
    column.shown = mesh ? column.shown | (1 << level) : column.shown & ~(1 << level);
    const corner: Triple = [column.cx * CHUNK, level * CHUNK + BOTTOM, column.cz * CHUNK];
    this.#listener({ key: corner.join(), corner }, mesh);
  }

  /** Takes away its meshes and its light. */
  hide(column: LoadedColumn): void {
    for (let level = 0; level < CHUNKS_PER_COLUMN && column.shown !== 0; level++) this.show(column, level, undefined);
    column.light = undefined;
    column.isStale = true;
  }

  forget(column: LoadedColumn): void {
    this.hide(column);
    if (column.cells === 'held') this.#store.release(column.cx, column.cz);
    column.cells = 'absent';
    this.#columns.delete(columnKey(column.cx, column.cz));
  }
}

/** One value for each of the 3 × 3 columns around one, X fastest. */
export function around<T>({ cx, cz }: { cx: number; cz: number }, each: (cx: number, cz: number) => T): T[] {
  const values: T[] = [];
  for (let dz = -1; dz <= 1; dz++) for (let dx = -1; dx <= 1; dx++) values.push(each(cx + dx, cz + dz));
  return values;
}
