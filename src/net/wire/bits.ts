import { type ByteReader, type ByteWriter, damaged } from './bytes.ts';

/** A code with this many zeros before it is an escape: the number follows in bytes. */
const LONGEST_RUN = 14;
export const HIGHEST_ORDER = 12;

/** Packs bits into a `ByteWriter`, highest first. End with `finish`. */
export class BitWriter {
  readonly #out: ByteWriter;
  #held = 0;
  #count = 0;

  constructor(out: ByteWriter) {
    this.#out = out;
  }

  /** At most 24 bits. */
  bits(value: number, count: number): void {
    const held = (this.#held << count) | value;
    const total = this.#count + count;
    // All four bytes are stored, which spares a loop whose length cannot be foreseen.
    this.#out.open(4).setInt32(this.#out.length, held << (32 - total));
    this.#out.length += total >> 3;
    this.#count = total & 7;
    this.#held = held & 127;
  }

  /** An exponential Golomb code: short for numbers below 2 to the `order`, and two bits longer for each doubling. */
  golomb(value: number, order: number): void {
    const zeros = value < 1 << 26 ? 31 - Math.clz32((value >>> order) + 1) : LONGEST_RUN;
    if (zeros < LONGEST_RUN) {
      const length = 2 * zeros + 1 + order;
      const code = value + (1 << order);
      if (length > 24) this.bits(code >>> 24, length - 24);
      this.bits(code & 0xffffff, Math.min(length, 24));
      return;
    }
    this.bits(0, LONGEST_RUN);
    let rest = value;
    for (; rest > 127; rest = Math.floor(rest / 128)) this.bits((rest % 128) + 128, 8);
    this.bits(rest, 8);
  }

  /** `golomb` for each of the first `count` values, in one go. Short codes, which nearly all are, cost no call. */
  golombs(values: Float64Array, orders: Uint8Array, count: number): void {
    const out = this.#out;
    let index = 0;
    while (index < count) {
      const view = out.open(4 * count);
      let at = out.length;
      let held = this.#held;
      let total = this.#count;
      for (; index < count && values[index] < 1 << 24; index++) {
        const order = orders[index];
        const code = (values[index] | 0) + (1 << order);
        const length = 63 - 2 * Math.clz32(code) - order;
        if (length > 24) break;
        held = (held << length) | code;
        total += length;
        view.setInt32(at, held << (32 - total));
        at += total >> 3;
        total &= 7;
        held &= 127;
      }
      out.length = at;
      this.#held = held;
      this.#count = total;
      if (index < count) this.golomb(values[index], orders[index++]);
    }
  }

  finish(): void {
    if (this.#count > 0) this.bits(0, 8 - this.#count);
  }
}

export class BitReader {
  readonly #from: ByteReader;
  #held = 0;
  #count = 0;

  constructor(from: ByteReader) {
    this.#from = from;
  }

  /** At most 24 bits. */
  bits(count: number): number {
    while (this.#count < count) {
      this.#held = (this.#held << 8) | this.#from.byte();
      this.#count += 8;
    }
    this.#count -= count;
    return (this.#held >>> this.#count) & ((1 << count) - 1);
  }

  golomb(order: number): number {
    let zeros = 0;
    while (zeros < LONGEST_RUN && this.bits(1) === 0) zeros++;
    if (zeros < LONGEST_RUN) return (((1 << zeros) + this.bits(zeros) - 1) << order) + this.bits(order);
    let value = 0;
    for (let weight = 1; weight < Number.MAX_SAFE_INTEGER; weight *= 128) {
      const byte = this.bits(8);
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
    throw damaged('a number is too large');
  }
}
