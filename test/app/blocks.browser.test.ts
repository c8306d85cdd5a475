import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bytesSource } from '../../src/engine/index.ts';
import { readStructure } from '../../src/layers/voxel/index.ts';
import { button, drop, playerIn, step, useApp } from '../support/browser-app.ts';

const openApp = useApp();

test('in a world with no blocks, they are chosen, placed, downloaded, dropped and pasted', async () => {
  const { page } = await openApp({ screen: { width: 640, height: 360 } });
  const run = (line) => page.evaluate((text) => propyard.run(text), line);
  const built = () => page.evaluate('propyard.simulation.world.layers[1].layer.saveState().palette');
  await page.keyboard.press('Digit6');
  await page.waitForFunction(`(propyard.step(), propyard.simulation.player(propyard.player).tool === 'blocks')`);
  expect(await button(page, 'Brick').getAttribute('aria-pressed')).toBe('true');

  await page.keyboard.press('KeyQ');
  await button(page, 'Marble').click();
  await page.waitForFunction('document.pointerLockElement');
  await page.mouse.down({ button: 'right' });
  await run('setang 40 -90');
  await step(page, 1);
  await page.mouse.up({ button: 'right' });
  expect(await built()).toEqual(['marble']);

  await run('fill 5 0 5 7 1 5 glass; select 5 0 5 7 1 5');
  await step(page, 1);
  const downloading = page.waitForEvent('download');
  await run('export schem');
  const bytes = readFileSync(await (await downloading).path());
  expect(await readStructure(bytesSource('a.schem', bytes))).toMatchObject({ size: [3, 2, 1], count: 6 });

  await run('undo; undo');
  await step(page, 1);
  await drop(page, { 'wall.schem': bytes });
  await page.locator('.py-paste', { hasText: '3 × 2 × 1' }).waitFor();
  await page.mouse.down();
  await step(page, 1);
  expect([await built(), (await playerIn(page)).undo.length]).toEqual([['glass'], 1]);
});
