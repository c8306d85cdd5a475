import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { button, drop, playerIn, step, useApp } from '../support/browser-app.ts';
import { runCli, startPlay } from '../support/cli.ts';

const openApp = useApp();

test('a game is recorded from the middle, and its replay plays, seeks and flies', async () => {
  const { page, cwd } = await openApp();
  const run = (line) => page.evaluate((text) => propyard.run(text), line);
  const props = () => page.evaluate('propyard.simulation.state.props.length');
  await run('spawn cube');
  await step(page, 30);
  await run('record');
  await page.getByText('Recording', { exact: true }).waitFor();
  await run('setang 0 0');
  await page.keyboard.down('KeyW');
  await step(page, 60);
  const midway = (await playerIn(page)).position;
  await step(page, 30);
  await page.keyboard.up('KeyW');
  await run('spawn cube');
  await step(page, 90);
  const end = (await playerIn(page)).position;
  const downloading = page.waitForEvent('download');
  await run('stoprecord');
  const download = await downloading;
  expect(download.suggestedFilename()).toBe('flat.replay');
  copyFileSync(await download.path(), join(cwd, 'flat.replay'));
  expect(await runCli(['replay', 'flat.replay'], { cwd })).toMatchObject({ status: 0 });

  const time = page.getByLabel('Time');
  const away = async ({ x, z }) => {
    const { position } = await playerIn(page);
    return Math.hypot(position.x - x, position.z - z);
  };
  await drop(page, { 'flat.replay': readFileSync(join(cwd, 'flat.replay')) });
  await time.fill('2.9');
  expect([await props(), await away(end)]).toEqual([3, expect.closeTo(0, 1)]);
  await time.fill('1');
  expect(await props()).toBe(2);
  expect(await away(midway)).toBeLessThan(0.3);
  await run('spawn cube');
  await page.getByText('A recording cannot be changed.').waitFor();

  // From the command line, in a page that runs by its own frames.
  await page.goto((await startPlay(['flat.replay'], { cwd })).url);
  await button(page, 'Watch the recording').click();
  await page.getByLabel('Speed').selectOption('4');
  await button(page, 'Play').waitFor();
  expect(await away(end)).toBeLessThan(0.05);
  await page.keyboard.down('KeyS');
  await expect.poll(() => away(end)).toBeGreaterThan(2);
  await page.keyboard.up('KeyS');
  expect(await page.getByLabel('Camera').inputValue()).toBe('0');
  await page.locator('.py-tags', { hasText: 'Player 1' }).waitFor();
  await page.keyboard.press('KeyE');
  await expect.poll(() => away(end)).toBeLessThan(0.05);

  // Where a world is being chosen, a shape is one.
  await drop(page, { 'ball.shape.yaml': 'version: 1\nshape: { sphere: { radius: 1 } }' });
  await page.waitForFunction("propyard.simulation.world.layers[0].kind === 'sdf'");
  expect(await time.count()).toBe(0);
  // Before its server stops.
  await page.close();
});
