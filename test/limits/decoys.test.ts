// A stranger's folder, `theirs`, lies beside files that none of it may reach.
import { existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readAll } from '../../src/core/files.ts';
import { createSimulation, recordGame, saveGame } from '../../src/engine/index.ts';
import { buildSite, mountPath, openLocalWorld, serveWorld } from '../../src/server/index.ts';
import { RoomWorlds } from '../../src/server/rooms/room-worlds.ts';
import { RULES } from '../fuzz/targets/levels.ts';
import { createScene, pngOf } from '../gltf/levels.ts';
import { roomMap } from '../support/bsp-writer.ts';
import { folderWith, runCli } from '../support/cli.ts';
import { FLOOR } from '../support/room.ts';
import { csvLayer, sheetPng, tmx, tsx } from '../support/tiled-writer.ts';

const SECRET = 'hunter2';
const MAP = roomMap();
const scene = createScene();
scene.add('Box', [0, 1, -3], {
  size: [1, 1, 1],
  material: scene.document.createMaterial().setBaseColorTexture(scene.texture(pngOf([9, 8, 7]))),
});
const { json: GLTF, resources } = await scene.writeText();

const DECOYS = {
  'notes.yaml': `version: 1\n${SECRET}: 1\ngenerator: wfc`,
  'notes.json': SECRET,
  'photo.png': sheetPng(16),
  'data.bin': resources[GLTF.buffers[0].uri],
  'room.bsp': MAP,
};
const world = (more) => JSON.stringify({ version: 1, layers: [FLOOR], ...more });
const layer = (options) => world({ layers: [options] });
const tiles = (tileset) => tmx(2, 1, csvLayer('A', [[1, 1]]), tileset);

/** By what names a decoy: the stranger's files, the first of which is opened. `to` spells the way to a decoy. */
const NAMERS = {
  'a weapon': (to) => ({ 'a.yaml': world({ weapons: [to('notes.yaml')] }) }),
  rules: (to) => ({ 'a.yaml': layer({ kind: 'level', rules: to('notes.yaml') }) }),
  'a heat map': (to) => ({
    'a.rules.yaml': JSON.stringify({ ...RULES, paint: { danger: { image: to('photo.png') } } }),
  }),
  'a sample': (to) => ({ 'a.rules.yaml': JSON.stringify({ version: 1, generator: 'wfc', from: to('notes.json') }) }),
  "a shape's texture": (to) => ({
    'a.shape.yaml': JSON.stringify({
      version: 1,
      shape: { sphere: 1, texture: { file: to('photo.png'), amplitude: 1 } },
    }),
  }),
  'a tileset': (to) => ({ 'a.tmx': tiles(`<tileset firstgid="1" source="${to('notes.json')}"/>`) }),
  "a glTF file's data": (to) => ({
    'a.gltf': JSON.stringify({ ...GLTF, buffers: [{ ...GLTF.buffers[0], uri: to('data.bin') }] }),
  }),
  'a lightmap': (to) => ({
    'a.yaml': layer({ kind: 'gltf', scene: 'b.gltf', lightmap: to('photo.png') }),
    'b.gltf': JSON.stringify(GLTF),
    ...resources,
  }),
};

const WAYS = {
  climbing: (name) => `../private/${name}`,
  backslashes: (name) => `..\\PRIVATE\\${name}`,
  'the root': (name, root) => join(root, 'private', name),
  'a hidden folder': (name) => `.hidden/${name}`,
  'percent signs': (name) => `%2e%2e%2fprivate%2f${name}`,
  ...(process.platform !== 'win32' && {
    'a link': (name) => `link-${name}`,
    'a linked folder': (name) => `linked/${name}`,
    'the parent of a link': (name) => `linked/../private/${name}`,
  }),
};

function layOut(namer = () => ({}), way = WAYS.climbing) {
  const inside = (folder) => Object.entries(DECOYS).map(([name, content]) => [`${folder}/${name}`, content]);
  const root = folderWith(Object.fromEntries([...inside('private'), ...inside('theirs/.hidden')]));
  if (process.platform !== 'win32') {
    symlinkSync('../private', join(root, 'theirs/linked'));
    for (const name of Object.keys(DECOYS)) symlinkSync(`../private/${name}`, join(root, `theirs/link-${name}`));
  }
  const files = Object.entries(namer((name) => way(name, root)));
  for (const [name, content] of files) writeFileSync(join(root, 'theirs', name), content);
  return { root, path: join(root, 'theirs', files[0]?.[0] ?? '') };
}

const serve = async (path, options) => (await serveWorld(path, { port: 0, ...options })).close();

/** What each command calls. The first four publish. */
const OPENERS = {
  play: (path) => serve(path),
  serve: async (path) => (await RoomWorlds.open(path, {})).start(),
  build: (path) => buildSite(path, { out: join(path, '../../site') }),
  export: (path) => openLocalWorld(path, { allowOutsideFiles: false }),
  shot: (path) => serve(path, { allowOutsideFiles: true }),
  sim: (path) => openLocalWorld(path),
};

