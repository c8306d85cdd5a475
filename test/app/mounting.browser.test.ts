import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readPng } from '../support/browser.ts';
import { button, playerIn, useApp } from '../support/browser-app.ts';
import { playerClip, roomMap } from '../support/bsp-writer.ts';
import { folderWith, runCli } from '../support/cli.ts';
import { plainVtf } from '../support/vtf-writer.ts';

const openApp = useApp();

test('a picked folder brings its maps and materials, and the page checks one', async () => {
  const { page } = await openApp({ query: '', screen: { width: 640, height: 480 } });
  page.setDefaultTimeout(30_000);
  const game = folderWith({
    'Maps/one.bsp': roomMap(),
    'Maps/two.bsp': roomMap({ brushes: [playerClip([100, -64, 0], [108, 64, 256])] }),
    'materials/test/wall.vmt': 'LightmappedGeneric { $basetexture test/wall }',
    'materials/test/wall.vtf': plainVtf([200, 0, 0]),
  });
  await button(page, 'Worlds').click();
  await page.locator('input[webkitdirectory]').setInputFiles(game);
  await button(page, 'two').click();
  await page.waitForFunction('propyard.simulation.world.name === "two"');
  expect(await page.evaluate('propyard.missing')).toEqual([]);

  await page.waitForFunction('document.pointerLockElement');
  await page.evaluate('document.exitPointerLock()');
  await button(page, 'Check this world').click();
  await page.getByText('Files on this disk only (2)').waitFor();
  await button(page, 'Go').click();
  expect((await playerIn(page)).position.x / 0.0254).toBeGreaterThan(60);
});

test('shot flies along a path, and compares a picture', async () => {
  const cwd = folderWith({
    'room.bsp': roomMap(),
    'tour.yaml': 'version: 1\nfps: 2\nkeys: [{ at: [0, 2, 0], look: [0, -89] }, { look: [0, 89] }]',
  });
  expect(
    (await runCli(['shot', 'room.bsp', '--path', 'tour.yaml', '--out', 'a/b', '--size', '64x48'], { cwd })).status,
  ).toBe(0);
  const frames = readdirSync(join(cwd, 'a/b'));
  expect(frames).toEqual(['frame-00001.png', 'frame-00002.png', 'frame-00003.png']);
  const [floor, wall, sky] = frames.map((name) => readPng(readFileSync(join(cwd, 'a/b', name))).at(32, 24));
  expect([floor[1] > floor[0] * 2, wall[0] > wall[2], sky[2] > sky[0]]).toEqual([true, true, true]);

  writeFileSync(join(cwd, 'down.yaml'), 'version: 1\nsteps: [{ run: noclip; teleport 0 0.374 0, look: [0, -89] }]');
  const { stdout } = await runCli(
    ['shot', 'room.bsp', '--script', 'down.yaml', '--compare', 'a/b/frame-00001.png', '--json'],
    { cwd },
  );
  expect(JSON.parse(stdout).ratio).toBeCloseTo(1, 1);
});
