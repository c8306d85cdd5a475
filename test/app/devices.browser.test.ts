import { expect, test } from 'vitest';
import { button, modelsIn, playerIn, step, useApp } from '../support/browser-app.ts';

const openApp = useApp();

const newest = (page) => page.evaluate('propyard.simulation.state.props.at(-1)');
const degreesBetween = (a, b) =>
  (Math.acos(Math.min(1, Math.abs(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w))) * 360) / Math.PI;

test('with touch alone at 844×390, a player moves, looks, spawns a prop and rotates it', async () => {
  const prepare = (page) => page.addInitScript('delete Element.prototype.requestPointerLock');
  const { page } = await openApp({ screen: { width: 844, height: 390, hasTouch: true }, prepare });
  const browser = await page.context().newCDPSession(page);
  const touch = async (type, ...points) => {
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    await browser.send('Input.dispatchTouchEvent', { type, touchPoints });
    await page.evaluate('new Promise(requestAnimationFrame)');
  };

  // One thumb walks while the other turns to the right and looks down.
  await touch('touchStart', [110, 300], [480, 100]);
  await touch('touchMove', [110, 245], [780, 100]);
  await touch('touchMove', [110, 245], [780, 180]);
  await step(page, 60);
  await touch('touchEnd');
  await step(page, 40);
  const { position, velocity, yaw, pitch } = await playerIn(page);
  expect([yaw, pitch]).toEqual([expect.closeTo(-Math.PI / 2), expect.closeTo(-0.42)]);
  expect(position.x).toBeGreaterThan(2);
  expect(velocity.x).toBeCloseTo(0);

  await button(page, 'Spawn menu').tap();
  await page.waitForFunction('document.querySelector(".py-thumbnail img")?.naturalWidth > 0');
  await page.locator('.py-tiles').getByRole('button', { name: 'Crate', exact: true }).tap();
  await step(page, 30);
  expect(await modelsIn(page)).toEqual(['cube', 'cube']);

  await button(page, 'Grab').tap();
  await step(page, 10);
  const before = await newest(page);
  expect((await playerIn(page)).grip.prop).toBe(before.id);
  await button(page, 'Rotate').tap();
  await touch('touchStart', [400, 120]);
  await touch('touchMove', [600, 120]);
  await touch('touchEnd');
  await step(page, 40);
  expect(degreesBetween((await newest(page)).rotation, before.rotation)).toBeCloseTo(60, -1);
  expect((await playerIn(page)).yaw).toBe(yaw);

  await button(page, 'Freeze').tap();
  await step(page, 3);
  expect([(await newest(page)).frozen, (await playerIn(page)).buttons]).toEqual([true, 0]);
  await button(page, 'Pause').tap();
  await button(page, 'Resume').tap();
  await button(page, 'Jump').waitFor();
});

test('a gamepad walks, looks, works the menus and ignores a drifting stick', async () => {
  const prepare = (page) =>
    page.addInitScript(() => {
      const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
      window.pad = { mapping: 'standard', axes: [0.1, -0.1, 0.12, 0], buttons };
      navigator.getGamepads = () => [null, window.pad];
    });
  const { page } = await openApp({ screen: { width: 640, height: 360 }, prepare });
  const [A, B, Y, RB, START, DOWN, LEFT, RIGHT] = [0, 1, 3, 5, 9, 13, 14, 15];
  const press = async (...indices) => {
    for (const index of indices) {
      for (const pressed of [true, false])
        await page.evaluate(`pad.buttons[${index}].pressed = ${pressed}, propyard.step(1)`);
    }
  };

  await step(page, 30);
  expect(await playerIn(page)).toMatchObject({ yaw: 0, position: { x: 0, z: 0 } });
  await page.evaluate('pad.axes = [0, -1, 1, 0], propyard.step(30), pad.axes = [0, 0, 0, 0], propyard.step(30)');
  const { yaw, position } = await playerIn(page);
  expect(yaw).toBeCloseTo(-1.6);
  expect(Math.min(position.x, -position.z)).toBeGreaterThan(0.5);

  await press(RB, Y, RIGHT, A);
  const second = await page.evaluate('propyard.simulation.state.props[1]?.model');
  expect([second, (await playerIn(page)).tool]).toEqual([expect.not.stringMatching(/^cube$/), 'toolgun']);
  expect(second).toBeDefined();
  expect((await playerIn(page)).grounded).toBe(true);

  await press(START, DOWN, DOWN, A, DOWN, LEFT);
  expect(Number(await page.getByLabel('Field of view').inputValue())).toBeLessThan(100);
  await press(B, B);
  expect(await page.getByRole('dialog').count()).toBe(0);

  await page.evaluate('pad.axes = [0, -1, 0, 0], propyard.step(10), pad = null, propyard.step(60)');
  expect((await playerIn(page)).velocity).toMatchObject({ x: expect.closeTo(0), z: expect.closeTo(0) });
});
