import { crc32, deflateRawSync } from 'node:zlib';
import { compress } from 'lzma1';

const FIELDS = { b: ['writeUInt8', 1], h: ['writeUInt16LE', 2], i: ['writeUInt32LE', 4], f: ['writeFloatLE', 4] };

/** Little-endian numbers, a letter of `layout` each: byte, half word, int or float. Values not given are 0. */
export function pack(layout, ...values) {
  const numbers = values.flat(2);
  const parts = [...layout.replaceAll(' ', '')].map((letter, index) => {
    const [write, size] = FIELDS[letter];
    const part = Buffer.alloc(size);
    const value = numbers[index] ?? 0;
    part[write](letter === 'f' ? value : (value + 2 ** 32) % 2 ** (size * 8));
    return part;
  });
  return Buffer.concat(parts);
}

/** The five bytes of properties, then the raw stream. */
export function lzmaStream(bytes) {
  const container = compress(new Uint8Array(bytes), 1);
  return Buffer.concat([container.subarray(0, 5), container.subarray(13)]);
}

const METHODS = {
  stored: [0, (bytes) => bytes],
  deflate: [8, deflateRawSync],
  lzma: [14, (bytes) => Buffer.concat([pack('bbh', 9, 20, 5), lzmaStream(bytes)])],
};

/** `files` holds text or bytes by path. */
export function writeZip(files, method = 'stored') {
  const [methodId, shrink] = METHODS[method];
  const bodies = [];
  const directory = [];
  let offset = 0;
  for (const [path, content] of Object.entries(files)) {
    const bytes = Buffer.from(content);
    const packed = shrink(bytes);
    const name = Buffer.from(path);
    const shared = pack('hhhi iii hh', 20, 0, methodId, 0, crc32(bytes), packed.length, bytes.length, name.length, 0);
    directory.push(pack('ih', 0x02014b50, 20), shared, pack('hhhii', 0, 0, 0, 0, offset), name);
    bodies.push(Buffer.concat([pack('i', 0x04034b50), shared, name, packed]));
    offset += bodies.at(-1).length;
  }
  const listing = Buffer.concat(directory);
  const comment = Buffer.from('XZP1 0'.padEnd(32, '\0'));
  const end = pack('ihhhhiih', 0x06054b50, 0, 0, bodies.length, bodies.length, listing.length, offset, comment.length);
  return Buffer.concat([...bodies, listing, end, comment]);
}
