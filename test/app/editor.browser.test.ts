import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bytesSource, readRules } from '../../src/generate/index.ts';
import { unpackLevel } from '../../src/layers/level/saved-level.ts';
import { button, drop, useApp } from '../support/browser-app.ts';

const openApp = useApp();

const FIELD = `version: 1
name: Field
generator: wfc
size: [10, 10]
tiles:
  grass: { weight: 6 }
  rock: { form: wall }
  enemy: { like: grass, marker: enemy, weight: 0.02, paint: { danger: 1 } }
`;

test('rules are opened, put right, painted, played, saved and shared, and the same level comes back', async () => {
  const { page } = await openApp({ query: '?manual#editor', screen: { width: 640, height: 360 } });
  page.setDefaultTimeout(30_000);
  async function download(name) {
    const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name }).click()]);
    return readFileSync(await file.path());
  }
  async function exported() {
    await page.getByRole('heading', { name: 'Field' }).waitFor();
    await button(page, 'Export').click();
    const level = JSON.parse(await download(/^JSON/));
    await page.keyboard.press('Escape');
    return level;
  }

  await drop(page, { 'field.rules.yaml': FIELD.replace('form: wall', 'form: wal') });
  await button(page, 'See the rules').click();
  await button(page, 'Go to the error at line 7, column 11').click();
  await page.keyboard.press('End');
  for (const key of ['ArrowLeft', 'ArrowLeft', 'l', 'Escape']) await page.keyboard.press(key);
  await page.getByText('The level follows as you type.').waitFor();

  // Danger by mouse, and then by keyboard one cell of entry paint at (6, 5).
  const map = page.locator('.py-map canvas');
  const { x, y, width, height } = await map.boundingBox();
  await page.mouse.move(x + width * 0.3, y + height * 0.1);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.7, y + height * 0.1, { steps: 3 });
  await page.mouse.up();
  await page.mouse.move(0, 0);
  for (const key of ['3', '[', '[', '[', 'ArrowRight', 'Space']) await page.keyboard.press(key);
  const level = await exported();
  expect(level.markers).toContainEqual({ kind: 'entry', x: 6, y: 5 });

  await page.keyboard.press('KeyP');
  await map.waitFor({ state: 'detached' });
  const { cells, markers } = unpackLevel(
    await page.evaluate('propyard.simulation.world.layers[0].layer.savedOptions().level'),
  );
  expect([[...cells], markers]).toEqual([level.tiles[0].flat(), level.markers]);
  await page.keyboard.press('KeyP');

  const rules = await readRules(bytesSource('saved.rules.yaml', await download('Save')));
  expect(Object.keys(rules.paint)).toEqual(['danger', 'entry']);
  await button(page, 'Share').click();
  const field = page.getByRole('textbox', { name: 'Link' });
  await expect.poll(() => field.inputValue()).toContain('#editor=');
  const link = await field.inputValue();
  await page.keyboard.press('Escape');
  await page.keyboard.press('Control+z');
  await page.locator('[aria-label=Redo]:enabled').waitFor();

  await page.goto(link);
  await page.locator('[aria-label=Redo]:disabled').waitFor();
  await page.getByText('Saved in this browser').waitFor();
  await page.reload();
  expect(await exported()).toEqual(level);
});
