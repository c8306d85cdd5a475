import { CHUNK, CHUNKS_PER_COLUMN } from '../cells/column.ts';
import { type LightColumn, OPEN_SKY } from './levels.ts';

/** A chunk's light and one cell more all round, by `FIRST_LIGHT + lightStep`. Rows are padded to copy as words. */
export type PaddedLight = Uint8Array;

export const ROW_WORDS = 10;
export const lightStep = (x: number, y: number, z: number): number => (y * 34 + z) * 40 + x;
export const FIRST_LIGHT = lightStep(4, 1, 1);

export const createPaddedLight = (): PaddedLight => new Uint8Array(lightStep(0, CHUNK + 2, 0));

export const wordsOf = (bytes: Uint8Array): Int32Array =>
  new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);

/** Around the chunk at `level` in the middle of 3 × 3 columns. A missing column counts as sky. */
export function padLight(out: PaddedLight, columns: readonly (LightColumn | undefined)[], level: number): PaddedLight {
  const to = wordsOf(out);
  for (let part = 0; part < 27; part++) {
    const dx = (part % 3) - 1;
    const dz = (Math.floor(part / 3) % 3) - 1;
    const dy = Math.floor(part / 9) - 1;
    const isInside = level + dy >= 0 && level + dy < CHUNKS_PER_COLUMN;
    const chunk = (isInside ? columns[part % 9]?.[level + dy] : undefined) ?? OPEN_SKY;
    const from = typeof chunk === 'number' ? Int32Array.of(Math.imul(chunk, 0x01010101)) : wordsOf(chunk);
    const mask = from.length - 1;
    const x = dx < 0 ? -4 : dx * CHUNK;
    const count = dx === 0 ? 8 : 1;
    for (let y = dy > 0 ? CHUNK : dy, lastY = dy < 0 ? -1 : 31 + dy; y <= lastY; y++) {
      for (let z = dz > 0 ? CHUNK : dz, lastZ = dz < 0 ? -1 : 31 + dz; z <= lastZ; z++) {
        const source = ((y & 31) << 8) | ((z & 31) << 3) | ((x & 31) >> 2);
        const target = (FIRST_LIGHT + lightStep(x, y, z)) >> 2;
        for (let word = 0; word < count; word++) to[target + word] = from[(source + word) & mask];
      }
    }
  }
  return out;
}
