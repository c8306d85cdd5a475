import { chmodSync, existsSync, readdirSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readAll } from '../../src/core/files.ts';
import { fileSource } from '../../src/server/disk.ts';
import { folderFiles } from '../../src/server/folder-files.ts';
import { nearbyFiles } from '../../src/server/nearby-files.ts';
import { folderWith } from '../support/cli.ts';

const isWindows = process.platform === 'win32';

async function textOf(files, path) {
  const source = await files.open(path);
  return source && new TextDecoder().decode(await readAll(source));
}

describe('a mounted folder', () => {
  test('ignores letter case, slashes and how accents are composed', async () => {
    const files = await folderFiles(folderWith({ 'Materials/Brick/WALL.vmt': 'wall', 'cafe\u0301 1.txt': 'café' }));
    for (const path of ['materials/brick/wall.vmt', 'MATERIALS\\Brick\\wall.VMT', '/materials//x/../brick/wall.vmt ']) {
      expect(await textOf(files, path), path).toBe('wall');
    }
    expect(await textOf(files, 'CAF\u00c9 1.txt')).toBe('café');
    for (const path of ['materials', '', 'materials/brick/wall.vmt/x', 'a\0b']) {
      expect(await files.open(path), path).toBeUndefined();
    }
  });

  test('merges folders that differ only in case', async () => {
    const files = await folderFiles(folderWith({ 'Maps/a.txt': 'a', 'maps/B.txt': 'b', 'maps/deep/c.txt': '', d: '' }));
    expect([await textOf(files, 'maps/a.txt'), await textOf(files, 'maps/b.txt')]).toEqual(['a', 'b']);
    expect((await files.list('MAPS/')).sort()).toEqual(['maps/a.txt', 'maps/b.txt', 'maps/deep/c.txt']);
    expect(await files.list('')).toHaveLength(4);
    expect(await files.list('nowhere')).toEqual([]);
  });

  test('sees a file that is added after a miss', async () => {
    const folder = folderWith();
    utimesSync(folder, 0, 0);
    const files = await folderFiles(folder);
    expect(await files.open('late.txt')).toBeUndefined();
    writeFileSync(join(folder, 'Late.txt'), 'here');
    expect(await textOf(files, 'late.txt')).toBe('here');
  });

  test('has nothing above it, and no dot files', async () => {
    const folder = folderWith({ 'outside.txt': '', 'game/.env': '', 'game/.git/config': '', 'game/a.txt': '' });
    const files = await folderFiles(join(folder, 'game'));
    for (const path of ['../outside.txt', '..\\outside.txt', join(folder, 'outside.txt'), '.env', '.git/config']) {
      expect(await files.open(path), path).toBeUndefined();
    }
    expect(await files.list('')).toEqual(['a.txt']);
    expect(await files.list('..')).toEqual([]);
  });

  test.skipIf(isWindows)('follows only links that stay inside it', async () => {
    const folder = folderWith({ 'game2/outside.txt': '', 'game/real/a.txt': 'a', 'game/.env': '' });
    const links = {
      'file.txt': '../game2/outside.txt',
      out: '../game2',
      env: '.env',
      alias: 'real',
      'real/loop': '..',
      broken: 'nothing',
    };
    for (const [link, target] of Object.entries(links)) symlinkSync(target, join(folder, 'game', link));
    symlinkSync('game', join(folder, 'linked-game'));

    const files = await folderFiles(join(folder, 'linked-game'));
    for (const path of ['file.txt', 'out/outside.txt', 'env', 'broken']) {
      expect(await files.open(path), path).toBeUndefined();
    }
    expect(await textOf(files, 'alias/a.txt')).toBe('a');
    expect((await files.list('')).sort()).toEqual(['alias/a.txt', 'real/a.txt']);
  });
});

describe('a file on disk', () => {
  test('gives slices, short only at its end', async () => {
    const source = await fileSource(join(folderWith({ a: Uint8Array.of(0, 1, 2, 3, 4) }), 'a'));
    expect(source.size).toBe(5);
    expect([...(await source.read(1, 2))]).toEqual([1, 2]);
    expect([...(await source.read(3, 2 ** 40))]).toEqual([3, 4]);
    expect(await source.read(9, 1)).toHaveLength(0);
  });

  test.skipIf(!existsSync('/proc/self/fd'))('is not left open', async () => {
    const files = await folderFiles(folderWith({ a: 'text' }));
    const before = readdirSync('/proc/self/fd').length;
    await Promise.all(Array.from({ length: 200 }, () => textOf(files, 'a')));
    expect(readdirSync('/proc/self/fd').length).toBeLessThan(before + 10);
  });

  test.skipIf(isWindows || process.getuid() === 0)('says when it may not be read', async () => {
    const file = join(folderWith({ a: '' }), 'a');
    chmodSync(file, 0);
    await expect(fileSource(file)).rejects.toThrow(`${file}: Permission was denied.`);
  });
});

test('paths in a world file may climb, be absolute, and be spelt as on Windows', async () => {
  const folder = folderWith({ 'worlds/a.yaml': '', 'Maps/Town.bsp': 'town' });
  const files = nearbyFiles(join(folder, 'worlds'));
  for (const path of ['../Maps/Town.bsp', '..\\maps\\TOWN.BSP', join(folder, 'maps', 'town.bsp')]) {
    expect(await textOf(files, path), path).toBe('town');
  }
  expect(await files.open('../maps')).toBeUndefined();
  expect(await files.open('town.bsp')).toBeUndefined();
});
