import { describe, expect, test } from 'vitest';
import { Button } from '../../src/sim/command.ts';
import { area, around, brightness, changed, EYE, extentOf, mean, pixelsIn } from './pictures.ts';
import { blocks, floor, remoteGame } from './remote.ts';

const { page, open, step, draw } = await remoteGame();

const CHASE = { camera: 'chase' };
const GUN = { viewmodel: true };
/** With these and a black world, only what is being tested has any light. */
const DARK = { settings: { noSky: true, fog: false } };
const black = (box) => ({ ...box, material: 'plaster', color: '#000' });
const VOID = blocks(black(floor()));
const lit = (picture, where) => pixelsIn(picture, where).filter(({ rgb }) => Math.max(...rgb) > 12);

describe('the chase camera', () => {
  const marker = { min: [-0.5, 3, -4.1], max: [0.5, 4, -4], material: 'plaster', color: '#0f0' };
  /** The marker's width tells how far back the camera is. */
  const markerWidth = async () =>
    extentOf(pixelsIn(await draw(CHASE)).filter(({ rgb: [red, green] }) => green > 150 && red < 20)).width;

  test('shows the avatar, and orbits it with the mouse', async () => {
    await open(VOID, DARK);
    await step(5);
    expect(lit(await draw())).toEqual([]);
    const [behind, turned] = [await draw(CHASE), await draw({ ...CHASE, yaw: 2 })];
    for (const picture of [behind, turned]) {
      const { height, left, right } = extentOf(lit(picture));
      expect(height).toBeGreaterThan(70);
      expect([left > -60, right < 30]).toEqual([true, true]);
    }
    await step(20, { buttons: Button.forward });
    expect(changed(behind, await draw(CHASE), undefined, 40).length).toBeGreaterThan(200);
  });

  test('stays in front of a wall or a door, hides the avatar when pressed, and eases back out', async () => {
    await open(blocks(black(floor()), marker), DARK);
    await step(5);
    const free = await markerWidth();
    const door = { type: 'door', at: [0, 2, 1.5], size: [9, 4, 1] };
    await open({ ...blocks(black(floor()), marker), entities: [door] }, DARK);
    await step(5);
    const byDoor = await markerWidth();
    await open(blocks(black(floor()), marker, black({ min: [-9, 0, 1], max: [9, 9, 2] })), DARK);
    await step(5);
    expect(await markerWidth()).toBe(byDoor);
    expect(byDoor / free).toBeGreaterThan(1.2);

    await step(20, { buttons: Button.back });
    expect(lit(await draw(CHASE), area(0, -30, 160, 50))).toEqual([]);
    await step(1, { run: ['teleport 0 0 -2'] });
    const widths = [];
    for (const ticks of [1, 20, 200]) {
      await step(ticks, { pitch: 0.4 });
      widths.push(await markerWidth());
    }
    expect(widths[0]).toBeGreaterThan(widths[1]);
    expect(widths[1]).toBeGreaterThan(widths[2]);
  });

  test.each([
    ['slides', { path: [[30, -0.25, 0]], speed: 6 }],
    ['rises', { path: [[0, 30, 0]], speed: 6 }],
    ['spins', { spin: 120 }],
  ])('a platform that %s holds still in the picture, between ticks too', async (_, motion) => {
    const platform = { type: 'platform', at: [0, -0.25, 0], size: [6, 0.5, 6], wait: 0, ...motion };
    await open({ ...blocks(black({ min: [-99, -9, -99], max: [99, -8, 99] })), entities: [platform] }, DARK);
    await step(10, { pitch: -0.5 });
    const outline = async (alpha) => {
      const { top, left, right } = extentOf(lit(await draw({ alpha }, { pbr: false }), area(0, 0, 160, 10)));
      return [top, left, right];
    };
    const first = await outline(1);
    await step(20);
    for (const alpha of [0, 0.5, 1]) {
      for (const [n, edge] of (await outline(alpha)).entries())
        expect(Math.abs(edge - first[n])).toBeLessThanOrEqual(1);
    }
  });
});

