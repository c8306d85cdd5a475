import { CHUNK, CHUNKS_PER_COLUMN } from '../cells/column.ts';
import { type LightColumn, OPEN_SKY } from './levels.ts';

/** A chunk's light and one cell more all round, by `FIRST_LIGHT + lightStep`. Rows are padded to copy as words. */
export type PaddedLight = Uint8Array;

export const lightStep = (x: number, y: number, z: number): number => (y * 34 + z) * 40 + x;
export const FIRST_LIGHT = lightStep(4, 1, 1);

/**
 * The rows of a chunk whose light a mesh can read: for each Y, a bit for each Z. The first 32 words are for the cell
 * before a row, the next for the row, and the last for the cell after it. A row outside goes by the nearest inside.
 */
export type WantedRows = Int32Array;

/** Writes at least the wanted part of a chunk's light. */
export type LightFiller = (out: PaddedLight, wanted: WantedRows) => void;

export const createPaddedLight = (): PaddedLight => new Uint8Array(lightStep(0, CHUNK + 2, 0));

export const wordsOf = (bytes: Uint8Array): Int32Array =>
  new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);

/** A row of each even light. */
const EVEN = Array.from({ length: 256 }, (_, light) => new Int32Array(8).fill(Math.imul(light, 0x01010101)));

/** Copies 32 cells. `set` would need a view for each row. */
export function copyRow(to: Int32Array, target: number, from: Int32Array, source: number): void {
  to[target] = from[source];
  to[(target + 1) | 0] = from[(source + 1) | 0];
  to[(target + 2) | 0] = from[(source + 2) | 0];
  to[(target + 3) | 0] = from[(source + 3) | 0];
  to[(target + 4) | 0] = from[(source + 4) | 0];
  to[(target + 5) | 0] = from[(source + 5) | 0];
  to[(target + 6) | 0] = from[(source + 6) | 0];
  to[(target + 7) | 0] = from[(source + 7) | 0];
}

/** Its length is a power of two, and it repeats. */
function wordsAt(column: LightColumn | undefined, level: number): Int32Array {
  const chunk = (level >= 0 && level < CHUNKS_PER_COLUMN ? column?.[level] : undefined) ?? OPEN_SKY;
  return typeof chunk === 'number' ? EVEN[chunk] : wordsOf(chunk);
}

/** Around the chunk at `level` in the middle of 3 × 3 columns. A missing column counts as sky. */
export function padLight(columns: readonly (LightColumn | undefined)[], level: number): LightFiller {
  return (out, wanted) => {
    const to = wordsOf(out);
    for (let dy = -1; dy <= 1; dy++) {
      for (let dz = -1; dz <= 1; dz++) {
        for (let dx = -1; dx <= 1; dx++) padPart(to, wordsAt(columns[dz * 3 + dx + 4], level + dy), wanted, dx, dy, dz);
      }
    }
  };
}

/** What one of the 27 chunks gives. */
function padPart(to: Int32Array, from: Int32Array, wanted: WantedRows, dx: number, dy: number, dz: number): void {
  const wrap = from.length - 1;
  const within = dz < 0 ? 1 : dz > 0 ? 1 << 31 : -1;
  for (let y = dy > 0 ? 31 : 0, lastY = dy < 0 ? 0 : 31; y <= lastY; y++) {
    for (let rows = wanted[(dx + 1) * 32 + y] & within; rows !== 0; rows &= (rows - 1) | 0) {
      const z = 31 - Math.clz32(rows & (0 - rows)) + dz;
      const row = (((y + dy) & 31) << 8) | ((z & 31) << 3);
      const target = Math.imul((y + dy + 1) * 34 + z + 1, 10);
      if (dx === 0) copyRow(to, (target + 1) | 0, from, row & wrap);
      else if (dx < 0) to[target] = from[(row | 7) & wrap];
      else to[(target + 9) | 0] = from[row & wrap];
    }
  }
}
