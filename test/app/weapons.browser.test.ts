import { expect, test } from 'vitest';
import { button, playerIn, step, useApp } from '../support/browser-app.ts';
import { isThorough } from '../support/thorough.ts';

const openApp = useApp();

test('weapons come from the spawn menu and the number keys, and the HUD shows their rounds and spread', async () => {
  const { page } = await openApp({ screen: { width: 480, height: 270 } });
  const settle = async (ticks) => {
    await step(page, ticks);
    await page.evaluate('propyard.draw()');
  };
  await page.evaluate('propyard.settle()');
  // The menu draws its thumbnails, which is slow in software.
  if (isThorough) {
    await page.keyboard.press('KeyQ');
    await button(page, 'Weapons').click();
    await page.locator('[title="weapon:rifle"]').click();
  } else await page.evaluate('propyard.run("give rifle")');
  await page.evaluate('propyard.run("give shotgun")');
  await settle(2);
  // The shotgun's cone is 3.5°, and 100° across a 4:3 picture is 270 pixels high.
  const gap = await page.evaluate(() =>
    Number.parseFloat(getComputedStyle(document.querySelector('.py-spread'), '::after').width),
  );
  expect(gap).toBeCloseTo((270 * Math.tan((3.5 * Math.PI) / 180)) / (0.75 * Math.tan((50 * Math.PI) / 180)), 0);

  await page.keyboard.press('Digit6');
  await settle(2);
  expect((await playerIn(page)).tool).toBe('rifle');
  await expect.poll(() => page.locator('.py-ammo').textContent()).toBe('Rifle30 / 90');
  await page.keyboard.press('Digit1');
  await step(page, 2);
  expect((await playerIn(page)).tool).toBe('physgun');

  await page.evaluate('propyard.run("give crowbar; give physgun")');
  for (const tool of ['crowbar', 'blocks']) {
    await settle(2);
    await page.keyboard.press('Digit4');
    await expect.poll(() => settle(2).then(async () => (await playerIn(page)).tool)).toBe(tool);
  }
});
