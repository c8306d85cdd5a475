// As a developer meets it: outside the checkout, from the packed package.
import { execFile, spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify, stripVTControlCharacters } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium, newPage, readPng } from '../support/browser.ts';
import { folderWith, runCli } from '../support/cli.ts';
import { isThorough } from '../support/thorough.ts';
import { FLOOR, hostFiles } from './fixtures.ts';

const root = fileURLToPath(new URL('../../', import.meta.url));
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(VITEST|NODE_ENV|MODE$|DEV$|PROD$|SSR$|BASE_URL$|TEST$)/.test(name),
  ),
);
const npm = (cwd, ...args) => promisify(execFile)('npm', args, { cwd, env, shell: process.platform === 'win32' });
const install = (cwd, ...args) => npm(cwd, 'install', '--no-audit', '--no-fund', '--prefer-offline', ...args);

/** Runs a package's command until the test ends, and gives the first address that it prints. */
async function start(cwd, script, ...args) {
  const child = spawn(process.execPath, [join('node_modules', script), ...args], { cwd, env });
  onTestFinished(() => void child.kill());
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const url = await new Promise((resolve, reject) => {
    child.stdout.on('data', (text) => {
      const [found] = /http:\S+/.exec(stripVTControlCharacters(String(text))) ?? [];
      if (found) resolve(found);
    });
    child.on('close', () => reject(new Error(`It ended early: ${log}`)));
  });
  return { url, log: () => log };
}

async function tryCommands(cwd) {
  const bin = 'propyard/dist/cli/main.js';
  writeFileSync(join(cwd, 'flat.yaml'), JSON.stringify({ version: 1, layers: [FLOOR] }));
  const run = (...args) => npm(cwd, 'exec', '--no', '--', 'propyard', ...args, 'flat.yaml');
  const [simulated, played, served] = await Promise.all([
    run('sim', '--json'),
    start(cwd, bin, 'play', 'flat.yaml', '--no-open', '--port', '0'),
    start(cwd, bin, 'serve', 'flat.yaml', '--no-saves', '--port', '0'),
    run('shot', '--out', 'shot.png', '--size', '64x36'),
  ]);
  expect(JSON.parse(simulated.stdout).hash).toMatch(/^[0-9a-f]{16}$/);
  expect(await (await fetch(played.url)).text()).toContain('<script');
  expect(await (await fetch(`${served.url}health`)).json()).toMatchObject({ ok: true, rooms: 1 });
  expect(readPng(readFileSync(join(cwd, 'shot.png'))).colors).toBeGreaterThan(50);
}

test('the starter installs the tarball, whose commands work; it builds, passes its test, and plays', {
  timeout: 600_000,
}, async () => {
  const cwd = join(folderWith(), 'My Game');
  expect((await runCli(['new', cwd])).status).toBe(0);
  await install(cwd);
  await Promise.all([tryCommands(cwd), npm(cwd, 'run', 'build').then(() => npm(cwd, 'test'))]);

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const { page, problems } = await newPage(browser, { width: 160, height: 90 });
  const goal = () =>
    page.evaluate('try { propyard.simulation.hud(propyard.player).goal } catch {}').catch(() => undefined);
  await page.goto((await hostFiles(join(cwd, 'dist'))).site);
  await page.evaluate('propyard.ready.then(() => propyard.step(200))');
  expect(await page.evaluate('propyard.simulation.state.players.length')).toBe(4);
  expect(problems).toEqual([]);

  const dev = await start(cwd, 'vite/bin/vite.js', '--host', '127.0.0.1');
  await page.goto(dev.url);
  await expect.poll(goal, { timeout: 120_000 }).toMatch(/^Gather coins/);
  const file = join(cwd, 'src/game.ts');
  writeFileSync(
    file,
    readFileSync(file, 'utf8')
      .replace('Gather coins', 'Grab coins')
      .replace('game.random() < 0.2', 'Math.random() < 0.2'),
  );
  const players = async () => (await (await fetch(`${dev.url}server/health`)).json().catch(() => ({}))).players;
  await expect.poll(dev.log).toMatch(/game\.ts:\d+: Math\.random/);
  await expect
    .poll(async () => [await goal(), await players()], { timeout: 120_000 })
    .toEqual([expect.stringMatching(/^Grab coins/), 1]);
});

test.runIf(isThorough)('an install from git builds itself, and its commands work', { timeout: 900_000 }, async () => {
  const cwd = folderWith({ 'package.json': '{}' });
  await install(cwd, `git+${pathToFileURL(root).href}`);
  await tryCommands(cwd);
});
