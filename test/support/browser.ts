import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { decode } from 'fast-png';
import { build, preview } from 'vite';
import { launchChromium } from '../../src/cli/chromium.ts';

export { launchChromium };

/** A small page. `problems` collects its uncaught errors and console errors: expect it to stay empty. */
export async function newPage(browser, { width = 320, height = 180, hasTouch = false } = {}) {
  const page = await (await browser.newContext({ viewport: { width, height }, hasTouch })).newPage();
  page.setDefaultTimeout(120_000);
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.stack ?? error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  return { page, problems };
}

/**
 * Bundles a module (a path or a file URL) and opens it in an empty page, where its exports are `window.subject`:
 *
 *   const { page, problems, close } = await openModule(new URL('./scene.ts', import.meta.url));
 *   await page.evaluate(() => subject.draw());
 *
 * `served` gives files for the page to fetch, by name.
 */
export async function openModule(entry, viewport = {}, served = {}) {
  const outDir = mkdtempSync(join(tmpdir(), 'propyard-page-'));
  const config = { configFile: false, logLevel: 'error', root: outDir };
  const rolldownOptions = {
    input: entry instanceof URL ? fileURLToPath(entry) : entry,
    preserveEntrySignatures: 'exports-only',
    output: { entryFileNames: 'subject.js' },
  };
  await build({ ...config, build: { outDir: 'site', minify: false, rolldownOptions } });
  for (const [name, file] of Object.entries(served)) copyFileSync(file, join(outDir, 'site', name));
  const server = await preview({ ...config, build: { outDir: 'site' }, preview: { host: '127.0.0.1', port: 0 } });
  const browser = await launchChromium();
  const close = async () => {
    await browser.close();
    await server.close();
    rmSync(outDir, { recursive: true, force: true });
  };

  const { page, problems } = await newPage(browser, viewport);
  const [url] = server.resolvedUrls.local;
  const body = '<!doctype html><link rel="icon" href="data:,"><body style="margin:0">';
  await page.route(url, (route) => route.fulfill({ contentType: 'text/html', body }));
  await page.goto(url);
  await page.evaluate("import('/subject.js').then((exports) => { window.subject = exports; })");
  return { page, problems, close };
}

/** Decodes a screenshot. `at(x, y)` gives `[r, g, b]` from 0 to 255; `colors` counts the different ones. */
export function readPng(bytes) {
  const { width, height, channels, data } = decode(bytes);
  const at = (x, y) => [...data.subarray((y * width + x) * channels, (y * width + x) * channels + 3)];
  const seen = new Set();
  for (let i = 0; i < data.length; i += channels) seen.add((data[i] << 16) | (data[i + 1] << 8) | data[i + 2]);
  return { width, height, at, colors: seen.size };
}
