import { type BitReader, type BitWriter, HIGHEST_ORDER } from './bits.ts';

/** Its value, how fast it changed, and how far off the last few guesses were. */
const PER_CHANNEL = 3;
const LARGEST_SMALL = 0x3fffffff;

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
    this.#code(slot, out, undefined, values, first, snapshot);
  }

  read(slot: number, from: BitReader, values: Float64Array, snapshot: number): void {
    this.#code(slot, undefined, from, values, 0, snapshot);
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

  /** Both ways in one, so that the two ends cannot guess differently. */
  #code(
    slot: number,
    out: BitWriter | undefined,
    from: BitReader | undefined,
    values: Float64Array,
    first: number,
    snapshot: number,
  ): void {
    const start = this.#reach(slot);
    const cells = this.#cells;
    const isNew = cells[start] === 0;
    const age = snapshot + 1 - cells[start];
    // A guess further ahead is further off.
    const spread = age < 8 ? age * age : 64;
    const perAge = 1 / age;
    const perSpread = 1 / spread;
    for (let channel = 0, at = start + 1; channel < this.#channels; channel++, at += PER_CHANNEL) {
      const guess = Math.floor(cells[at] + cells[at + 1] * age + 0.5);
      const usual = cells[at + 2];
      const order = Math.min(31 - Math.clz32(Math.min(usual * spread, LARGEST_SMALL) | 1), HIGHEST_ORDER);
      let miss: number;
      if (out) {
        const off = values[first + channel] - guess;
        if (Math.abs(off) < LARGEST_SMALL / 2) {
          // In whole bits: there is no branch on the sign to mispredict, and no number is put on the heap for the call.
          const small = (off << 1) ^ (off >> 31);
          out.golomb(small, order);
          miss = small;
        } else {
          miss = off < 0 ? -2 * off - 1 : 2 * off;
          out.golomb(miss, order);
        }
      } else {
        miss = from!.golomb(order);
        values[channel] = guess + (miss % 2 === 1 ? -(miss + 1) / 2 : miss / 2);
      }
      const value = values[first + channel];
      if (!isNew) {
        if (channel < this.#firstStepped) cells[at + 1] = (value - cells[at]) * perAge;
        // One bounce must not make the next codes long.
        cells[at + 2] = usual + (Math.min(miss * perSpread, 4 * usual + 8) - usual) * 0.4;
      }
      cells[at] = value;
    }
    cells[start] = snapshot + 1;
  }
}
