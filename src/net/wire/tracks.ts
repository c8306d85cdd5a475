import { type BitReader, type BitWriter, HIGHEST_ORDER } from './bits.ts';

/** Its value, how fast it changed, and how far off the last few guesses were. */
const PER_CHANNEL = 3;
const MOST_CHANNELS = 16;

const _misses = new Float64Array(MOST_CHANNELS);
const _orders = new Uint8Array(MOST_CHANNELS);

/**
 * Lists of whole numbers that change smoothly, such as quantised poses, by slot. Each number is sent as its distance
 * from a straight line through the last two, in a code whose length follows the recent distances. Both ends keep the same.
 */
export class Tracks {
  readonly #channels: number;
  /** The channels from here on do not move in lines. */
  readonly #firstStepped: number;
  /** For each slot: one more than the snapshot that it was last sent in, or 0; then its channels. */
  #cells = new Float64Array(0);
  readonly #stride: number;

  constructor(channels: number, firstStepped = channels) {
    this.#channels = channels;
    this.#firstStepped = firstStepped;
    this.#stride = 1 + channels * PER_CHANNEL;
  }

  write(slot: number, out: BitWriter, values: Float64Array, first: number, snapshot: number): void {
    this.#code(slot, undefined, values, first, snapshot);
    out.golombs(_misses, _orders, this.#channels);
  }

  read(slot: number, from: BitReader, values: Float64Array, snapshot: number): void {
    this.#code(slot, from, values, 0, snapshot);
  }

  /** A view of one slot, to save or to set. */
  numbers(slot: number): Float64Array {
    const start = this.#reach(slot);
    return this.#cells.subarray(start, start + this.#stride);
  }

  clear(slot: number): void {
    this.numbers(slot).fill(0);
  }

  /** It has come to rest, and will start again from here. */
  rest(slot: number, values: Float64Array, first: number, snapshot: number): void {
    const numbers = this.numbers(slot).fill(0);
    numbers[0] = snapshot + 1;
    for (let channel = 0; channel < this.#channels; channel++)
      numbers[1 + channel * PER_CHANNEL] = values[first + channel];
  }

  #reach(slot: number): number {
    const start = slot * this.#stride;
    if (start >= this.#cells.length) {
      const old = this.#cells;
      this.#cells = new Float64Array((slot + 1 + (slot >> 1)) * this.#stride);
      this.#cells.set(old);
    }
    return start;
  }

  /** Both ways in one, so that the two ends cannot guess differently. With no reader, it fills `_misses` and `_orders`. */
  #code(slot: number, from: BitReader | undefined, values: Float64Array, first: number, snapshot: number): void {
    const start = this.#reach(slot);
    const cells = this.#cells;
    const channels = this.#channels;
    const firstStepped = this.#firstStepped;
    const isNew = cells[start] === 0;
    const age = snapshot + 1 - cells[start];
    // A guess further ahead is further off.
    const spread = age < 8 ? age * age : 64;
    const perAge = 1 / age;
    const perSpread = 1 / spread;
    for (let channel = 0, at = start + 1; channel < channels; channel++, at += PER_CHANNEL) {
      const guess = Math.floor(cells[at] + cells[at + 1] * age + 0.5);
      const usual = cells[at + 2];
      const expected = usual * spread;
      const order = expected < 1 << HIGHEST_ORDER ? 31 - Math.clz32(expected | 1) : HIGHEST_ORDER;
      let miss: number;
      if (from) {
        miss = from.golomb(order);
        values[channel] = guess + (miss % 2 === 1 ? -(miss + 1) / 2 : miss / 2);
      } else {
        // The same as the reader's way, with no branch on the sign to mispredict.
        miss = Math.abs(2 * (values[first + channel] - guess) + 0.5) - 0.5;
        _misses[channel] = miss;
        _orders[channel] = order;
      }
      const value = values[first + channel];
      if (!isNew) {
        if (channel < firstStepped) cells[at + 1] = (value - cells[at]) * perAge;
        // One bounce must not make the next codes long.
        cells[at + 2] = usual + (Math.min(miss * perSpread, 4 * usual + 8) - usual) * 0.4;
      }
      cells[at] = value;
    }
    cells[start] = snapshot + 1;
  }
}
