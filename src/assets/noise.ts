import { mixBits } from '../core/hash.ts';

const SIDE = 256;
const MASK = SIDE - 1;

let table: Float32Array | undefined;

/** A value from 0 to 1 for a cell. Give each use its own channel, or the uses line up into a pattern. */
export function cellValue(x: number, y: number, channel: number): number {
  table ??= Float32Array.from({ length: SIDE * SIDE }, (_, index) => mixBits(index + 1) / 0x100000000);
  return table[((y + channel * 59) & MASK) * SIDE + ((x + channel * 101) & MASK)];
}

/** Smooth noise from −1 to 1 that repeats when `u` or `v`, which are never negative, grows by 1. */
export function noise(u: number, v: number, cellsU: number, cellsV: number, channel: number): number {
  const x = (u * cellsU) | 0;
  const y = (v * cellsV) | 0;
  const across = smoothstep(0, 1, u * cellsU - x);
  const down = smoothstep(0, 1, v * cellsV - y);
  const left = x % cellsU;
  const right = left + 1 === cellsU ? 0 : left + 1;
  const top = y % cellsV;
  const bottom = top + 1 === cellsV ? 0 : top + 1;
  const upper = cellValue(left, top, channel) * (1 - across) + cellValue(right, top, channel) * across;
  const lower = cellValue(left, bottom, channel) * (1 - across) + cellValue(right, bottom, channel) * across;
  return 2 * (upper + (lower - upper) * down) - 1;
}

/** Layers of `noise`, each twice as fine and half as strong as the last. */
export function fractalNoise(u: number, v: number, cells: number, octaves: number, channel: number): number {
  let sum = 0;
  for (let octave = 0; octave < octaves; octave++) {
    sum += noise(u, v, cells << octave, cells << octave, channel + octave) / (2 << octave);
  }
  return sum;
}

export function smoothstep(low: number, high: number, value: number): number {
  const share = (value - low) / (high - low);
  return share <= 0 ? 0 : share >= 1 ? 1 : share * share * (3 - 2 * share);
}
