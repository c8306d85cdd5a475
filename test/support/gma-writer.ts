import { pack } from './zip-writer.ts';

/** The bytes of a Garry's Mod add-on that holds `files` (text or bytes, by path). */
export function writeGma(files, { name = 'An add-on', version = 3 } = {}) {
  const bodies = Object.values(files).map((content) => Buffer.from(content));
  const text = (words) => Buffer.from(`${words}\0`);
  return Buffer.concat([
    Buffer.from('GMAD'),
    pack('b ii ii', version),
    ...(version > 1 ? [text('another add-on'), text('')] : []),
    ...[name, '{}', 'An author'].map(text),
    pack('i', 1),
    ...Object.keys(files).flatMap((path, index) => [
      pack('i', index + 1),
      text(path),
      pack('ii i', bodies[index].length),
    ]),
    pack('i', 0),
    ...bodies,
  ]);
}
