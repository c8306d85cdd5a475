import { type BitReader, type BitWriter, HIGHEST_ORDER } from './bits.ts';
import { unzigzag, zigzag } from './bytes.ts';

/** Its value, how fast it changed, and how far off the last few guesses were. */
const PER_CHANNEL = 3;

/**
 * Whole numbers that change smoothly, such as a quantised pose. Each is sent as its distance from a straight line
 * through the last two, in a code whose length follows the recent distances. Both ends keep the same track.
 */
export class Track {
  /** The number of the snapshot that it was last sent in. */
  sentAt = 0;
  readonly #cells: Float64Array;
  readonly #channels: number;
  /** The channels from here on do not move in lines. */
  readonly #firstStepped: number;
  #isNew = true;

  constructor(channels: number, firstStepped = channels) {
    this.#cells = new Float64Array(channels * PER_CHANNEL);
    this.#channels = channels;
    this.#firstStepped = firstStepped;
  }

  write(out: BitWriter, values: Float64Array, snapshot: number): void {
    const cells = this.#cells;
    const age = snapshot - this.sentAt;
    const spread = spreadOf(age);
    for (let channel = 0, at = 0; channel < this.#channels; channel++, at += PER_CHANNEL) {
      const miss = zigzag(values[channel] - Math.round(cells[at] + cells[at + 1] * age));
      out.golomb(miss, orderOf(cells[at + 2] * spread));
      this.#note(channel, values[channel], miss / spread, age);
    }
    this.#end(snapshot);
  }

  read(from: BitReader, values: Float64Array, snapshot: number): void {
    const cells = this.#cells;
    const age = snapshot - this.sentAt;
    const spread = spreadOf(age);
    for (let channel = 0, at = 0; channel < this.#channels; channel++, at += PER_CHANNEL) {
      const miss = from.golomb(orderOf(cells[at + 2] * spread));
      values[channel] = Math.round(cells[at] + cells[at + 1] * age) + unzigzag(miss);
      this.#note(channel, values[channel], miss / spread, age);
    }
    this.#end(snapshot);
  }

  /** It has come to rest, and will start again from here. */
  rest(values: Float64Array, snapshot: number): void {
    this.#cells.fill(0);
    for (let channel = 0; channel < this.#channels; channel++) this.#cells[channel * PER_CHANNEL] = values[channel];
    this.#end(snapshot);
  }

  #note(channel: number, value: number, miss: number, age: number): void {
    const cells = this.#cells;
    const at = channel * PER_CHANNEL;
    if (!this.#isNew) {
      if (channel < this.#firstStepped) cells[at + 1] = (value - cells[at]) / age;
      // One bounce must not make the next codes long.
      cells[at + 2] += (Math.min(miss, 4 * cells[at + 2] + 8) - cells[at + 2]) * 0.4;
    }
    cells[at] = value;
  }

  #end(snapshot: number): void {
    this.sentAt = snapshot;
    this.#isNew = false;
  }
}

/** A guess further ahead is further off. */
function spreadOf(age: number): number {
  return age < 8 ? age * age : 64;
}

function orderOf(usualMiss: number): number {
  return usualMiss < 4096 ? 31 - Math.clz32(usualMiss | 1) : HIGHEST_ORDER;
}
