import { type BitReader, type BitWriter, HIGHEST_ORDER } from './bits.ts';

/** Its value, how fast it changed, and how far off the last few guesses were. */
const PER_CHANNEL = 3;

/**
 * Whole numbers that change smoothly, such as a quantised pose. Each is sent as its distance from a straight line
 * through the last two, in a code whose length follows the recent distances. Both ends keep the same track.
 */
export class Track {
  /** A plain list, since a typed one of this size lies apart from its owner and costs a cache miss more. */
  readonly #cells: number[];
  /** The channels from here on do not move in lines. */
  readonly #firstStepped: number;
  /** The number of the snapshot that it was last sent in, or −1. */
  #sentAt = -1;

  constructor(channels: number, firstStepped = channels) {
    this.#cells = Array.from({ length: channels * PER_CHANNEL }, () => 0.5).fill(0);
    this.#firstStepped = firstStepped;
  }

  write(out: BitWriter, values: number[], snapshot: number): void {
    this.#code(out, undefined, values, snapshot);
  }

  read(from: BitReader, values: number[], snapshot: number): void {
    this.#code(undefined, from, values, snapshot);
  }

  /** It has come to rest, and will start again from here. */
  rest(values: readonly number[], snapshot: number): void {
    this.#cells.fill(0);
    for (let channel = 0; channel < values.length; channel++) this.#cells[channel * PER_CHANNEL] = values[channel];
    this.#sentAt = snapshot;
  }

  save(): number[] {
    return [...this.#cells, this.#sentAt];
  }

  load(numbers: readonly number[]): this {
    for (let at = 0; at < this.#cells.length; at++) this.#cells[at] = numbers[at];
    this.#sentAt = numbers[this.#cells.length];
    return this;
  }

  /** Both ways in one, so that the two ends cannot guess differently. */
  #code(out: BitWriter | undefined, from: BitReader | undefined, values: number[], snapshot: number): void {
    const cells = this.#cells;
    const isNew = this.#sentAt < 0;
    const age = snapshot - this.#sentAt;
    // A guess further ahead is further off.
    const spread = age < 8 ? age * age : 64;
    const [perAge, perSpread] = [1 / age, 1 / spread];
    for (let channel = 0, at = 0; at < cells.length; channel++, at += PER_CHANNEL) {
      const guess = Math.floor(cells[at] + cells[at + 1] * age + 0.5);
      const usual = cells[at + 2];
      const order = usual * spread < 4096 ? 31 - Math.clz32((usual * spread) | 1) : HIGHEST_ORDER;
      let miss: number;
      if (out) {
        const off = values[channel] - guess;
        miss = off < 0 ? -2 * off - 1 : 2 * off;
        out.golomb(miss, order);
      } else {
        miss = from!.golomb(order);
        values[channel] = guess + (miss % 2 === 1 ? -(miss + 1) / 2 : miss / 2);
      }
      if (!isNew) {
        if (channel < this.#firstStepped) cells[at + 1] = (values[channel] - cells[at]) * perAge;
        // One bounce must not make the next codes long.
        cells[at + 2] = usual + (Math.min(miss * perSpread, 4 * usual + 8) - usual) * 0.4;
      }
      cells[at] = values[channel];
    }
    this.#sentAt = snapshot;
  }
}
