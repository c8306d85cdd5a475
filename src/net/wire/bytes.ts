import { InputError } from '../../core/errors.ts';

const encoder = new TextEncoder();
const decoder = new TextDecoder();
const SLAB_BYTES = 64 * 1024;

const _number = new DataView(new ArrayBuffer(8));
let _slab = new Uint8Array(0);
let _slabUsed = 0;

export function damaged(what: string): InputError {
  return new InputError(`The data is damaged: ${what}.`);
}

/** 0, −1, 1, −2… become 0, 1, 2, 3…, so that small numbers of either sign are short. */
function zigzag(value: number): number {
  return value < 0 ? -2 * value - 1 : 2 * value;
}

function unzigzag(value: number): number {
  return value % 2 === 1 ? -(value + 1) / 2 : value / 2;
}

/** Writes into a buffer that grows, and is reused after `take`. */
export class ByteWriter {
  length = 0;
  #bytes = new Uint8Array(1024);
  #view = new DataView(this.#bytes.buffer);

  byte(value: number): void {
    if (this.length === this.#bytes.length) this.#reserve(1);
    this.#bytes[this.length++] = value;
  }

  /** To write up to `most` bytes straight in, from `length` on. The writer must then move `length`. */
  open(most: number): DataView {
    this.#reserve(most);
    return this.#view;
  }

  /** A whole number from 0 to 2⁵³, seven bits to a byte. */
  count(value: number): void {
    let rest = value;
    for (; rest > 127; rest = Math.floor(rest / 128)) this.byte((rest % 128) + 128);
    this.byte(rest);
  }

  signed(value: number): void {
    this.count(zigzag(value));
  }

  float(value: number): void {
    this.#reserve(4);
    this.#view.setFloat32(this.length, value, true);
    this.length += 4;
  }

  double(value: number): void {
    this.#reserve(8);
    this.#view.setFloat64(this.length, value, true);
    this.length += 8;
  }

  raw(bytes: Uint8Array): void {
    this.#reserve(bytes.length);
    this.#bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  block(bytes: Uint8Array): void {
    this.count(bytes.length);
    this.raw(bytes);
  }

  text(value: string): void {
    this.block(encoder.encode(value));
  }

  /** Moves all that another writer holds to the end of this one. */
  absorb(other: ByteWriter): void {
    this.raw(other.#bytes.subarray(0, other.length));
    other.length = 0;
  }

  take(): Uint8Array {
    const bytes = this.#bytes.slice(0, this.length);
    this.length = 0;
    return bytes;
  }

  /** As `take`, but cut from a buffer that others share, which is cheaper. For what is soon let go of. */
  takeShared(): Uint8Array {
    if (_slabUsed + this.length > _slab.length) [_slab, _slabUsed] = [new Uint8Array(SLAB_BYTES + this.length), 0];
    const start = _slabUsed;
    _slab.set(this.#bytes.subarray(0, this.length), start);
    _slabUsed += this.length;
    this.length = 0;
    return _slab.subarray(start, _slabUsed);
  }

  #reserve(more: number): void {
    if (this.length + more <= this.#bytes.length) return;
    const old = this.#bytes;
    this.#bytes = new Uint8Array(2 * (this.length + more));
    this.#bytes.set(old);
    this.#view = new DataView(this.#bytes.buffer);
  }
}

/** Throws `InputError` rather than read past the end. */
export class ByteReader {
  #at = 0;
  readonly #bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get left(): number {
    return this.#bytes.length - this.#at;
  }

  byte(): number {
    return this.#bytes[this.#pass(1)];
  }

  count(most = Number.MAX_SAFE_INTEGER): number {
    let value = 0;
    for (let weight = 1; ; weight *= 128) {
      const byte = this.byte();
      value += (byte & 127) * weight;
      if (value > most || weight > Number.MAX_SAFE_INTEGER) throw damaged('a number is too large');
      if (byte < 128) return value;
    }
  }

  /** How many items follow, each of a byte or more. */
  length(): number {
    return this.count(this.left);
  }

  signed(): number {
    return unzigzag(this.count());
  }

  float(): number {
    return finite(this.#fetch(4).getFloat32(0, true));
  }

  double(): number {
    return finite(this.#fetch(8).getFloat64(0, true));
  }

  raw(length: number): Uint8Array {
    return this.#bytes.subarray(this.#pass(length), this.#at);
  }

  block(): Uint8Array {
    return this.raw(this.count());
  }

  text(): string {
    return decoder.decode(this.block());
  }

  /** Making a view of each message would cost more than copying its few numbers. */
  #fetch(length: number): DataView {
    const start = this.#pass(length);
    for (let index = 0; index < length; index++) _number.setUint8(index, this.#bytes[start + index]);
    return _number;
  }

  #pass(length: number): number {
    if (length > this.left) throw damaged('it is cut short');
    this.#at += length;
    return this.#at - length;
  }
}

function finite(value: number): number {
  if (!Number.isFinite(value)) throw damaged('a number is not finite');
  return value;
}
