import { InputError } from '../core/errors.ts';
import { mixBits } from '../core/hash.ts';
import { createRandom, nextRandom, type Random } from '../core/random.ts';

/** A whole number of up to 64 bits. Past 2^53 it must be a bigint or text. */
export type Seed = number | bigint | string;

export function parseSeed(seed: Seed): bigint {
  const text = String(seed).trim();
  const isWhole =
    /^(-?\d{1,20}|0x[0-9a-f]{1,16})$/i.test(text) && (typeof seed !== 'number' || Number.isSafeInteger(seed));
  if (isWhole && BigInt(text) < 1n << 64n && BigInt(text) >= -(1n << 63n)) return BigInt(text);
  throw new InputError('A seed is a whole number of up to 64 bits. In a file, put one of over 15 digits in quotes.');
}

/** As JSON can hold it: a number where that is exact, and else text. */
export function plainSeed(seed: Seed): number | string {
  const whole = parseSeed(seed);
  return Number.isSafeInteger(Number(whole)) ? Number(whole) : String(whole);
}

/** Each `use` of one seed has a stream of its own, in which all 64 bits count. */
export function seededRandom(seed: Seed, use = 0): Random {
  const whole = BigInt.asUintN(64, parseSeed(seed));
  return createRandom(
    mixBits(Number(whole & 0xffffffffn) + mixBits(use + 1)) ^ mixBits(Number(whole >> 32n) + mixBits(~use)),
  );
}

export function randomBelow(random: Random, count: number): number {
  return Math.floor(nextRandom(random) * count);
}

/** An index with a chance in proportion to its weight, or −1 if all are 0. */
export function drawWeighted(random: Random, weights: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < weights.length; index++) total += weights[index];
  let left = nextRandom(random) * total;
  let last = -1;
  for (let index = 0; index < weights.length && left >= 0; index++) {
    if (weights[index] > 0) last = index;
    left -= weights[index];
  }
  return last;
}

export function shuffled<Item>(random: Random, items: readonly Item[]): Item[] {
  const order = [...items];
  for (let at = order.length - 1; at > 0; at--) {
    const other = randomBelow(random, at + 1);
    [order[at], order[other]] = [order[other], order[at]];
  }
  return order;
}
