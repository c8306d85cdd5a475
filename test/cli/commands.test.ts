import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { roomMap } from '../support/bsp-writer.ts';
import { folderWith, runCli, startCli, startPlay } from '../support/cli.ts';
import { BAD_MAPS, FLAT_WORLD, scriptOf, worldNaming } from '../support/cli-worlds.ts';
import { expectedSource, hasCorpus, sourcePath } from '../support/corpus.ts';

const isWindows = process.platform === 'win32';
const WAIT = scriptOf({ ticks: 1 });

async function expectRefusal(args, says, options) {
  const { status, stdout, stderr } = await runCli(args, options);
  expect(stderr).toMatch(says);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
}

describe('bad input ends in status 2 and a message', () => {
  test.each([
    ['', /Usage: propyard/],
    ['inspcet a.bsp', /Did you mean inspect/],
    ['inspect absent.bsp --json', /absent\.bsp: There is no such file/],
    ['inspect folder', /folder: This is a folder/],
    ['inspect mapless.yaml', /mapless\.yaml:1:\d+: .*There is no file "gone\.bsp"/],
    ['sim flat.yaml --save flat.yaml', /flat\.yaml: This is not a save/],
    ['sim flat.yaml --save folder', /folder: This is a folder/],
    ['sim flat.yaml --save absent/a.json', /a\.json: It cannot be written/],
    ['sim yrad --script wait.yaml', /Did you mean "yard"/],
    ['sim flat.yaml --script typo.yaml --json', /typo\.yaml:4:\d+.*Did you mean "noclip"/],
    ['play --port 70000', /0 to 65535/],
    ['play --fov wide', /10 to 170/],
    ['play --mount absent', /absent: There is no such file/],
    ['play --mount wait.yaml', /Only a folder/],
    ['shot --out a.png --size 0x10', /1280x720/],
    ['shot --out absent/a.png', /a\.png: It cannot be written/],
    ['shot --out flat.yaml', /end in \.png/],
  ])('propyard %s', async (line, says) => {
    const typo = 'version: 1\nsteps:\n  - { ticks: 1 }\n  - { run: noclp }\n';
    const cwd = folderWith({
      'wait.yaml': WAIT,
      'flat.yaml': FLAT_WORLD,
      'typo.yaml': typo,
      'mapless.yaml': worldNaming('gone.bsp'),
      'folder/a': '',
    });
    await expectRefusal(line.split(' ').filter(Boolean), says, { cwd });
  });

  test.each(BAD_MAPS)('inspect on a map that is $says', async ({ name, bytes, says }) => {
    await expectRefusal(['inspect', name, '--json'], says, { cwd: folderWith({ [name]: bytes }) });
  });

  test.each(['play --no-open', 'sim --script wait.yaml', 'shot --out a.png'])('%s on a GoldSrc map', async (line) => {
    const { name, bytes, says } = BAD_MAPS[2];
    await expectRefusal([...line.split(' '), name], says, { cwd: folderWith({ [name]: bytes, 'wait.yaml': WAIT }) });
  });

  test('a Chromium setting that names nothing', async () => {
    const options = { cwd: folderWith({ 'flat.yaml': FLAT_WORLD }), env: { PROPYARD_CHROMIUM: 'absent-browser' } };
    await expectRefusal(['shot', 'flat.yaml', '--out', 'a.png'], /PROPYARD_CHROMIUM.*absent-browser/, options);
  });

  test('a file name cannot steer the terminal', async () => {
    await expectRefusal(['inspect', '\x1b[2J.bsp'], /^error: \ufffd\[2J\.bsp/);
  });
});

test('--help is a success, on standard output', async () => {
  expect(await runCli(['--help'])).toEqual({ status: 0, stdout: expect.stringContaining('inspect'), stderr: '' });
});

describe('inspect', () => {
  test('prints the same facts as JSON and as text', async () => {
    const cwd = folderWith({ 'My Room é.BSP': roomMap() });
    const facts = JSON.parse((await runCli(['inspect', 'My Room é.BSP', '--json'], { cwd })).stdout);
    expect(facts.brushes).toBeGreaterThan(0);
    const { stdout } = await runCli(['inspect', 'My Room é.BSP'], { cwd });
    expect(stdout).toMatch(new RegExp(`^brushes +${facts.brushes}$`, 'm'));
  });

  test('takes the name of a built-in world', async () => {
    expect(JSON.parse((await runCli(['inspect', 'yard', '--json'])).stdout)).toMatchObject({ type: 'world' });
  });

  const MAPS = ['maps/hns_floppytown_css.bsp', 'maps/testmap_lzma.bsp', 'maps/2000_csgo.bsp'];
  test.skipIf(!hasCorpus).each(MAPS)('%s', async (path) => {
    const { version, faces, brush_models, static_props, pakfile_entries } = expectedSource.maps[path];
    expect(JSON.parse((await runCli(['inspect', sourcePath(path), '--json'])).stdout)).toMatchObject({
      version,
      faces,
      brushModels: brush_models,
      staticProps: static_props,
      pakfileEntries: pakfile_entries,
    });
  });
});

describe('sim', () => {
  const script = scriptOf({ ticks: 30 }, { run: 'getpos', look: [90, 0] }, { ticks: 60, hold: ['forward'] });
  const args = ['sim', 'flat.yaml', '--script', 'run.yaml'];

  test('prints only JSON, with console answers on standard error', async () => {
    const cwd = folderWith({ 'flat.yaml': FLAT_WORLD, 'run.yaml': script });
    const { status, stdout, stderr } = await runCli([...args, '--json'], { cwd });
    expect([status, stderr]).toEqual([0, expect.stringMatching(/^setpos /)]);
    const { hash, steps } = JSON.parse(stdout);
    expect(steps.map(({ tick }) => tick)).toEqual([30, 31, 91]);
    const near = (...vector) => vector.map((value) => expect.closeTo(value, 1));
    expect(steps[0]).toEqual({
      tick: 30,
      player: { position: near(0, 0, 0), velocity: near(0, 0, 0), grounded: true, health: 100 },
      props: { box: { position: near(0, 0.5, -3), velocity: near(0, 0, 0) } },
    });
    expect(steps[2].player.position[0]).toBeLessThan(-3);
    expect((await runCli(args, { cwd })).stdout).toContain(`hash ${hash}`);
  });

  test('ends quietly when its reader goes away', async () => {
    const { child, ended } = startCli(args, { cwd: folderWith({ 'flat.yaml': FLAT_WORLD, 'run.yaml': WAIT }) });
    child.stdout.destroy();
    expect(await ended).toMatchObject({ status: 0, stderr: '' });
  });
});

describe('play', () => {
  test.skipIf(isWindows).each(['SIGINT', 'SIGTERM'])('prints only its URL, and stops on %s', async (signal) => {
    const { url, child, ended } = await startPlay(['flat.yaml'], { cwd: folderWith({ 'flat.yaml': FLAT_WORLD }) });
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    expect(await (await fetch(url)).text()).toContain('<title>Propyard');
    child.kill(signal);
    expect(await ended).toMatchObject({ status: 0, stdout: `${url}\n` });
  });

  test('gives out what the world names, and no more of its folder', async () => {
    const cwd = folderWith({ 'a.yaml': worldNaming('Maps\\room.bsp'), 'maps/room.bsp': roomMap(), 'notes.txt': 'x' });
    const { url } = await startPlay(['a.yaml'], { cwd });
    expect((await (await fetch(`${url}propyard.json`)).json()).files).toHaveLength(2);
    expect(await (await fetch(`${url}world/1`)).arrayBuffer()).toHaveProperty('byteLength', roomMap().length);
    for (const path of ['notes.txt', 'world/notes.txt', 'world/2', 'mounts/notes.txt']) {
      expect((await fetch(url + path)).status, path).not.toBe(200);
    }
  });

  test("needs a mount for a map outside the world's folder, which sim does not", async () => {
    const cwd = folderWith({ 'w/a.yaml': worldNaming('../maps/room.bsp'), 'maps/room.bsp': roomMap(), 's.yaml': WAIT });
    await expectRefusal(['play', '--no-open', 'w/a.yaml'], /room\.bsp: .*add --mount ".*maps"/, { cwd });
    await startPlay(['w/a.yaml', '--mount', 'maps'], { cwd });
    expect((await runCli(['sim', 'w/a.yaml', '--script', 's.yaml'], { cwd })).status).toBe(0);
  });

  test.skipIf(isWindows)("does not follow a link out of the world's folder", async () => {
    const cwd = folderWith({ 'w/a.yaml': worldNaming('maps/room.bsp'), 'room.bsp': roomMap() });
    mkdirSync(join(cwd, 'w/maps'));
    symlinkSync('../../room.bsp', join(cwd, 'w/maps/room.bsp'));
    await expectRefusal(['play', '--no-open', 'w/a.yaml'], /add --mount/, { cwd });
  });
});
