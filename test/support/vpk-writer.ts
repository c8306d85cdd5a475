import { posix } from 'node:path';
import { crc32 } from 'node:zlib';
import { pack } from './zip-writer.ts';

/**
 * Gives the archive's files by name: `<name>.vpk`, or with `parts`, `<name>_dir.vpk` and that many numbered ones.
 * The first `preload` bytes of each file go in the tree.
 */
export function writeVpk(files, { name = 'pak01', version = 2, parts = 0, preload = 0 } = {}) {
  const bodies = Array.from({ length: Math.max(parts, 1) }, () => Buffer.alloc(0));
  const groups = {};
  for (const [index, [path, content]] of Object.entries(files).entries()) {
    const bytes = Buffer.from(content);
    const [head, rest] = [bytes.subarray(0, preload), bytes.subarray(preload)];
    const part = index % bodies.length;
    const entry = pack(
      'ihhiih',
      crc32(bytes),
      head.length,
      parts ? part : 0x7fff,
      bodies[part].length,
      rest.length,
      0xffff,
    );
    bodies[part] = Buffer.concat([bodies[part], rest]);
    const { dir, name: stem, ext } = posix.parse(path);
    groups[ext.slice(1)] ??= {};
    groups[ext.slice(1)][dir] ??= {};
    groups[ext.slice(1)][dir][stem] = Buffer.concat([entry, head]);
  }
  const list = (group) =>
    Buffer.isBuffer(group)
      ? group
      : Buffer.concat([
          ...Object.entries(group).flatMap(([key, inner]) => [Buffer.from(`${key || ' '}\0`), list(inner)]),
          Buffer.of(0),
        ]);
  const tree = list(groups);
  const header = pack(
    version === 1 ? 'iii' : 'iii iiii',
    0x55aa1234,
    version,
    tree.length,
    parts ? 0 : bodies[0].length,
  );
  if (parts === 0) return { [`${name}.vpk`]: Buffer.concat([header, tree, bodies[0]]) };
  return Object.fromEntries([
    [`${name}_dir.vpk`, Buffer.concat([header, tree])],
    ...bodies.map((body, part) => [`${name}_${String(part).padStart(3, '0')}.vpk`, body]),
  ]);
}
