import { mixBits } from './hash.ts';

/** A seeded generator's whole state, so that it can be saved and hashed. */
export interface Random {
  counter: number;
}

export function createRandom(seed: number): Random {
  return { counter: mixBits(seed) };
}

/** The next number in [0, 1). */
export function nextRandom(random: Random): number {
  random.counter = (random.counter + 0x9e3779b9) >>> 0;
  return mixBits(random.counter) / 0x100000000;
}

export function randomBetween(random: Random, low: number, high: number): number {
  return low + (high - low) * nextRandom(random);
}
