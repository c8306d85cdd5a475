import { read } from 'nbtify';
import { InputError } from '../../../core/errors.ts';
import { checkNbt, MOST_TAGS, notNbt } from './nbt-bounds.ts';
import { MOST_FILE_BYTES } from './voxel-file.ts';

async function gunzip(bytes: Uint8Array): Promise<Uint8Array> {
  let size = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(part, controller) {
      size += part.length;
      if (size > MOST_FILE_BYTES)
        throw new InputError(`It unpacks to more than the limit of ${MOST_FILE_BYTES / 1024 / 1024} MB.`);
      controller.enqueue(part);
    },
  });
  const unpacked = new Blob([bytes as Uint8Array<ArrayBuffer>]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Uint8Array(await new Response(unpacked.pipeThrough(counter)).arrayBuffer());
}

/** A tag with its path from the root, so that one of the wrong kind can be named. */
export class Tag {
  readonly value: unknown;
  readonly #path: string;

  constructor(value: unknown, path = '') {
    this.value = value;
    this.#path = path;
  }

  get isThere(): boolean {
    return this.value !== undefined;
  }

  get isCompound(): boolean {
    return Object.prototype.toString.call(this.value) === '[object Object]';
  }

  get(key: string): Tag {
    const has = this.isCompound && Object.hasOwn(this.value as object, key);
    return new Tag(
      has ? (this.value as Record<string, unknown>)[key] : undefined,
      this.#path ? `${this.#path}.${key}` : key,
    );
  }

  /** Of a compound. None if it is absent. */
  entries(): [string, Tag][] {
    if (this.isThere && !this.isCompound) throw this.wrong('should be a compound');
    return Object.keys(this.value ?? {}).map((key) => [key, this.get(key)]);
  }

  list(): Tag[] {
    if (!Array.isArray(this.value) && !(this.value instanceof Int32Array)) throw this.wrong('should be a list');
    if (this.value.length > MOST_TAGS) throw this.wrong(`has more than the limit of ${MOST_TAGS} items`);
    return Array.from(this.value, (item, index) => new Tag(item, `${this.#path}[${index}]`));
  }

  int(): number {
    const number =
      this.value instanceof Number || typeof this.value === 'number' || typeof this.value === 'bigint'
        ? Number(this.value)
        : Number.NaN;
    if (!Number.isInteger(number)) throw this.wrong('should be a whole number');
    return number;
  }

  text(): string {
    if (typeof this.value !== 'string') throw this.wrong('should be text');
    return this.value;
  }

  /** Text or a number, as a block's property may be. */
  word(): string {
    return typeof this.value === 'string' ? this.value : String(this.int());
  }

  /** The bytes of an array, as the machine keeps them. */
  bytes(): Uint8Array {
    if (!ArrayBuffer.isView(this.value)) throw this.wrong('should be an array');
    return new Uint8Array(this.value.buffer, this.value.byteOffset, this.value.byteLength);
  }

  wrong(problem: string): InputError {
    return new InputError(`${this.#path} ${this.isThere ? problem : 'is missing'}.`);
  }
}

/** Java Edition's NBT, gzipped or not. */
export async function readNbt(bytes: Uint8Array): Promise<Tag> {
  if (bytes.length === 0) throw new InputError('This file is empty.');
  try {
    const plain = bytes[0] === 0x1f && bytes[1] === 0x8b ? await gunzip(bytes) : bytes;
    checkNbt(plain);
    return new Tag(
      (await read(plain, { endian: 'big', compression: null, rootName: true, bedrockLevel: false, strict: false }))
        .data,
    );
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw notNbt();
  }
}
