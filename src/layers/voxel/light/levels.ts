import { CHUNK_CELLS, CHUNKS_PER_COLUMN } from '../cells/column.ts';
import * as traitBits from '../cells/traits.ts';

const { dimmingOf, glowOf } = traitBits;

// A cell's light is a byte: sun in the low four bits, lamps in the high. Each is spread on its own.
export const SUN = 0;
export const LAMP = 4;
export type Channel = typeof SUN | typeof LAMP;

export const BRIGHTEST = 15;
export const OPEN_SKY = BRIGHTEST << SUN;
/** Of the faces +X, −X, +Y, −Y, +Z, −Z. A face's opposite is `face ^ 1`. */
export const UP = 2;
export const DOWN = 3;

/** One byte for all cells, one for each, or one layer that repeats all the way up: the shadow under a build. */
export type LightChunk = number | Uint8Array;
export type LightColumn = LightChunk[];

export function skyColumn(): LightColumn {
  return new Array(CHUNKS_PER_COLUMN).fill(OPEN_SKY);
}

/** `index` is a `columnIndex`. */
export function readLight(column: LightColumn, index: number): number {
  const chunk = column[index >> 15];
  return typeof chunk === 'number' ? chunk : chunk[index & (chunk.length - 1)];
}

export function writeLight(column: LightColumn, index: number, light: number): void {
  let chunk = column[index >> 15];
  if (typeof chunk === 'number' || chunk.length < CHUNK_CELLS) {
    const whole = new Uint8Array(CHUNK_CELLS);
    if (typeof chunk === 'number') whole.fill(chunk);
    else for (let at = 0; at < CHUNK_CELLS; at += chunk.length) whole.set(chunk, at);
    chunk = column[index >> 15] = whole;
  }
  chunk[index & 0x7fff] = light;
}

/**
 * The one rule of light: what is left of `level` after it leaves a block of trait `from` by `face`, into one of trait
 * `to` at height `y`. A step costs one level, but sun falls freely. Water takes a level at every other height.
 */
export function levelAfter(level: number, channel: Channel, face: number, from: number, to: number, y: number): number {
  if (to & (1 << (face ^ 1)) || (from & (1 << face) && glowOf(from) === 0)) return 0;
  return level - (channel === SUN && face === DOWN ? (dimmingOf(to) + (y & 1)) >> 1 : 1);
}
