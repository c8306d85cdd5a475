import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium, newPage } from '../support/browser.ts';
import { folderWith, runCli, startPlay } from '../support/cli.ts';
import { freePort, startServe } from '../support/serving.ts';
import { FLOOR, GAME_FILES, gameOf, hostFiles } from './fixtures.ts';

let browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

const goalIn = (page) => page.evaluate('propyard.simulation.hud(propyard.player).goal');

test('play follows its files, keeps the player in place, and shows mistakes', async () => {
  const world = (props) => JSON.stringify({ version: 1, layers: [FLOOR], props });
  const cwd = folderWith({ ...GAME_FILES, 'my.world.yaml': world([]) });
  const { url } = await startPlay(['my.world.yaml', '--game', 'game.ts'], { cwd });
  const { page, problems } = await newPage(browser);
  await page.goto(`${url}?manual`);
  await page.evaluate('propyard.ready');
  await page.evaluate(
    (text) => propyard.runScript(text),
    'version: 1\nsteps: [{ run: teleport 3 0 4, look: [90, 0] }]',
  );
  const write = (name, text) => writeFileSync(join(cwd, name), text);

  write('my.world.yaml', world([{ at: [0, 1, 0], modle: 'ball' }]));
  await page
    .getByText(/my\.world\.yaml:1:\d+: .*Did you mean "model"/)
    .first()
    .waitFor();
  write('my.world.yaml', world([{ at: [0, 1, 0] }]));
  await page.waitForFunction('propyard.simulation.state.props.length === 1');
  write('prize.ts', 'export const = 1');
  await page
    .getByText(/prize\.ts:1:14/)
    .first()
    .waitFor();
  write('prize.ts', GAME_FILES['prize.ts']);
  write('game.ts', gameOf('Points'));
  await expect.poll(() => goalIn(page)).toBe('Points 0');
  await page.evaluate('propyard.step(1)');
  const player = await page.evaluate('propyard.simulation.player(propyard.player)');
  expect(player).toMatchObject({ position: { x: 3, z: 4 }, yaw: expect.closeTo(Math.PI / 2) });
  expect(problems).toEqual([]);
  await page.close();
});

test('a built site in a frame of another origin, with storage blocked, joins its server or else plays bots', async () => {
  const [cwd, port] = [folderWith(GAME_FILES), await freePort()];
  const built = await runCli(['build', '--game', 'game.ts', '--out', 'site', '--server', `http://127.0.0.1:${port}`], {
    cwd,
  });
  expect(built.status).toBe(0);
  const { site, origin, framed } = await hostFiles(join(cwd, 'site'));
  const { page } = await newPage(browser);
  const crashes = [];
  page.on('pageerror', (error) => crashes.push(error.message));
  await page.addInitScript(() => {
    const deny = () => {
      throw new DOMException('Access is denied for this document.', 'SecurityError');
    };
    for (const name of ['localStorage', 'sessionStorage', 'indexedDB', 'caches'])
      Object.defineProperty(window, name, { get: deny, configurable: true });
  });
  const open = async () => {
    await page.goto(framed);
    const frame = page.frames().find((each) => each.url().startsWith(site));
    await frame.evaluate('propyard.ready');
    return frame;
  };
  const bots = (frame) => frame.evaluate('propyard.simulation.state.players.filter(({ isBot }) => isBot).length');

  const alone = await open();
  expect([await goalIn(alone), await bots(alone)]).toEqual(['Score 0', 3]);
  const { log } = await startServe(['--game', 'game.ts', '--allow-origin', origin], { cwd, port });
  const joined = await open();
  expect([await goalIn(joined), await bots(joined)]).toEqual(['Score 0', 0]);
  expect(log()).toContain('is joining');
  expect(crashes).toEqual([]);
  await page.close();
});