async function expectRefusal(opening, label) {
  const error = await opening.then(
    () => ({ message: 'It was opened.' }),
    (thrown) => thrown,
  );
  expect(error.message, label).toMatch(/--mount|Hidden|no file|another file/);
  expect(error.message, label).not.toContain(SECRET);
}

describe.each(Object.entries(NAMERS))('%s', (name, namer) => {
  test('reaches no private file by any way, in any command', async () => {
    for (const [way, spell] of Object.entries(WAYS)) {
      // These lead nowhere: only glTF decodes addresses, and Tiled's paths are tidied before links are followed.
      if (way === 'the parent of a link' && name === 'a tileset') continue;
      if (way === 'percent signs' && !name.includes('glTF')) continue;
      const { path } = layOut(namer, spell);
      // The others find files as one of these two does.
      for (const command of way === 'climbing' ? Object.keys(OPENERS) : ['export', 'sim'])
        await expectRefusal(OPENERS[command](path), `${command} by ${way}`);
    }
  });

  test('is read once its folder is mounted', async () => {
    const { root, path } = layOut(namer);
    const said = await openLocalWorld(path, { mounts: [join(root, 'private')] }).then(
      () => SECRET,
      ({ message }) => message,
    );
    expect(said).toContain(SECRET);
  });
});

test('a map outside is never published, by a world, a save or a recording; sim and shot use it and say so', async () => {
  const { root, path } = layOut((to) => ({ 'a.yaml': layer({ kind: 'source', map: to('room.bsp') }) }));
  const warnings = [];
  const sim = await createSimulation(await openLocalWorld(path, { onWarning: (text) => warnings.push(text) }));
  expect(warnings).toEqual([expect.stringMatching(/private.room\.bsp is used/)]);
  const [pieces, pathOf] = [[], () => '../private/room.bsp'];
  writeFileSync(join(root, 'theirs/a.save'), await saveGame(sim, { pathOf }));
  await (await recordGame(sim, { pathOf, write: (bytes) => pieces.push(bytes) })).finish();
  writeFileSync(join(root, 'theirs/a.replay'), Buffer.concat(pieces));
  for (const command of ['play', 'serve', 'build', 'export'])
    for (const name of ['a.yaml', 'a.save'])
      await expectRefusal(OPENERS[command](join(root, 'theirs', name)), `${command} ${name}`);
  for (const command of ['play', 'build'])
    await expectRefusal(OPENERS[command](join(root, 'theirs/a.replay')), command);
  expect(existsSync(join(root, 'site/index.html'))).toBe(false);
});

test("an admin's world command stays in the served folder", async () => {
  const { root, path } = layOut(() => ({ 'a.yaml': world(), 'b.yaml': world() }));
  const worlds = await RoomWorlds.open(path, {});
  expect((await worlds.start('b.yaml')).name).toBe('b');
  for (const [way, spell] of Object.entries(WAYS))
    for (const name of ['notes.yaml', 'room.bsp'])
      await expectRefusal(
        worlds
          .start(spell(name, root))
          .catch(({ message }) => Promise.reject(new Error(message.replace('no such', 'no')))),
        way,
      );
});

test("tile art outside the folder is used only for a Tiled file of the user's naming, and is never served", async () => {
  const { path } = layOut((to) => ({
    'a.tmx': tiles(tsx('', 'firstgid="1"').replace('art/sheet.png', to('photo.png'))),
    'w.yaml': layer({ kind: 'level', map: 'a.tmx' }),
  }));
  const lacksArt = async (file, options) => {
    const { layers } = await openLocalWorld(file, options);
    return ((await layers[0].layer.geometry()).missing ?? []).length > 0;
  };
  expect([
    await lacksArt(path),
    await lacksArt(path, { allowOutsideFiles: false }),
    await lacksArt(join(path, '../w.yaml')),
  ]).toEqual([false, true, true]);
});

test("a mod's search path gives only files of games", async () => {
  const root = folderWith({
    'mod/gameinfo.txt': 'GameInfo { FileSystem { SearchPaths { Game |gameinfo_path|../home } } }',
    'home/scripts/backup.sh': SECRET,
    'home/maps/a.bsp': 'VBSP',
  });
  const files = await mountPath(join(root, 'mod'));
  expect([await files.open('scripts/backup.sh'), await files.list('scripts')]).toEqual([undefined, []]);
  expect(await readAll(await files.open('maps/a.bsp'))).toHaveLength(4);
});

test.each([
  ['generate', 'a heat map', '--out', 'out.png'],
  ['mesh', "a shape's texture", '--out', 'out.obj'],
  ['sim', 'a heat map', '--save', 'out.json'],
])('%s writes nothing from a private file', async (command, namer, ...flags) => {
  const { root, path } = layOut(NAMERS[namer]);
  const { status, stderr } = await runCli([command, path, ...flags], { cwd: root });
  expect([status, stderr, existsSync(join(root, flags[1]))]).toEqual([2, expect.stringMatching(/add --mount/), false]);
});
