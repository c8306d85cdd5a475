import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { button, step, useApp } from '../support/browser-app.ts';

const openApp = useApp();

async function pause(page) {
  await page.evaluate('document.exitPointerLock()');
  await page.waitForFunction('!document.pointerLockElement');
  if ((await button(page, 'Resume').count()) === 0) await page.keyboard.press('Escape');
}

test('a weapon is tuned and exported, and a deathmatch starts from the menu and shows its scores', async () => {
  const { page } = await openApp({ args: ['flat.yaml', '--rules', 'range'], screen: { width: 480, height: 270 } });
  page.setDefaultTimeout(30_000);
  await page.evaluate('propyard.run("equip rifle")');
  await step(page, 2);
  await page.evaluate('propyard.draw()');
  await page.keyboard.press('KeyQ');
  await page.getByLabel('Damage', { exact: true }).fill('77');
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download YAML').click()]);
  expect(download.suggestedFilename()).toBe('rifle.weapon.yaml');
  expect(readFileSync(await download.path(), 'utf8')).toContain('\ndamage: 77\n');

  await page.keyboard.press('Escape');
  await pause(page);
  await button(page, 'Deathmatch, other games').click();
  await page.getByLabel('Bots', { exact: true }).fill('2');
  await button(page, 'Start').click();
  await page.locator('.py-scores', { hasText: 'Round 1' }).waitFor();
  await step(page, 5);
  await page.evaluate('propyard.draw()');
  await page.keyboard.down('Tab');
  await expect.poll(() => page.locator('.py-table tbody tr').count()).toBe(3);
  await page.keyboard.up('Tab');
  await expect.poll(() => page.locator('.py-table').count()).toBe(0);

  await pause(page);
  await button(page, 'Scores').click();
  await expect.poll(() => page.locator('.py-table tbody tr').count()).toBe(3);
});
