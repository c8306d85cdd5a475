import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { meshShape } from '../../src/sdf/index.ts';
import { openModule, readPng } from '../support/browser.ts';
import { button, drop, modelsIn, useApp } from '../support/browser-app.ts';
import { isThorough } from '../support/thorough.ts';
import { randomShape } from './support.ts';

const openApp = useApp();

test('shaders agree with the evaluator on random trees, and meshes have the same bits as in Node', async () => {
  const { page, problems, close } = await openModule(new URL('./readback.ts', import.meta.url));
  onTestFinished(close);
  for (let seed = 0; seed < (isThorough ? 60 : 8); seed++)
    expect(await page.evaluate(`subject.compareRandom(${seed})`), `seed ${seed}`).toBeLessThan(1e-3);
  expect(await page.evaluate('subject.compareZeros()')).toBeLessThan(1e-4);
  const bits = [...new Uint32Array(meshShape(randomShape(4, 2), { resolution: 16 }).positions.buffer)];
  expect(bits.length).toBeGreaterThan(100);
  expect(await page.evaluate('subject.meshBits(4)')).toEqual(bits);
  expect(problems).toEqual([]);
});

test('the editor marks errors, follows a slider without compiling, exports, and spawns a prop', async () => {
  const text =
    'version: 1\nparameters: { r: { value: 0.5, min: 0.1, max: 0.5 } }\nshape: { sphere: r, color: "#f00" }\n';
  const prepare = (page) =>
    page.addInitScript(
      (broken) => {
        localStorage.setItem('propyard.shape', JSON.stringify({ name: 'ball', text: broken }));
        const { linkProgram } = WebGL2RenderingContext.prototype;
        WebGL2RenderingContext.prototype.linkProgram = function (program) {
          window.links = (window.links ?? 0) + 1;
          linkProgram.call(this, program);
        };
      },
      text.replace('sphere', 'spere'),
    );
  const { page } = await openApp({ prepare, screen: { width: 480, height: 360 } });
  page.setDefaultTimeout(30_000);
  await page.keyboard.press('Escape');
  await button(page, 'Shape editor').click();
  await page.getByText('Did you mean "sphere"?').waitFor();
  await page.getByRole('textbox').fill(text);

  const clip = await page.locator('.py-shape-view').boundingBox();
  async function redWidth() {
    const { at, width, height } = readPng(await page.screenshot({ clip }));
    return Array.from({ length: width }, (_, x) => at(x, height >> 1)).filter(([red, green]) => red > green + 50)
      .length;
  }
  await expect.poll(redWidth).toBeGreaterThan(50);
  const links = await page.evaluate('links');
  await page.getByRole('slider', { name: 'r' }).fill('0.2');
  await expect.poll(async () => Math.abs((await redWidth()) - 30)).toBeLessThan(12);
  expect(await page.evaluate('links')).toBe(links);

  await button(page, '64').click();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, '.stl').click()]);
  const stl = readFileSync(await download.path());
  expect(Math.hypot(...[96, 100, 104].map((at) => stl.readFloatLE(at)))).toBeCloseTo(0.2, 3);

  // What is saved has the slider's value, and comes back by a drop or by Open, as Windows would have written it.
  const [saving] = await Promise.all([page.waitForEvent('download'), button(page, 'Save').click()]);
  const saved = readFileSync(await saving.path(), 'utf8');
  expect(saved).toMatch(/value: 0\.2\b/);
  await drop(page, { 'Other.SHAPE.YAML': `\ufeff${text.replaceAll('\n', '\r\n')}` });
  await page.getByRole('heading', { name: 'Other' }).waitFor();
  expect(await page.getByRole('textbox').inputValue()).toBe(text);
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.getByText('Open…').click()]);
  await chooser.setFiles({ name: saving.suggestedFilename(), mimeType: 'text/yaml', buffer: Buffer.from(saved) });
  await expect.poll(() => page.getByRole('slider', { name: 'r' }).inputValue()).toBe('0.2');

  await button(page, 'Spawn as prop').click();
  await expect.poll(() => modelsIn(page)).toContainEqual(expect.stringContaining('ball'));
});
