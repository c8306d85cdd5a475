import { expect, test } from 'vitest';
import { hideTab, playerIn, step, takeLock, ticksOverFrames, useApp } from '../support/browser-app.ts';
import { roomMap } from '../support/bsp-writer.ts';
import { runCli } from '../support/cli.ts';
import { scriptOf } from '../support/cli-worlds.ts';

const openApp = useApp();

const DEGREES_PER_COUNT = 0.022 * 3;
const degrees = (radians) => (radians * 180) / Math.PI;

test.each(['yard', 'room.bsp'])('%s reaches the same state hash as in Node', async (world) => {
  const script = scriptOf(
    { ticks: 20 },
    { run: 'spawn ball', look: [50, -35], ticks: 10 },
    { run: 'spawn cube', look: [0, -35], ticks: 30 },
    { ticks: 5, hold: ['fire'] },
    { look: [13, 7], ticks: 30, hold: ['fire', 'left'] },
    { look: [61, 17], ticks: 3, hold: ['fire'] },
    { look: [133.7, -3], ticks: 150, hold: ['forward', 'right', 'jump'] },
  );
  const { page, cwd } = await openApp({ args: [world], files: { 'room.bsp': roomMap(), 'run.yaml': script } });
  const inPage = await page.evaluate((text) => propyard.runScript(text).then(JSON.stringify), script);
  const inNode = JSON.parse((await runCli(['sim', world, '--script', 'run.yaml', '--json'], { cwd })).stdout);
  expect(JSON.parse(inPage)).toEqual(inNode);

  const [resting, , lifted, thrown] = inNode.steps.slice(2).map(({ props }) => Object.values(props).at(-1));
  expect(lifted.position[1] - resting.position[1]).toBeGreaterThan(0.5);
  expect(Math.hypot(...thrown.velocity)).toBeGreaterThan(3);
});

test('a click takes the mouse, and then mouse and keys move the player in real time, until it is lost or the tab hides', async () => {
  const { page } = await openApp({ query: '' });
  const cover = page.getByText('Click to play');
  await cover.waitFor();
  await takeLock(page);
  await cover.waitFor({ state: 'hidden' });

  await page.mouse.move(160 - 1000, 90 + 100);
  await expect.poll(async () => degrees((await playerIn(page)).yaw)).toBeCloseTo(1000 * DEGREES_PER_COUNT);
  expect(degrees((await playerIn(page)).pitch)).toBeCloseTo(-100 * DEGREES_PER_COUNT);

  await page.keyboard.down('KeyW');
  await expect.poll(async () => (await playerIn(page)).position.x).toBeLessThan(-2);
  const { x, z } = (await playerIn(page)).position;
  expect(degrees(Math.atan2(-x, -z))).toBeCloseTo(1000 * DEGREES_PER_COUNT, 1);

  await page.evaluate('dispatchEvent(new Event("blur"))');
  await expect.poll(async () => (await playerIn(page)).buttons).toBe(0);
  await page.evaluate('document.exitPointerLock()');
  await page.getByRole('dialog', { name: 'Paused' }).waitFor();
  expect(await ticksOverFrames(page)).toBe(0);
  await page.keyboard.press('Enter');
  await expect.poll(() => ticksOverFrames(page)).toBeGreaterThan(0);

  await hideTab(page);
  await page.getByRole('dialog', { name: 'Paused' }).waitFor();
  expect(await ticksOverFrames(page)).toBe(0);
});

test('a crate is spawned, carried, pushed away, thrown, undone and redone', async () => {
  const { page } = await openApp();
  const crate = () => page.evaluate('propyard.simulation.state.props[1]');
  await page.evaluate('propyard.settle()');
  await takeLock(page);
  await step(page, 1);
  expect((await playerIn(page)).buttons).toBe(0);

  await page.mouse.move(1500, 500);
  await step(page, 1);
  await page.keyboard.press('KeyQ');
  await page.getByLabel('Search props').waitFor();
  await page.keyboard.type('cube\n');
  await page.waitForFunction('document.pointerLockElement');
  await step(page, 40);
  await page.mouse.down();
  await step(page, 2);
  const { grip } = await playerIn(page);
  expect(grip.prop).toBe((await crate()).id);

  await page.mouse.move(1500, 0);
  await page.evaluate('document.dispatchEvent(new WheelEvent("wheel", { deltaY: -120 }))');
  await step(page, 40);
  expect((await crate()).position.y).toBeGreaterThan(1.2);
  expect((await playerIn(page)).grip.distance).toBeGreaterThan(grip.distance);

  await page.mouse.move(2000, -200);
  await step(page, 2);
  await page.mouse.up();
  await step(page, 2);
  expect((await playerIn(page)).grip).toBeNull();
  expect(Math.hypot(...Object.values((await crate()).velocity))).toBeGreaterThan(5);

  await page.keyboard.press('KeyZ');
  await step(page, 1);
  expect(await crate()).toBeUndefined();
  await page.keyboard.press('KeyY');
  await step(page, 1);
  expect((await crate()).model).toBe('cube');
});

test('the console completes, answers, remembers across a reload, and never moves the player', async () => {
  const { page } = await openApp();
  const [box, log] = [page.getByLabel('Command'), page.getByRole('log')];
  expect(await box.count()).toBe(0);
  await takeLock(page);
  await page.keyboard.press('Backquote');
  await box.waitFor();

  await page.keyboard.type('setan');
  await page.keyboard.press('Tab');
  expect(await box.inputValue()).toBe('setang');
  await page.keyboard.type(' -10 180\n');
  await page.keyboard.type('spawn <b>wasdq</b>\n');
  await step(page, 1);
  expect(await playerIn(page)).toMatchObject({ buttons: 0, position: { x: 0, z: 0 } });
  await step(page, 1);
  const { yaw, pitch } = await playerIn(page);
  expect([degrees(yaw), degrees(pitch)]).toEqual([expect.closeTo(90), expect.closeTo(10)]);
  await expect.poll(() => log.textContent()).toContain('Unknown model "<b>wasdq</b>"');

  await page.keyboard.press('Backquote');
  await expect.poll(() => page.evaluate('document.pointerLockElement !== null')).toBe(true);

  await page.reload();
  await page.keyboard.press('Backquote');
  await box.press('ArrowUp');
  await box.press('ArrowUp');
  expect(await box.inputValue()).toBe('setang -10 180');
});
