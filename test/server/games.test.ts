import { join } from 'node:path';
import { compress } from 'lzma1';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { chooseDropped } from '../../src/app/loading/dropped-files.ts';
import { bytesSource, memoryFiles, readAll } from '../../src/core/files.ts';
import { inspectFile } from '../../src/engine/index.ts';
import { readGameInfo } from '../../src/layers/source/formats/gameinfo.ts';
import { mountFolder, openGma } from '../../src/layers/source/index.ts';
import { fileSource, findSteamGames, mountPath, openLocalWorld } from '../../src/server/index.ts';
import { roomMap } from '../support/bsp-writer.ts';
import { folderWith, runCli } from '../support/cli.ts';
import { expectedSource, hasCorpus, sourcePath } from '../support/corpus.ts';
import { writeGma } from '../support/gma-writer.ts';
import { writeVpk } from '../support/vpk-writer.ts';
import { writeZip } from '../support/zip-writer.ts';

afterEach(() => vi.unstubAllEnvs());

async function textOf(files, path) {
  const source = await files.open(path);
  return source && new TextDecoder().decode(await readAll(source));
}
const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, data]) => [`${folder}/${path}`, data]));
const gameInfo = (paths, appId = 240) =>
  `\ufeff"GameInfo"\r\n{\r\n game "A game"\r\n FileSystem { SteamAppId ${appId}\r\n SearchPaths {\r\n${paths.join('\r\n')}\r\n} } }`;

const INSTALL = {
  'CStrike/GameInfo.txt': gameInfo([
    'game+mod cstrike/custom/* // add-ons',
    'Game |gameinfo_path|pak.vpk',
    'game |all_source_engine_paths|HL2\\hl2_textures.vpk',
    'game_lv hl2/low.vpk',
    'mod+game |gameinfo_path|.',
    'game hl2',
    'game absent',
  ]),
  'CStrike/custom/skin/materials/a.vmt': 'custom folder',
  ...within('CStrike/custom', writeVpk({ 'materials/b.vmt': 'custom vpk' }, { name: 'mine' })),
  ...within('CStrike', writeVpk({ 'materials/a.vmt': 'pak', 'materials/c.vmt': 'pak' }, { name: 'pak', parts: 2 })),
  'CStrike/materials/c.vmt': 'loose',
  'CStrike/maps/de_room.bsp': roomMap(),
  'CStrike/addons/one.gma': writeGma({ 'materials/f.vmt': 'add-on' }),
  'CStrike/addons/torn.gma': 'GMAD\x03',
  'hl2/gameinfo.txt': gameInfo(['game hl2']),
  ...within(
    'hl2',
    writeVpk(
      { 'materials/d.vmt': 'base', 'materials/test/wall.vmt': 'UnlitGeneric {}' },
      { name: 'hl2_textures', parts: 1 },
    ),
  ),
  'hl2/materials/e.vmt': 'base loose',
  'hl2/diary.txt': 'private',
};
const contents = (files) => Promise.all([...'abcdef'].map((name) => textOf(files, `materials/${name}.vmt`)));
const ALL = ['custom folder', 'custom vpk', 'pak', 'base', 'base loose', 'add-on'];

describe('a game', () => {
  test.each(['CStrike/GameInfo.txt', 'CStrike', ''])(
    'mounts in the order of its search paths from "%s"',
    async (path) => {
      const warnings = [];
      const files = await mountPath(join(folderWith(INSTALL), path), (text) => warnings.push(text));
      expect(await contents(files)).toEqual(ALL);
      expect(await contents(files.stock)).toEqual(['pak', undefined, 'pak', 'base', undefined, undefined]);
      expect(await files.list('maps')).toEqual(['maps/de_room.bsp']);
      expect(warnings).toEqual([expect.stringMatching(/torn\.gma.*truncated/)]);
    },
  );

  test('gives out nothing but content from the other folders that it names', async () => {
    const files = await mountPath(join(folderWith(INSTALL), 'CStrike'));
    expect(await files.open('diary.txt')).toBeUndefined();
    expect(await files.open('materials/../diary.txt')).toBeUndefined();
    expect(await files.list('')).not.toContain('diary.txt');
  });

  test('mounts in a page too, which says when it needs the folder above', async () => {
    expect(await contents(await mountFolder(memoryFiles(INSTALL)))).toEqual(ALL);
    const inside = Object.entries(INSTALL).flatMap(([path, data]) =>
      path.startsWith('CStrike/') ? [[path.slice(8), data]] : [],
    );
    const warnings = [];
    const folders = [{ name: 'CStrike', files: memoryFiles(Object.fromEntries(inside)) }];
    const { world, mounts } = await chooseDropped({ files: [], folders, onWarning: (text) => warnings.push(text) }, {});
    expect(world).toBe('maps/de_room.bsp');
    expect(await contents(mounts[0])).toEqual(['custom folder', 'custom vpk', 'pak', undefined, undefined, 'add-on']);
    expect(warnings.at(-1)).toMatch(/folder that holds them all/);
  });

  test('has its maps opened by name', async () => {
    expect((await openLocalWorld('de_room', { mounts: [folderWith(INSTALL)] })).name).toBe('de_room');
  });

  test('with no search paths is refused', async () => {
    await expect(mountPath(folderWith({ 'gameinfo.txt': 'GameInfo {}' }))).rejects.toThrow(
      /gameinfo\.txt: .*SearchPaths/,
    );
  });
});

