import { expect, it } from 'vitest';
import { area, around, brightness, changed, EYE, extentOf, pixelsIn } from '../render/pictures.ts';
import { floor, remoteGame } from '../render/remote.ts';

const { open, step, draw, page } = await remoteGame();

const hueAt = (picture, where) => {
  const [{ rgb }] = pixelsIn(picture, where);
  return ['red', 'green', 'blue'][rgb.indexOf(Math.max(...rgb))];
};

it('traces shapes that hide triangles and are hidden by them, also from inside their box, and their effects', async () => {
  const ball = { sphere: { radius: 'size' }, color: '#ff0000', at: [0, EYE, -6] };
  // The second ball stretches the box around the camera.
  const union = [ball, { sphere: { radius: 0.2 }, at: [0, 4, 4] }];
  const shape = { parameters: { size: { value: 1, min: 1, max: 2 } }, shape: { union } };
  const bar = (x, z) => ({
    min: [x - 0.2, EYE - 0.2, z - 0.1],
    max: [x + 0.2, EYE + 0.2, z],
    material: 'plaster',
    color: '#0000ff',
  });
  await open(
    {
      environment: { sun: { direction: [0, 1, 0.3] } },
      layers: [
        { kind: 'blocks', boxes: [floor(), bar(-0.5, -4.5), bar(0.5, -7.5), bar(0, -5.1)] },
        { kind: 'sdf', shape, animate: { size: { seconds: 2 } }, gloss: 0 },
      ],
    },
    { settings: { quality: 'medium' } },
  );
  await step(1);
  const traced = await draw();
  const widthOf = (picture) => {
    const row = pixelsIn(picture, area(0, 8, 80, 1));
    return extentOf(row.filter(({ rgb: [red, green, blue] }) => red > 2 * Math.max(green, blue))).width;
  };
  expect(hueAt(traced, around([-0.5, EYE, -4.5], 1))).toBe('blue');
  expect(hueAt(traced, around([0.5, EYE, -7.5], 1))).toBe('red');
  // The third bar is inside the ball, but for its corners.
  expect(hueAt(traced, area(0, 0, 1))).toBe('red');
  const outline = 120 / Math.sqrt(35);
  expect(Math.abs(widthOf(traced) - 2 * Math.sqrt(outline ** 2 - 64))).toBeLessThan(2.5);
  expect(brightness(traced, around([0, 0, -6.5], 1))).toBeLessThan(brightness(traced, around([3, 0, -6.5], 1)) - 20);

  const meshed = await draw({}, { quality: 'low' });
  expect(meshed.stats.triangles).toBeGreaterThan(traced.stats.triangles + 300);
  expect(Math.abs(widthOf(meshed) - widthOf(traced))).toBeLessThan(2.5);
  expect(hueAt(await draw({}, { steps: true }), area(0, 10, 1))).toBe('blue');

  await step(60);
  const grown = await draw();
  expect(widthOf(grown)).toBeGreaterThan(2 * widthOf(traced));

  await page.evaluate(() => subject.game.sim.world.clay.prepare());
  const aimed = { slime: 0.85, lava: 0.45, 'smoke 0.6': -0.5, 'clay add 3.6 0.3 -3.5 0.6': -0.8 };
  for (const [line, yaw] of Object.entries(aimed)) await step(1, { run: [line], yaw, pitch: -0.36 });
  await step(10, { yaw: 0, pitch: 0 });
  await page.evaluate(() => subject.game.view.settled(subject.game));
  const effects = await draw();
  const placeOf = (yaw, y) => around([-4.3 * Math.sin(yaw), y, -4.3 * Math.cos(yaw)], 3);
  expect(hueAt(effects, placeOf(0.85, 0.5))).toBe('green');
  const lava = pixelsIn(effects, placeOf(0.45, 0));
  expect(lava.every(({ rgb: [red, , blue] }) => red > 1.5 * blue)).toBe(true);
  expect(changed(effects, grown, placeOf(-0.5, 0.4)).length).toBeGreaterThan(18);
  expect(changed(effects, grown, around([3.6, 0.5, -3.5], 3), 20)).toHaveLength(36);

  const snowfall = { id: 99, origin: 0, position: { x: 0, y: 0, z: 0 }, radius: 50, since: -9999 };
  await page.evaluate((fall) => subject.game.sim.state.goo.snow.push(fall), snowfall);
  const top = around([3.6, 0.85, -3.5], 2, 1);
  // Fresh clay is bare until snow has had time to settle on it.
  expect(changed(await draw(), effects, top)).toHaveLength(0);
  await step(1500);
  expect(brightness(await draw(), top)).toBeGreaterThan(brightness(effects, top) + 30);
});
