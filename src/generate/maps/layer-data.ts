import { Gunzip, Unzlib } from 'fflate';
import { Decompress as Unzstd } from 'fzstd';
import { InputError } from '../../core/errors.ts';
import { unpackWithin } from '../../core/inflate.ts';
import { describeUnknown } from '../../core/suggest.ts';
import { boundedZstd } from './zstd-frame.ts';

const UNPACKERS = new Map(Object.entries({ zlib: Unzlib, gzip: Gunzip, zstd: Unzstd }));

function unpack(packed: Uint8Array, compression: string, size: number): Uint8Array {
  const Unpacker = UNPACKERS.get(compression);
  if (!Unpacker) throw new InputError(describeUnknown('compression', compression, [...UNPACKERS.keys()]));
  const frame = Unpacker === Unzstd ? boundedZstd(packed, size) : packed;
  const bytes = frame && unpackWithin(Unpacker, frame, size);
  if (!bytes) throw new InputError(`Its ${compression} data is damaged.`);
  if (bytes.length > size) throw new InputError(`It holds more than its ${size / 4} tiles.`);
  return bytes;
}

function numbersOf(data: unknown, encoding: string, compression: string, count: number): ArrayLike<unknown> {
  if (Array.isArray(data)) return data;
  if (typeof data !== 'string') throw new InputError('It has no tile data.');
  if (encoding === 'csv') return (data.match(/[^\s,]+/g) ?? []).map(Number);
  if (encoding !== 'base64') throw new InputError(describeUnknown('encoding', encoding, ['csv', 'base64']));
  let text: string;
  try {
    text = atob(data);
  } catch {
    throw new InputError('Its base64 text is damaged.');
  }
  const packed = Uint8Array.from(text, (char) => char.charCodeAt(0));
  const bytes = compression ? unpack(packed, compression, count * 4) : packed;
  const view = new DataView(bytes.buffer);
  return Uint32Array.from({ length: bytes.length >> 2 }, (_, at) => view.getUint32(at * 4, true));
}

/** The ids of a layer or chunk of `count` cells. Throws `InputError`, without a place. */
export function decodeIds(
  data: unknown,
  { encoding = 'csv', compression = '' }: { encoding?: string; compression?: string },
  count: number,
): Uint32Array {
  const numbers = numbersOf(data, encoding.trim().toLowerCase(), compression.trim().toLowerCase(), count);
  if (numbers.length !== count) throw new InputError(`It holds ${numbers.length} tiles, but its size needs ${count}.`);
  return Uint32Array.from(numbers, (id, at) => {
    // Some exporters write flipped ids as negative numbers.
    if (typeof id !== 'number' || (id !== id >>> 0 && id !== (id | 0)))
      throw new InputError(`Value ${at + 1} is not a tile's id.`);
    return id;
  });
}
