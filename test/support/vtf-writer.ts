import { pack } from './zip-writer.ts';

/**
 * `mips` runs from the largest level; each is the bytes of all its frames and faces, in the file's format.
 * `format` is the number in the header: 0 is RGBA8888, 13 is DXT1.
 */
export function writeVtf({ width, height, mips, format = 0, minor = 2, flags = 0, frames = 1 }) {
  const thumbnail = Buffer.alloc(8, 0x55);
  const resources = minor >= 3 ? pack('ii ii', 0x01, 96, 0x30, 96 + thumbnail.length) : Buffer.alloc(0);
  const fixed = Buffer.concat([
    Buffer.from('VTF\0'),
    pack('iii hh i hh', 7, minor, minor >= 2 ? 80 + resources.length : 64, width, height, flags, frames, 0),
    pack('i fff i f', 0, 0.5, 0.5, 0.5, 0, 1),
    pack('i b i bb', format, mips.length, 13, 4, 4),
    minor >= 2 ? pack('h bbb i ii', 1, 0, 0, 0, resources.length / 8) : pack('b'),
  ]);
  return Buffer.concat([fixed, resources, thumbnail, ...mips.toReversed().map((mip) => Buffer.from(mip))]);
}

/** A square RGBA8888 texture of one colour. */
export function plainVtf([red, green, blue, alpha = 255], size = 4) {
  return writeVtf({
    width: size,
    height: size,
    mips: [Buffer.alloc(size * size * 4, Buffer.of(red, green, blue, alpha))],
  });
}
