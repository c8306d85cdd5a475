import { InputError } from '../../../core/errors.ts';
import type { Triple } from '../../../core/vec3.ts';
import { CHUNK, CHUNK_BITS, CHUNK_CELLS, cellIndex } from './column.ts';

/** Of 64 kB each. */
const MOST_CHUNKS = 8192;
/** Cells from the origin. */
const GRID_REACH = 1_000_000;
const ROW = 65_536;

/** Numbers from 1 to 65,535 in any cells near the origin. The rest are 0. */
export class SparseGrid {
  readonly #chunks = new Map<number, { corner: Triple; values: Uint16Array }>();
  #lastKey = -1;
  #last: Uint16Array = new Uint16Array(0);

  /** Throws `InputError` past a limit. */
  set(x: number, y: number, z: number, value: number): void {
    if (!(Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= GRID_REACH)) {
      throw new InputError(`A block lies further from the origin than the limit of ${GRID_REACH}.`);
    }
    const key = (((x >> CHUNK_BITS) + ROW / 2) * ROW + (y >> CHUNK_BITS) + ROW / 2) * ROW + (z >> CHUNK_BITS) + ROW / 2;
    if (key !== this.#lastKey) {
      if (!this.#chunks.has(key)) {
        if (this.#chunks.size === MOST_CHUNKS)
          throw new InputError(`Its blocks lie in more than the limit of ${MOST_CHUNKS} cubes of ${CHUNK} m.`);
        this.#chunks.set(key, { corner: [x & -CHUNK, y & -CHUNK, z & -CHUNK], values: new Uint16Array(CHUNK_CELLS) });
      }
      this.#lastKey = key;
      this.#last = this.#chunks.get(key)!.values;
    }
    this.#last[cellIndex(x, y, z)] = value;
  }

  /** Each cell that is not 0. */
  visit(each: (x: number, y: number, z: number, value: number) => void): void {
    for (const { corner, values } of this.#chunks.values()) {
      for (let at = 0; at < CHUNK_CELLS; at++) {
        if (values[at] !== 0)
          each(corner[0] + (at & 31), corner[1] + (at >> 10), corner[2] + ((at >> 5) & 31), values[at]);
      }
    }
  }

  /** The box around those cells, and their number. */
  measure(): { min: Triple; size: Triple; count: number } {
    const min = [Infinity, Infinity, Infinity];
    const max = [-Infinity, -Infinity, -Infinity];
    const grow = (axis: number, at: number) => {
      if (at < min[axis]) min[axis] = at;
      if (at > max[axis]) max[axis] = at;
    };
    let count = 0;
    this.visit((x, y, z) => {
      count++;
      grow(0, x);
      grow(1, y);
      grow(2, z);
    });
    if (count === 0) return { min: [0, 0, 0], size: [0, 0, 0], count };
    return {
      min: [min[0], min[1], min[2]],
      size: [max[0] - min[0] + 1, max[1] - min[1] + 1, max[2] - min[2] + 1],
      count,
    };
  }
}

/** Blocks in space, with Y up. A cell's value is one more than its place in `palette`. */
export interface NamedGrid {
  grid: SparseGrid;
  palette: string[];
}
