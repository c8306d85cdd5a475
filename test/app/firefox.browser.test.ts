// Another engine, for both JavaScript and WebGL. Playwright drives only its own build of Firefox, hence Puppeteer.
// Headless Firefox has no WebGL, so it needs a display: run this under xvfb-run.
import { existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { launch } from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { readPng } from '../support/browser.ts';
import { folderWith, runCli, startPlay } from '../support/cli.ts';
import { startServe } from '../support/serving.ts';
import { isThorough } from '../support/thorough.ts';

const executablePath = process.env.PATH.split(delimiter)
  .flatMap((folder) => ['firefox-esr', 'firefox'].map((name) => join(folder, name)))
  .find(existsSync);

const SCRIPT = `version: 1
steps:
  - { ticks: 30, run: "spawn ragdoll; bot add; give rocket" }
  - { ticks: 90, look: [20, -15], hold: [forward, fire] }
  - { ticks: 60, run: give clay, look: [-30, -30], hold: [jump, left, altfire] }
  - { ticks: 60, run: give rifle, look: [0, -5], hold: [fire] }
`;

describe.runIf(isThorough && executablePath && process.env.DISPLAY)('Firefox', () => {
  let browser;
  beforeAll(async () => {
    browser = await launch({
      browser: 'firefox',
      executablePath,
      headless: false,
      extraPrefsFirefox: { 'webgl.force-enabled': true },
    });
  });
  afterAll(() => browser?.close());

  async function open(url) {
    const page = await browser.newPage();
    const problems = [];
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    await page.setViewport({ width: 480, height: 270 });
    await page.goto(`${url}?manual`);
    await page.evaluate('propyard.ready');
    return { page, problems };
  }

  test.each(['yard', 'clay', 'hills'])("draws %s, and reaches Node's state hash", async (world) => {
    const cwd = folderWith({ 'script.yaml': SCRIPT });
    const { page, problems } = await open((await startPlay([world])).url);
    const { hash } = await page.evaluate(`propyard.runScript(${JSON.stringify(SCRIPT)})`);
    expect(hash).toBe(
      JSON.parse((await runCli(['sim', world, '--script', 'script.yaml', '--json'], { cwd })).stdout).hash,
    );
    await page.evaluate('propyard.draw()');
    const picture = await page.screenshot();
    if (process.env.PROPYARD_SHOTS) writeFileSync(join(process.env.PROPYARD_SHOTS, `firefox-${world}.png`), picture);
    expect(readPng(picture).colors).toBeGreaterThan(3000);
    expect(problems).toEqual([]);
    await page.close();
  });

  test('joins a room', async () => {
    const { url, log } = await startServe(['range', '--no-saves']);
    const { page, problems } = await open(url);
    expect(await page.evaluate('propyard.simulation.state.players.length')).toBe(1);
    expect([log(), problems]).toEqual([expect.stringContaining('is joining'), []]);
  });
});
