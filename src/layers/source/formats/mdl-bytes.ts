import { InputError } from '../../../core/errors.ts';
import { type ByteSource, readAll } from '../../../core/files.ts';
import { type Vec3, vec3 } from '../../../core/vec3.ts';
import { signatureOf, textAt, viewOf } from './bytes.ts';
import { GREATEST_COORDINATE } from './lump.ts';

/** docs/source-models.md lists them for users. */
export const MODEL_LIMITS = {
  fileMegabytes: 256,
  /** Of any one kind in a file: meshes, strip groups, sequences, convex pieces. */
  records: 65_536,
  vertices: 2_000_000,
  triangles: 2_000_000,
  includes: 128,
} as const;

const LONGEST_NAME = 260;

/** One of a model's files. They are webs of offsets, so every read is checked. */
export class ModelBytes {
  readonly bytes: Uint8Array;
  readonly view: DataView;
  readonly file: string;
  readonly #tally = new Map<string, number>();

  constructor(bytes: Uint8Array, file: string) {
    this.bytes = bytes;
    this.view = viewOf(bytes);
    this.file = file;
  }

  static async read(source: ByteSource): Promise<ModelBytes> {
    const { fileMegabytes } = MODEL_LIMITS;
    if (source.size > fileMegabytes * 1024 * 1024)
      throw new InputError(`The file is over the limit of ${fileMegabytes} MB for a model.`, { file: source.name });
    return new ModelBytes(await readAll(source), source.name);
  }

  damaged(at: number, problem: string): InputError {
    return new InputError(`${problem} The file is damaged or cut short.`, { file: this.file, place: `byte ${at}` });
  }

  /** Gives back `at` if that many bytes follow it. */
  check(at: number, length: number): number {
    if (at >= 0 && length >= 0 && at + length <= this.bytes.length) return at;
    throw this.damaged(at, `It refers to ${length} bytes here, but has only ${this.bytes.length} in all.`);
  }

  /** Counts over the whole file, since lists may overlap and so hold far more than its size suggests. */
  count(at: number, count: number, what: string, limit: number = MODEL_LIMITS.records): number {
    const total = (this.#tally.get(what) ?? 0) + count;
    if (count < 0) throw this.damaged(at, `It claims ${count} ${what}.`);
    if (total > limit)
      throw new InputError(`It has ${total} ${what}, over the limit of ${limit}.`, {
        file: this.file,
        place: `byte ${at}`,
      });
    this.#tally.set(what, total);
    return count;
  }

  /** Where each record is, of the list whose count is at `at` and whose offset, from `base`, follows that. */
  list(at: number, base: number, recordBytes: number, what: string, limit?: number): number[] {
    return this.records(base + this.i32(at + 4), this.count(at, this.i32(at), what, limit), recordBytes);
  }

  records(first: number, count: number, recordBytes: number): number[] {
    if (count !== 0) this.check(first, count * recordBytes);
    return Array.from({ length: count }, (_, index) => first + index * recordBytes);
  }

  u8(at: number): number {
    return this.bytes[this.check(at, 1)];
  }

  i16(at: number): number {
    return this.view.getInt16(this.check(at, 2), true);
  }

  u16(at: number): number {
    return this.view.getUint16(this.check(at, 2), true);
  }

  i32(at: number): number {
    return this.view.getInt32(this.check(at, 4), true);
  }

  /** Compilers leave stray NaNs in working models, so what is not a usable number is 0. */
  f32(at: number): number {
    const value = this.view.getFloat32(this.check(at, 4), true);
    return Math.abs(value) <= GREATEST_COORDINATE ? value : 0;
  }

  vec(at: number): Vec3 {
    return vec3(this.f32(at), this.f32(at + 4), this.f32(at + 8));
  }

  signature(at: number): string {
    return signatureOf(this.bytes.subarray(at));
  }

  text(at: number): string {
    return textAt(this.bytes.subarray(this.check(at, 0), at + LONGEST_NAME), 0);
  }

  /** The text that the offset at `at` leads to from `base`. */
  name(at: number, base = at): string {
    const offset = this.i32(at);
    return offset === 0 ? '' : this.text(base + offset);
  }
}
