import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chooseDropped } from '../../src/app/loading/dropped-files.ts';
import { readAll } from '../../src/core/files.ts';
import { mountPath, openLocalWorld } from '../../src/server/index.ts';
import { roomMap } from '../support/bsp-writer.ts';
import { folderWith } from '../support/cli.ts';
import { worldNaming } from '../support/cli-worlds.ts';
import { writeVpk } from '../support/vpk-writer.ts';

const SET = writeVpk({ 'a/one.txt': 'packed one', 'a/two.txt': 'packed two' }, { name: 'Pak', parts: 2 });

const textOf = async (files, path) => new TextDecoder().decode(await readAll(await files.open(path)));

test.each(['Pak_dir.vpk', 'Pak_001.vpk', 'pak.VPK'])('%s mounts the whole set', async (name) => {
  const files = await mountPath(join(folderWith(SET), name));
  expect([await textOf(files, 'A/one.txt'), await textOf(files, 'a/two.txt')]).toEqual(['packed one', 'packed two']);
});

test('a folder brings its VPK sets, behind its loose files', async () => {
  const files = await mountPath(folderWith({ ...SET, 'a/one.txt': 'loose one' }));
  expect([await textOf(files, 'a/one.txt'), await textOf(files, 'a/two.txt')]).toEqual(['loose one', 'packed two']);
});

test('a broken VPK is named', async () => {
  const folder = folderWith({ 'broken_dir.vpk': 'not an archive at all, though long enough' });
  await expect(mountPath(folder)).rejects.toThrow(/broken_dir\.vpk: /);
});

test('a world finds its map in a mounted VPK', async () => {
  const folder = folderWith({ 'a.yaml': worldNaming('maps/room.bsp'), ...writeVpk({ 'maps/room.bsp': roomMap() }) });
  await expect(openLocalWorld(join(folder, 'a.yaml'))).rejects.toThrow(/a\.yaml:1:\d+.*maps\/room\.bsp/);
  const world = await openLocalWorld(join(folder, 'a.yaml'), { mounts: [join(folder, 'pak01.vpk')] });
  expect(world.layers.map(({ kind }) => kind)).toEqual(['source']);
});

test('dropped VPKs mount once, ahead of earlier mounts, and alone they keep the world', async () => {
  const dropped = Object.entries(SET).map(([name, bytes]) => new File([bytes], name));
  const earlier = await mountPath(folderWith());
  const { world, mounts } = await chooseDropped({ files: dropped }, { world: 'town.bsp', mounts: [earlier] });
  expect([world, mounts.length, mounts[1]]).toEqual(['town.bsp', 2, earlier]);
  expect(await textOf(mounts[0], 'a/two.txt')).toBe('packed two');
  expect((await chooseDropped({ files: [...dropped, new File([], 'new.bsp')] }, { world: 'town.bsp' })).world).toBe(
    'new.bsp',
  );
});
