import { InputError, type InputPlace } from '../../../core/errors.ts';
import type { Job } from '../../../core/jobs.ts';
import { LIMITS, swellingOf } from '../../../core/limits.ts';
import { ownBytes, signatureOf, viewOf } from './bytes.ts';

export function checkUnpackedSize(size: number, where: InputPlace, packedSize = size): void {
  if (size > LIMITS.mapBytes)
    throw new InputError(`This holds more than the limit of ${LIMITS.mapBytes / 1024 / 1024} MB.`, where);
  if (size > swellingOf(packedSize))
    throw new InputError(`This unpacks to more than the limit of ${LIMITS.swelling} times its size.`, where);
}

export interface LzmaStream {
  /** Five bytes of properties, then the raw stream. */
  packed: Uint8Array;
  size: number;
  where: InputPlace;
}

const VALVE_HEADER_BYTES = 17;
const PROPERTY_BYTES = 5;
/** LZMA's best is about 7,000 to 1. Past its input the decoder would go on making bytes up. */
const GREATEST_LZMA_RATIO = 8000;

export function isValveLzma(bytes: Uint8Array): boolean {
  return bytes.length >= VALVE_HEADER_BYTES && signatureOf(bytes) === 'LZMA';
}

export function valveLzmaStream(bytes: Uint8Array, where: InputPlace): LzmaStream {
  const view = viewOf(bytes);
  const end = VALVE_HEADER_BYTES + view.getUint32(8, true);
  if (end > bytes.length) throw new InputError('The LZMA data is cut short.', where);
  return { packed: ownBytes(bytes.subarray(12, end)), size: view.getUint32(4, true), where };
}

export const lzmaJob: Job<LzmaStream, Uint8Array> = {
  name: 'source/lzma',
  async run({ packed, size, where }) {
    checkUnpackedSize(size, where, packed.length);
    if (size === 0) return new Uint8Array(0);
    const damaged = new InputError('The LZMA data is damaged.', where);
    if (packed.length <= PROPERTY_BYTES || size > packed.length * GREATEST_LZMA_RATIO) throw damaged;
    // Every map compiler writes 93 here. The library reads the byte as signed, and hangs if it is negative.
    if (packed[0] > 127) throw damaged;

    // The library reads the .lzma container: properties, a 64-bit size, then the stream.
    const container = new Uint8Array(packed.length + 8);
    const view = viewOf(container);
    container[0] = packed[0];
    // It allocates the whole dictionary, of which no more than the output's size can be in use.
    view.setUint32(1, Math.min(viewOf(packed).getUint32(1, true) || 1, size), true);
    view.setUint32(PROPERTY_BYTES, size, true);
    container.set(packed.subarray(PROPERTY_BYTES), PROPERTY_BYTES + 8);
    const { decompress } = await import('lzma1');
    let bytes: Uint8Array;
    try {
      bytes = decompress(container);
    } catch {
      throw damaged;
    }
    if (bytes.length !== size) throw damaged;
    return bytes;
  },
};

export function isBzip2(bytes: Uint8Array): boolean {
  return /^BZh[1-9]/.test(signatureOf(bytes));
}

export const bzip2Job: Job<{ packed: Uint8Array; file: string }, Uint8Array> = {
  name: 'source/bzip2',
  async run({ packed, file }) {
    const { default: bzip } = await import('@openpgp/seek-bzip');
    let bytes = new Uint8Array(Math.min(packed.length * 4, LIMITS.mapBytes));
    let taken = 0;
    let size = 0;
    const input = {
      eof: () => taken >= packed.length,
      read(buffer: Uint8Array, offset: number, length: number) {
        for (let at = offset; at < offset + length; at++) buffer[at] = input.readByte();
        return length;
      },
      readByte(): number {
        if (taken < packed.length) return packed[taken++];
        throw new InputError('This bzip2 file is cut short. Download or copy it again.', { file });
      },
    };
    const output = {
      writeByte(byte: number) {
        if (size === bytes.length) {
          checkUnpackedSize(size + 1, { file }, packed.length);
          const larger = new Uint8Array(Math.min(size * 2, swellingOf(packed.length), LIMITS.mapBytes));
          larger.set(bytes);
          bytes = larger;
        }
        bytes[size++] = byte;
      },
    };
    try {
      bzip.decode(input, output, true);
    } catch (error) {
      throw error instanceof InputError ? error : new InputError('This bzip2 file is damaged.', { file });
    }
    return bytes.subarray(0, size);
  },
};
