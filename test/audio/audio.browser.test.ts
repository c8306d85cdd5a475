import { afterAll, expect, test } from 'vitest';
import { openModule } from '../support/browser.ts';
import { writeWav } from '../support/wav-writer.ts';

const { page, problems, close } = await openModule(new URL('./recording.ts', import.meta.url));
afterAll(async () => {
  await close();
  expect(problems).toEqual([]);
});

const hear = (options) => page.evaluate((given) => subject.hearBlows(given), options);
const AHEAD = [0, 1.6, -4];

test('a sound on the left is louder on the left, until the listener turns round', async () => {
  const facing = await hear({ at: [-4, 1.6, 0] });
  expect(facing.left).toBeGreaterThan(3 * facing.right);
  const turned = await hear({ at: [-4, 1.6, 0], yaw: Math.PI });
  expect(turned.right).toBeGreaterThan(3 * turned.left);
  const towards = await hear({ at: [-4, 1.6, 0], yaw: Math.PI / 2 });
  expect(towards.left / towards.right).toBeCloseTo(1, 3);
});

test('the same holds 100,000 km from the origin', async () => {
  const { left, right } = await hear({ feet: [1e8, 0, 0], at: [1e8 - 3, 1.6, 0] });
  expect(left).toBeGreaterThan(3 * right);
});

test('a sound fades with distance, and far off takes no voice', async () => {
  const [near, middle, far, beyond] = await Promise.all([4, 12, 40, 200].map((away) => hear({ at: [0, 1.6, -away] })));
  expect(middle.left).toBeLessThan(near.left / 2);
  expect(far.left).toBeLessThan(middle.left / 2);
  expect(far.left).toBeGreaterThan(0);
  expect(beyond).toMatchObject({ peak: 0, starts: 0 });
});

test('water muffles, and the volume scales', async () => {
  const dry = await hear({ at: AHEAD });
  const quiet = await hear({ at: AHEAD, volume: 0.5 });
  expect(quiet.left / dry.left).toBeCloseTo(0.25, 1);
  expect((await hear({ at: AHEAD, volume: 0 })).peak).toBeLessThan(1e-4);
  expect((await hear({ at: AHEAD, waterLevel: 3 })).treble).toBeLessThan(dry.treble / 4);
});

test('a thousand blows take 24 voices and do not clip', async () => {
  const { starts, peak } = await hear({ at: [-1, 1.6, 0], count: 100, ticks: 10 });
  expect(starts).toBe(24);
  expect(peak).toBeGreaterThan(0.5);
  expect(peak).toBeLessThan(1);
});

test('nothing plays while suspended', async () => {
  expect(await hear({ at: AHEAD, suspended: true })).toMatchObject({ peak: 0, starts: 0 });
});

test('a loop fades in, and fades out when its cause stops', async () => {
  const peaks = await page.evaluate(() => subject.hearThruster());
  const steady = Math.max(...peaks.slice(20, 50));
  expect(steady).toBeGreaterThan(0.05);
  expect(peaks[0]).toBeLessThan(steady / 3);
  expect(peaks[51]).toBeGreaterThan(steady / 20);
  expect(Math.max(...peaks.slice(65))).toBeLessThan(steady / 500);
});

test("a world's sound comes from its place, within its range, and loops if its file says so", async () => {
  const tone = Array.from({ length: 2000 }, (_, n) => 0.5 * Math.sin((n * Math.PI) / 10));
  const hearFile = (at, loopFrame) =>
    page.evaluate((given) => subject.hearFile(given), {
      bytes: [...writeWav(tone, { loopFrame })],
      at,
      loop: 'marked',
    });
  const [once, looped, far] = [await hearFile(-4, -1), await hearFile(4, 0), await hearFile(31, 0)];
  expect(once.left[0]).toBeGreaterThan(3 * once.right[0]);
  expect(once.left[1]).toBeLessThan(1e-4);
  expect(looped.right[1]).toBeGreaterThan(Math.max(0.05, 3 * looped.left[1]));
  expect(far.right).toEqual([0, 0]);
});

test('the device is opened by resume, paused by suspend and closed by dispose', async () => {
  const reach = (state) => page.waitForFunction((wanted) => subject.liveStates().join() === wanted, state);
  expect(await page.evaluate(() => [subject.liveBlow(), subject.liveStates()])).toEqual([0, []]);
  await page.mouse.click(10, 10);
  await page.evaluate(() => subject.live.resume());
  await reach('running');
  expect(await page.evaluate(() => subject.liveBlow())).toBe(1);
  await page.evaluate(() => subject.live.suspend());
  await reach('suspended');
  expect(await page.evaluate(() => subject.liveBlow())).toBe(0);
  await page.evaluate(() => [subject.live.dispose(), subject.live.resume()]);
  await reach('closed');
});
