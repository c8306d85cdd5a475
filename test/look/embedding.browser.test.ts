import { readFileSync } from 'node:fs';
import { afterAll, afterEach, expect, test } from 'vitest';
import { Button } from '../../src/sim/command.ts';
import { openModule } from '../support/browser.ts';
import { isThorough } from '../support/thorough.ts';
import { ASSETS, FLOOR, GAME, TONES } from './game.ts';

const { page, problems, close } = await openModule(new URL('./page.ts', import.meta.url), { width: 240, height: 150 });
afterAll(close);
afterEach(() => expect(problems.splice(0)).toEqual([]));
page.setDefaultTimeout(60_000);
// Playwright adds listeners of its own when it first looks for something.
await page.locator('canvas').hover();
await page.waitForFunction('true');

const guide = readFileSync(new URL('../../docs/embedding.md', import.meta.url), 'utf8');
const SAMPLES = [...guide.matchAll(/```js\n(.*?)```/gs)].map(([, text]) => text);
const withoutImports = (sample) =>
  sample
    .replace(/import (\{.*\}) from .*/g, 'const $1 = { ...subject.propyard, ...subject };')
    .replace(/import \* as THREE.*/, 'const { THREE } = subject;');

const call = (name, ...args) => page.evaluate(([name, args]) => subject[name](...args), [name, args]);
const pass = (seconds) =>
  page.evaluate((left) => {
    for (; left > 0; left -= 0.1) subject.game.update(Math.min(left, 0.1));
  }, seconds);
await call('define', GAME, Object.fromEntries(Object.entries(ASSETS).map(([name, bytes]) => [name, [...bytes]])));

test("a game plays in someone else's scene with its own look, and leaves nothing behind", async () => {
  // A post that is sunk in the floor, and a slab that lies wholly under it.
  await call('addBox', 0xff0000, [0.3, 2, 0.3], [-1.5, 0, -4]);
  await page.evaluate('subject.renderer.render(subject.scene, subject.camera)');
  await call('addBox', 0xffff00, [30, 0.1, 30], [0, -0.5, 0]);
  await page.evaluate('subject.renderer.render(subject.scene, subject.camera)');
  const before = await call('census');

  await call('embed');
  await pass(0.5);
  const first = await call('look');
  expect(first.error).toBe(0);
  expect(first.yellow.count, 'neither the slab nor the background shows').toBe(0);
  // The upper metre of the post, as the user's own camera would show it.
  const perMetre = 75 / Math.tan((35 * Math.PI) / 180) / 4;
  expect(first.red.count / (0.3 * perMetre * perMetre)).toBeGreaterThan(0.9);
  expect(first.red.count / (0.3 * perMetre * perMetre)).toBeLessThan(1.7);
  expect(first.red.x).toBeCloseTo(0.5 - (1.5 * perMetre) / 240, 1);
  expect(first.magenta.count, "the tool's viewmodel").toBeGreaterThan(200);

  await page.evaluate('subject.game.run("equip zapper")');
  await pass(1);
  const armed = await call('look');
  expect(armed.green.count, "the weapon's, with a sleeve").toBeGreaterThan(100);
  await page.mouse.click(120, 75);
  await page.waitForFunction('document.pointerLockElement');
  await page.mouse.down();
  await pass(0.05);
  await page.mouse.up();
  await pass(0.5);
  await page.keyboard.press('KeyR');
  await pass(0.5);
  expect((await call('look')).magenta.y - armed.magenta.y, 'its reload tips it up').toBeGreaterThan(0.02);
  await page.keyboard.down('KeyW');
  await pass(1);
  await page.keyboard.up('KeyW');
  await pass(0.6);
  await call('look');
  const { z } = await page.evaluate('subject.camera.position');
  expect(z).toBeLessThan(-3);

  await page.evaluate(() => {
    subject.game.isFree = true;
    subject.camera.position.set(3, 1.2, subject.camera.position.z);
    subject.camera.rotation.set(0, Math.PI / 2, 0);
  });
  const outside = await call('look');
  expect(outside.green.count, "the avatar's coat").toBeGreaterThan(100);
  expect(outside.magenta.x, 'the gun in its hand, ahead of it').toBeGreaterThan(outside.green.x + 0.04);
  expect((await call('census')).geometries).toBeGreaterThan(before.geometries);

  for (let round = isThorough ? 8 : 2; ; round--) {
    await page.evaluate('subject.game.dispose()');
    await expect.poll(() => call('census'), { timeout: 10_000 }).toEqual(before);
    if (round === 0) break;
    await call(
      'embed',
      round === 1
        ? {}
        : { world: { version: 1, tool: 'hands', spawn: { at: [0, 0, 0] }, layers: [FLOOR, { kind: 'kite' }] } },
    );
    await page.mouse.click(120, 75);
    await pass(0.3);
    const early = await call('look');
    if (round === 1) continue;
    expect(early.red.count, "the user's post is behind the glass").toBe(0);
    await pass(1);
    expect((await call('look')).green.y - early.green.y, "the layer's view").toBeGreaterThan(0.1);
  }
  const made = await page.evaluate('subject.made');
  expect(Math.min(made.workers, made.contexts)).toBeGreaterThanOrEqual(2);
  expect((await call('look')).yellow.count, "the user's scene draws alone again").toBeGreaterThan(20_000);
});

