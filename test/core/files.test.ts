import { expect, test } from 'vitest';
import { readAll } from '../../src/core/files.ts';
import { memoryFiles, stackFiles } from '../../src/engine/index.ts';

const textOf = async (source) => new TextDecoder().decode(await readAll(await source));

test.each(['materials/café/wall.vmt', 'MATERIALS\\Café\\\\Wall.VMT', ' ./materials/x/../cafe\u0301/wall.vmt '])(
  '%j finds the same file',
  async (path) => {
    expect(await textOf(memoryFiles({ 'Materials/Café/Wall.vmt': new Blob(['found']) }).open(path))).toBe('found');
  },
);

test('the first file system that has a path wins, and listings merge', async () => {
  const files = stackFiles([
    memoryFiles({ 'a/x': 'first' }),
    memoryFiles({ 'A/X': 'second', 'a/y': 'only', 'ab/z': '' }),
  ]);
  expect([await textOf(files.open('a/x')), await textOf(files.open('a/y'))]).toEqual(['first', 'only']);
  expect(await files.open('a/z')).toBeUndefined();
  expect(await files.list('A')).toEqual(['a/x', 'a/y']);
});
