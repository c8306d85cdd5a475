import { CHUNK, CHUNKS_PER_COLUMN } from '../cells/column.ts';
import { type LightColumn, OPEN_SKY } from './levels.ts';

/** A chunk's light and one cell more all round, by `FIRST_LIGHT + lightStep`. Rows are padded to copy as words. */
export type PaddedLight = Uint8Array;

export const lightStep = (x: number, y: number, z: number): number => (y * 34 + z) * 40 + x;
export const FIRST_LIGHT = lightStep(4, 1, 1);

export const createPaddedLight = (): PaddedLight => new Uint8Array(lightStep(0, CHUNK + 2, 0));

export const wordsOf = (bytes: Uint8Array): Int32Array =>
  new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);

/** A row of each even light. */
const EVEN = Array.from({ length: 256 }, (_, light) => new Int32Array(8).fill(Math.imul(light, 0x01010101)));

/** Copies 32 cells. `set` would need a view for each row. */
export function copyRow(to: Int32Array, target: number, from: Int32Array, source: number): void {
  to[target] = from[source];
  to[target + 1] = from[source + 1];
  to[target + 2] = from[source + 2];
  to[target + 3] = from[source + 3];
  to[target + 4] = from[source + 4];
  to[target + 5] = from[source + 5];
  to[target + 6] = from[source + 6];
  to[target + 7] = from[source + 7];
}

/** Its length is a power of two, and it repeats. */
function wordsAt(column: LightColumn | undefined, level: number): Int32Array {
  const chunk = (level >= 0 && level < CHUNKS_PER_COLUMN ? column?.[level] : undefined) ?? OPEN_SKY;
  return typeof chunk === 'number' ? EVEN[chunk] : wordsOf(chunk);
}

/** Around the chunk at `level` in the middle of 3 × 3 columns. A missing column counts as sky. */
export function padLight(out: PaddedLight, columns: readonly (LightColumn | undefined)[], level: number): PaddedLight {
  const to = wordsOf(out);
  for (let dy = -1; dy <= 1; dy++) {
    for (let dz = -1; dz <= 1; dz++) {
      const left = wordsAt(columns[dz * 3 + 3], level + dy);
      const from = wordsAt(columns[dz * 3 + 4], level + dy);
      const right = wordsAt(columns[dz * 3 + 5], level + dy);
      for (let y = dy > 0 ? 32 : dy, lastY = dy < 0 ? -1 : 31 + dy; y <= lastY; y++) {
        for (let z = dz > 0 ? 32 : dz, lastZ = dz < 0 ? -1 : 31 + dz; z <= lastZ; z++) {
          const row = ((y & 31) << 8) | ((z & 31) << 3);
          const target = ((y + 1) * 34 + z + 1) * 10;
          to[target] = left[(row + 7) & (left.length - 1)];
          copyRow(to, target + 1, from, row & (from.length - 1));
          to[target + 9] = right[row & (right.length - 1)];
        }
      }
    }
  }
  return out;
}