describe('the jelly', () => {
  const world = (direction) => ({
    ...VOID,
    rules: 'test-jelly',
    movement: 'arcade',
    environment: { sun: { direction } },
  });
  const isPink = ({ rgb: [red, green] }) => red > green + 30;

  test('its shaded side keeps its colour', async () => {
    const body = async (direction) => {
      await open(world(direction), DARK);
      await step(10, { buttons: Button.forward });
      await step(60);
      const picture = await draw({ fov: 50 });
      const { left, right, top, bottom, width } = extentOf(lit(picture));
      return pixelsIn(picture, area((left + right) >> 1, (top + bottom) >> 1, Math.round(width / 3))).map(
        ({ rgb }) => rgb[0],
      );
    };
    const [sunny, shaded] = [await body([0, 0.3, 1]), await body([0, 0.3, -1])];
    expect(mean(shaded) / mean(sunny)).toBeGreaterThan(0.75);
    // The darkest few are its eyes, seen through it.
    expect(shaded.sort((a, b) => a - b)[Math.floor(shaded.length / 20)]).toBeGreaterThan(110);
  });

  test('it stretches in a jump, squashes on landing and comes to rest', async () => {
    await open(world([0, 1, 1]), DARK);
    const tallness = async () => {
      const { width, height } = extentOf(pixelsIn(await draw()).filter(isPink));
      return height / width;
    };
    await step(10);
    const resting = await tallness();
    await step(9, { buttons: Button.jump });
    expect((await tallness()) / resting).toBeGreaterThan(1.2);
    while (!(await step(1)).includes('land'));
    await step(4);
    expect((await tallness()) / resting).toBeLessThan(0.8);
    await step(120);
    expect((await tallness()) / resting).toBeCloseTo(1, 0.7);
  });

  test('it lets the floor show through, and marks it from the top of a jump', async () => {
    const greenInBody = async (color) => {
      await open({ ...world([0, 1, 1]), ...blocks({ ...floor(), color }) });
      await step(10);
      return mean(pixelsIn(await draw(), area(0, -18, 6)).map(({ rgb }) => rgb[1]));
    };
    expect(-(await greenInBody('#000')) + (await greenInBody('#fff'))).toBeGreaterThan(25);
    await step(30, { buttons: Button.jump });
    const mark = extentOf(changed(await draw(), await draw({}, { contactShadows: false }), undefined, 10));
    expect(mark.width).toBeGreaterThan(15);
    expect(Math.abs(mark.left + mark.right)).toBeLessThan(4);
  });

  test('below the horizon the sky is cloud', async () => {
    await open(blocks({ min: [-0.1, -1, -0.1], max: [0.1, 0, 0.1] }));
    const reds = pixelsIn(await draw(), area(0, -60, 160, 25)).map(({ rgb }) => rgb[0]);
    expect(Math.max(...reds) - Math.min(...reds)).toBeGreaterThan(35);
    expect(Math.min(...reds)).toBeGreaterThan(140);
  });
});