describe('Steam', () => {
  function installSteam() {
    const manifest = (id, name) =>
      `"AppState" { "appid" "${id}" "name" "${name}" "installdir" "${name.replace(':', '')}" }`;
    const library = folderWith({
      'steamapps/appmanifest_240.acf': manifest(240, 'Counter-Strike: Source'),
      'steamapps/appmanifest_7.acf': manifest(7, 'Chess'),
      'steamapps/common/Chess/data/readme.txt': '',
      ...within('steamapps/common/Counter-Strike Source', INSTALL),
    });
    const steam = folderWith({
      'steamapps/libraryfolders.vdf': `"libraryfolders" { "0" { "path" "/gone" } "1" { "path" ${JSON.stringify(library)} } }`,
      'steamapps/sourcemods/mod/gameinfo.txt': gameInfo(['game |gameinfo_path|.', 'game hl2']),
      'room.bsp': roomMap(),
    });
    vi.stubEnv('PROPYARD_STEAM', steam);
    return steam;
  }

  test('games are found in every library, and mounted by id or name', async () => {
    installSteam();
    expect(await findSteamGames()).toMatchObject([{ appId: '240', name: 'Counter-Strike: Source' }]);
    for (const name of ['steam:240', 'Steam:counter-strike source'])
      expect(await contents(await mountPath(name))).toEqual(ALL);
    await expect(mountPath('steam:portal')).rejects.toThrow(/steam:240 \(Counter-Strike: Source\)/);
  });

  test('a mod finds the game that it runs on', async () => {
    expect(await textOf(await mountPath(join(installSteam(), 'steamapps/sourcemods/mod')), 'materials/d.vmt')).toBe(
      'base',
    );
  });

  test('a game that has missing files is offered', async () => {
    const { stderr } = await runCli(['check', join(installSteam(), 'room.bsp')]);
    expect(stderr).toContain('Counter-Strike: Source is installed and has 1 of the missing files: --mount steam:240');
  });
});

describe('an add-on', () => {
  const FILES = { 'Materials\\A.vmt': 'one', 'materials/b.vmt': 'two' };

  test.each([
    ['version 3', writeGma(FILES)],
    ['version 1', writeGma(FILES, { version: 1 })],
    ['LZMA', Buffer.from(compress(new Uint8Array(writeGma(FILES)), 1))],
    [
      'a long list',
      writeGma({ ...Object.fromEntries(Array.from({ length: 4000 }, (_, n) => [`lua/${n}.lua`, 'x'])), ...FILES }),
    ],
  ])('reads as %s', async (_, bytes) => {
    expect((await contents(await openGma(bytesSource('a.gma', bytes)))).slice(0, 3)).toEqual(['one', 'two', undefined]);
  });

  test('cut short anywhere gives a message', async () => {
    const bytes = writeGma(FILES);
    for (let length = 0; length < bytes.length; length++) {
      const reading = openGma(bytesSource('a.gma', bytes.subarray(0, length))).then(contents);
      await expect(reading).rejects.toThrow(/^a\.gma.*(truncated|empty|not a Garry)/);
    }
  });

  test('in a zip is found under any folder, with its map', async () => {
    const zip = writeZip({ 'My Map/cstrike/materials/a.vmt': 'one', 'My Map/Room.bsp': roomMap() }, 'deflate');
    const { world, mounts } = await chooseDropped({ files: [new File([zip], 'Download.ZIP')] }, {});
    expect([world, await textOf(mounts[0], 'materials/a.vmt')]).toEqual(['maps/room.bsp', 'one']);
  });
});

describe.runIf(hasCorpus)('the corpus', () => {
  test('add-ons have the expected files', async () => {
    const { crc32 } = await import('node:zlib');
    const addOns = Object.entries(expectedSource.archives).filter(([, { kind }]) => kind === 'gma');
    expect(addOns).toHaveLength(2);
    for (const [path, { entry, name, entries, exts }] of addOns) {
      expect(await inspectFile(await fileSource(sourcePath(path)))).toMatchObject({ kind: 'gma', name, entries, exts });
      const bytes = await readAll(await (await mountPath(sourcePath(path))).open(entry.path));
      expect(crc32(bytes)).toBe(Number.parseInt(entry.crc32, 16));
    }
  });

  test('gameinfo files give their game paths', async () => {
    const read = async (name) => readGameInfo(await fileSource(sourcePath(`archives/gameinfo_${name}.txt`)));
    expect((await read('ricochet')).searchPaths.map(({ path }) => path)).toEqual(['.', 'hl2mp', 'hl2']);
    const { appId, searchPaths } = await read('momentum');
    expect([appId, searchPaths.length, searchPaths[0].path]).toEqual(['669270', 10, 'momentum/custom/*']);
  });
});
