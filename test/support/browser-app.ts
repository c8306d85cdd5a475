import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium, newPage } from './browser.ts';
import { folderWith, startPlay } from './cli.ts';
import { FLAT_WORLD } from './cli-worlds.ts';

/**
 * Shares one browser among a file's tests. The function it gives runs `propyard play` with `args` in a folder of
 * `files`, and opens the page. Any error that the page logs fails the test.
 */
export function useApp() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  return async ({
    args = ['flat.yaml'],
    files = { 'flat.yaml': FLAT_WORLD },
    query = '?manual',
    prepare,
    screen,
  } = {}) => {
    const cwd = folderWith(files);
    const { url } = await startPlay(args, { cwd });
    const { page, problems } = await newPage(browser, screen);
    onTestFinished(async () => {
      await page.context().close();
      expect(problems).toEqual([]);
    });
    await prepare?.(page);
    await page.goto(url + query);
    await page.evaluate('propyard.ready.catch(() => {})');
    return { page, problems, cwd, url };
  };
}

export const playerIn = (page) => page.evaluate('propyard.simulation.player(propyard.player)');

export const step = (page, ticks) => page.evaluate((count) => propyard.step(count), ticks);

/** How far the game moves on by itself during five frames. */
export const ticksOverFrames = (page) =>
  page.evaluate(async () => {
    const before = propyard.simulation.state.tick;
    for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
    return propyard.simulation.state.tick - before;
  });

/** A headless browser never hides a tab, so this only says that it has. */
export const hideTab = (page) =>
  page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
    delete document.hidden;
  });

export const button = (page, name) => page.getByRole('button', { name, exact: true });

export const modelsIn = (page) => page.evaluate('propyard.simulation.state.props.map(({ model }) => model)');

export async function takeLock(page) {
  await page.mouse.click(160, 90);
  await page.waitForFunction('document.pointerLockElement');
}

/** Drops each set of files (text or bytes, by name) on the page, one straight after the other. */
export function drop(page, ...sets) {
  const encoded = sets.map((files) => Object.entries(files).map(([name, data]) => [name, [...Buffer.from(data)]]));
  return page.evaluate((drops) => {
    for (const files of drops) {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      const target = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
      target.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    }
  }, encoded);
}