test("a game's own sounds and music are heard", async () => {
  const heard = async (commands, musicVolume) =>
    Object.entries(await call('hear', TONES, commands, musicVolume)).flatMap(([name, strength]) =>
      strength > 0.002 ? name : [],
    );
  expect(await heard([{}])).toEqual(['calm']);
  expect(await heard([{ run: ['fight', 'horn'] }])).toEqual(['horn', 'fight']);
  const [draw, fire] = [{ run: ['equip zapper'], ticks: 40 }, { buttons: Button.fire }];
  expect(await heard([draw, fire, { buttons: Button.forward, ticks: 40 }], 0)).toEqual(['bang', 'step']);
});

test('the first sample of the guide is at most 15 lines, plays, and is disposed of', async () => {
  const [sample] = SAMPLES;
  expect(sample.trimEnd().split('\n').length).toBeLessThanOrEqual(15);
  const before = await call('census');
  await page.evaluate(`(async () => {
    subject.renderer.domElement.style.display = 'none';
    document.body.insertAdjacentHTML('beforeend', '<div id="game" style="height: 150px"></div>');
    ${withoutImports(sample)};
    window.app = app;
    await app.ready;
  })()`);
  await page.getByRole('button', { name: 'Click to play' }).click();
  await page.keyboard.down('KeyW');
  await page.evaluate('app.step(150)');
  await page.keyboard.up('KeyW');
  await page.getByText('Coins').waitFor();
  expect(await page.evaluate('app.simulation.hud(app.player).stats[0].value')).toBe('1');

  await page.evaluate('app.open({ world: subject.world, files: subject.files })');
  await page.keyboard.press('Backquote');
  await page.keyboard.press('KeyQ');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Resume' }).waitFor();
  expect(await page.getByRole('button').allTextContents(), 'a closed game has no way out').toEqual([
    'Resume',
    'Settings',
  ]);
  await page.getByRole('button', { name: 'Settings' }).dispatchEvent('click');
  await page.getByLabel('Music').waitFor({ state: 'attached' });

  await page.evaluate('app.dispose(), document.getElementById("game").remove()');
  await expect.poll(() => call('census'), { timeout: 10_000 }).toEqual(before);
});

test('the second sample of the guide runs its own loop', async () => {
  await page.evaluate(`(async () => { ${withoutImports(SAMPLES[1])}; window.second = { game, renderer, camera }; })()`);
  await page.waitForFunction('second.game.simulation.state.tick > 5');
  await page.evaluate('second.renderer.setAnimationLoop(null), second.game.dispose()');
  expect(await page.evaluate('second.camera.position.y')).toBeGreaterThan(1.5);
});