describe('tools', () => {
  test('the viewmodel turns with the view in the same frame, and no wall cuts it', async () => {
    await open(blocks(black(floor()), black({ min: [-9, 0, -4], max: [9, 9, -3] })), DARK);
    await step(30);
    const resting = lit(await draw(GUN, { shadows: false }));
    // Only the sway remains of a sudden turn of a third of a circle.
    const turned = lit(await draw({ ...GUN, yaw: 2 }, { shadows: false }));
    expect(resting.length).toBeGreaterThan(2000);
    expect(Math.abs(extentOf(turned).left - extentOf(resting).left)).toBeLessThan(15);
    await step(90, { buttons: Button.forward });
    await step(60);
    expect(await page.evaluate(() => subject.game.sim.state.players[0].position.z)).toBeLessThan(-2.55);
    expect(lit(await draw(GUN, { shadows: false })).length / resting.length).toBeCloseTo(1, 1);
  });

  test('a new tool is raised, shows its mode, and is put away for bare hands or the dead', async () => {
    await open(VOID, DARK);
    await step(1, { run: ['tool weld'] });
    const rising = extentOf(lit(await draw(GUN))).top;
    await step(60);
    const weld = await draw(GUN);
    expect(extentOf(lit(weld)).top - rising).toBeGreaterThan(15);
    await step(1, { run: ['tool duplicate'] });
    const label = extentOf(changed(weld, await draw(GUN), undefined, 120));
    expect([label.width > 15, label.height < 25]).toEqual([true, true]);
    for (const line of ['give hands', 'give physgun; kill']) {
      await step(30, { run: line.split('; ') });
      expect(lit(await draw(GUN))).toEqual([]);
    }
  });

  const posts = [-2, 2].map((x) => ({ size: [0.5, 0.5, 0.5], at: [x, EYE, -4.25], frozen: true }));
  const click = async (yaw) => {
    await step(1, { yaw, buttons: Button.fire });
    await step(40, { yaw: 0 });
  };
  const AT_POST = Math.atan2(2, 4);

  test('a shot leaves a tracer and a spark for a moment, and a mark until the second click', async () => {
    await open({ ...VOID, props: posts }, DARK);
    await step(40, { run: ['tool rope'] });
    const before = await draw();
    await step(2, { yaw: AT_POST, buttons: Button.fire });
    expect(changed(before, await draw({ yaw: 0 }), area(-10, -10, 20), 60).length).toBeGreaterThan(15);
    await step(40, { yaw: 0 });
    const mark = extentOf(changed(before, await draw()));
    expect(Math.abs((mark.left + mark.right) / 2 - around([-2, EYE, -4]).x)).toBeLessThan(3);
    expect(mark.width).toBeLessThan(16);
  });

  test.each([
    [0, 0],
    // A chain of 4.5 m between points 4 m apart hangs 0.89 m.
    [0.5, 0.89],
    [9, EYE],
  ])('a rope with %f m of slack hangs %f m', async (slack, depth) => {
    await open({ ...VOID, props: posts }, DARK);
    await step(1, { run: [`tool rope slack ${slack}`] });
    await click(AT_POST);
    await click(-AT_POST);
    const { bottom } = extentOf(lit(await draw(), area(0, 0, 2, 90)));
    expect(Math.abs(bottom - around([0, EYE - depth, -4]).y)).toBeLessThan(3);
  });

  test('a thruster flames only while it fires', async () => {
    await open({ ...VOID, props: posts }, DARK);
    await step(1, { run: ['tool thruster'] });
    const bare = await draw();
    await click(AT_POST);
    const idle = await draw();
    expect(changed(bare, idle).length).toBeGreaterThan(20);
    await step(3, { buttons: Button.driveForward });
    const flame = changed(await draw(), idle, undefined, 60);
    expect(flame.filter(({ rgb: [red, , blue] }) => red > 200 && blue < 140).length).toBeGreaterThan(40);
  });

  test("another player's beam leaves their hand", async () => {
    await open(VOID, DARK);
    const player = await page.evaluate(() => subject.game.sim.addPlayer());
    await step(10, { player, run: ['teleport 0 0 -4'], yaw: -Math.PI / 2 });
    const quiet = await draw();
    await step(1, { player, buttons: Button.fire });
    const firing = await draw();
    const tip = lit(quiet).reduce((best, pixel) => (pixel.x > best.x ? pixel : best));
    expect(brightness(firing, area(tip.x + 4, tip.y, 2))).toBeGreaterThan(30);
    expect(extentOf(lit(firing))).toMatchObject({ left: extentOf(lit(quiet)).left, right: 159 });
  });
});

describe('props', () => {
  test('a pickup spins and bobs, and sparkles for a moment when taken', async () => {
    await open({ ...VOID, entities: [{ type: 'pickup', item: 'coin', at: [0, EYE, -2] }] }, DARK);
    const extents = [];
    for (let n = 0; n < 4; n++) {
      await step(20);
      extents.push(extentOf(lit(await draw())));
    }
    const spread = (key) => Math.max(...extents.map((one) => one[key])) - Math.min(...extents.map((one) => one[key]));
    expect([spread('width') > 8, spread('top') > 3]).toEqual([true, true]);
    expect(await step(2, { run: ['teleport 0 0 -2'] })).toContain('pickup');
    await step(8, { run: ['teleport 0 0 0'] });
    expect(lit(await draw()).length).toBeGreaterThan(50);
    await step(60);
    expect(brightness(await draw())).toBe(0);
  });

  test('a prop that is put elsewhere is not drawn on the way', async () => {
    const trigger = {
      type: 'trigger',
      min: [-3, 0, -6],
      max: [-1, 1, -4],
      senses: 'props',
      teleport: { at: [2, 2, -5] },
    };
    await open({ ...VOID, entities: [trigger], props: [{ at: [-2, 2, -5] }] }, DARK);
    let ticks = 0;
    while (!(await step(1)).includes('move')) expect(ticks++).toBeLessThan(100);
    expect(extentOf(lit(await draw({ alpha: 0.5 }))).left).toBeGreaterThan(25);
  });
});
