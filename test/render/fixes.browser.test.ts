import { describe, expect, test } from 'vitest';
import { OVERLAY_COLORS } from '../../src/render/collision-overlay.ts';
import { area, around, brightness, changed, EYE, mean, pixelsIn } from './pictures.ts';
import { blocks, floor, remoteGame } from './remote.ts';

const { open, step, draw } = await remoteGame();

const SKY = area(0, 70, 160, 20);
const NEAR_FLOOR = area(0, -82, 160, 8);
const onAndOff = async (name, frame, settings) => [
  await draw(frame, { ...settings, [name]: true }),
  await draw(frame, { ...settings, [name]: false }),
];
const ratio = (on, off, where) => brightness(on, where) / brightness(off, where);

describe('each visual fix, against the same picture without it', () => {
  const wall = { min: [1, 0, -5], max: [6, 3, -4], material: 'plaster' };
  const crate = { size: [1, 1, 1], at: [-2, 0.5, -4], frozen: true };
  const court = {
    ...blocks(floor(), wall),
    props: [crate],
    environment: { sun: { direction: [0, 1, -1] }, exposure: 0.5 },
  };
  const FOOT_OF_CRATE = around([-2, 0, -3.42], 8, 1);
  const FOOT_OF_WALL = around([3, 0.08, -4], 20, 2);
  const TOP_OF_WALL = around([3, 2.3, -4], 20, 8);

  test('contact shadows darken the floor by a crate', async () => {
    await open(court);
    const [on, off] = await onAndOff('contactShadows');
    expect(ratio(on, off, FOOT_OF_CRATE)).toBeLessThan(0.9);
    for (const where of [SKY, NEAR_FLOOR, FOOT_OF_WALL]) expect(changed(on, off, where)).toEqual([]);
  });

  test('vertex occlusion darkens the foot of a wall', async () => {
    const [on, off] = await onAndOff('vertexAo');
    expect(ratio(on, off, FOOT_OF_WALL)).toBeLessThan(0.9);
    for (const where of [SKY, NEAR_FLOOR, TOP_OF_WALL, FOOT_OF_CRATE]) expect(changed(on, off, where)).toEqual([]);
  });

  test('SSAO darkens the feet of both, at high quality only', async () => {
    const [on, off] = await onAndOff('ssao', {}, { quality: 'high' });
    for (const where of [FOOT_OF_WALL, FOOT_OF_CRATE]) expect(ratio(on, off, where)).toBeLessThan(0.93);
    for (const where of [SKY, NEAR_FLOOR, TOP_OF_WALL]) expect(changed(on, off, where)).toEqual([]);
    expect(changed(...(await onAndOff('ssao')))).toEqual([]);
  });

  test('the shadow map darkens the floor on the side away from the sun', async () => {
    const [on, off] = await onAndOff('shadows');
    expect(ratio(on, off, around([2, 0, -3], 10, 4))).toBeLessThan(0.75);
    expect(ratio(on, off, around([-2, 0, -3], 6, 3))).toBeLessThan(0.75);
    for (const where of [SKY, around([0, 0, -3], 10, 10)]) expect(changed(on, off, where)).toEqual([]);
  });

  test('the sun disc is the brightest thing, where the sun is', async () => {
    await open({ ...blocks(floor()), environment: { sun: { direction: [0.1, 0.5, -1] } } });
    const [on, off] = await onAndOff('sunDisc');
    expect(brightness(on, area(12, 60, 1))).toBeGreaterThan(245);
    expect(brightness(off, area(12, 60, 1))).toBeLessThan(235);
    expect(brightness(on, area(24, 60, 1))).toBeLessThan(240);
    for (const where of [area(-145, 20, 15), NEAR_FLOOR]) expect(changed(on, off, where)).toEqual([]);
  });

  test('fog turns a far tower into the sky behind it, and leaves what is near', async () => {
    const environment = { fog: { start: 10, end: 60 }, sun: false };
    const tower = { min: [-20, 0, -90], max: [20, 60, -80], material: 'brick' };
    await open({ ...blocks(floor(), tower), environment });
    const [on, off] = await onAndOff('fog');
    // Clouds cover some of the sky beside the tower, so the clearest pixel of each row stands for it.
    const clearest = (picture, where) => Math.min(...pixelsIn(picture, where).map(({ rgb }) => rgb[0]));
    for (const y of [4, 50]) {
      const sky = Math.min(clearest(on, area(-45, y, 12, 1)), clearest(on, area(45, y, 12, 1)));
      expect(Math.abs(clearest(on, area(0, y, 25, 1)) - sky)).toBeLessThan(8);
    }
    expect(changed(on, off, area(0, 30, 20), 20).length).toBe(1600);
    expect(changed(on, off, NEAR_FLOOR)).toEqual([]);
  });

  test('ACES keeps the detail in sunlit stone that would burn out', async () => {
    await open({ ...blocks(floor('paving')), environment: { sun: { brightness: 3.5 } } });
    const [on, off] = await onAndOff('aces');
    const burnt = (picture) => mean(pixelsIn(picture, NEAR_FLOOR).map(({ rgb }) => (rgb[0] === 255 ? 1 : 0)));
    expect(burnt(off)).toBeGreaterThan(0.8);
    expect(burnt(on)).toBe(0);
  });

  test('tile variation makes one repeat of a texture differ from the next, the same way every time', async () => {
    // At this distance a repeat of two metres is 80 pixels.
    const bricks = blocks(floor(), { min: [-9, 0, -4], max: [9, 3, -3], material: 'brick' });
    await open(bricks);
    const [on, off] = await onAndOff('tileVariation');
    const unlikeNext = (picture) => {
      const next = pixelsIn(picture, area(40, 15, 40, 25));
      return mean(pixelsIn(picture, area(-40, 15, 40, 25)).map(({ rgb }, n) => Math.abs(rgb[1] - next[n].rgb[1])));
    };
    expect(unlikeNext(off)).toBeLessThan(1);
    expect(unlikeNext(on)).toBeGreaterThan(5);
    expect(changed(on, off, area(0, 75, 160, 15))).toEqual([]);
    await open(bricks);
    expect(changed(on, await draw(), undefined, 0)).toEqual([]);
  });

  test('generated materials glint towards the sun, and show relief in raking light', async () => {
    await open({ ...blocks(floor('tile')), environment: { sun: { direction: [0, 0.5, -1] }, exposure: 0.4 } });
    const [on, off] = await onAndOff('pbr');
    expect(ratio(on, off, area(0, -60, 6))).toBeGreaterThan(1.3);
    expect(ratio(on, off, area(-130, -70, 10))).toBeLessThan(1.12);
    expect(changed(on, off, SKY)).toEqual([]);

    const stones = { min: [-9, 0, -2], max: [9, 2.2, -1], material: 'stone' };
    await open({ ...blocks(floor(), stones), environment: { sun: { direction: [0, 1, 0.25] } } });
    const [bumpy, smooth] = await onAndOff('pbr');
    expect(changed(bumpy, smooth, area(0, 0, 100, 50), 12).length).toBeGreaterThan(500);
    expect(ratio(bumpy, smooth, area(0, 0, 100, 50))).toBeCloseTo(1, 1);
  });

  test('shadow edges are soft, and hold still as the camera moves by parts of a texel', async () => {
    const slats = [-3, -2, -1, 0, 1, 2].map((x) => ({
      size: [0.4, 0.1, 9],
      at: [x, 4, -1],
      rotate: [0, 20, 0],
      frozen: true,
    }));
    await open({
      ...blocks(floor()),
      props: slats,
      environment: { sun: { direction: [0.1, 1, 0.05] }, exposure: 0.5 },
    });
    // The map is centred far ahead of the eye, so it slides by parts of a texel while the picture barely moves.
    await step(1, { run: ['noclip'] });
    const frame = { pitch: -Math.PI / 2, fov: 40 };
    const flicker = async (softShadows) => {
      const pictures = [];
      for (const height of [0, 0.001, 0.002]) {
        await step(1, { run: [`teleport ${height / 4} ${0.5 + height} 0`] });
        pictures.push(await draw(frame, { softShadows }));
      }
      await step(1, { run: ['teleport 0 0.5 0'] });
      for (const turn of [1, 2])
        pictures.push(await draw({ ...frame, pitch: frame.pitch + turn * 0.0003 }, { softShadows }));
      const levels = pixelsIn(pictures[0]).map(({ rgb }) => rgb[1]);
      const [dark, light] = [levels.reduce((a, b) => Math.min(a, b)), levels.reduce((a, b) => Math.max(a, b))];
      return {
        jumps: mean(pictures.slice(1).map((picture) => changed(picture, pictures[0], undefined, 6).length)),
        penumbra: levels.filter((level) => Math.abs(level - (dark + light) / 2) < (light - dark) / 4).length,
      };
    };
    const [soft, hard] = [await flicker(true), await flicker(false)];
    expect(soft.jumps).toBe(0);
    expect(hard.jumps).toBeGreaterThan(50);
    expect(soft.penumbra).toBeGreaterThan(10 * hard.penumbra + 500);
  });
});

describe('water', () => {
  const sea = {
    layers: [
      {
        kind: 'blocks',
        boxes: [
          { min: [-1, -4, -1], max: [1, 0, 1] },
          { min: [-900, -5, -900], max: [900, -4, 900], material: 'plaster', color: '#000' },
        ],
        water: [{ min: [-900, -4, -900], max: [900, -1, 900] }],
      },
    ],
    environment: { fog: false, sun: { direction: [0.5, 0.5, -1] } },
  };

  test('waves move the near water and have faded at the horizon', async () => {
    await open(sea);
    const [on, off] = await onAndOff('waves');
    expect(changed(on, off, area(-80, -35, 60, 20)).length).toBeGreaterThan(2000);
    expect(changed(on, off, SKY)).toEqual([]);
    const far = { fov: 4 };
    expect(changed(...(await onAndOff('waves', far)), area(0, -14, 160, 3), 6)).toEqual([]);
    await step(20);
    const [laterOn, laterOff] = await onAndOff('waves');
    expect(changed(on, laterOn, area(-80, -35, 60, 20)).length).toBeGreaterThan(1000);
    expect(changed(off, laterOff, area(-80, -35, 60, 20)).length).toBeLessThan(50);
  });

  test('it mirrors more of the sky at a glancing angle, and glints under the sun', async () => {
    const calm = await draw({}, { waves: false });
    expect(brightness(calm, area(-80, -6, 40, 2)) - brightness(calm, area(-80, -80, 40, 4))).toBeGreaterThan(50);
    expect(brightness(calm, area(60, -60, 2)) - brightness(calm, area(-60, -60, 2))).toBeGreaterThan(90);
  });

  test("waves lift and lower the waterline on a post, and open no gap at the pool's wall", async () => {
    const boxes = [
      { min: [-9, -1, -9], max: [9, 0, 9], color: '#f00', material: 'plaster' },
      { min: [-9, 0, -7], max: [9, 3, -6], color: '#f00', material: 'plaster' },
    ];
    const post = { size: [0.5, 3, 0.5], at: [0, 1, -3.5], frozen: true, color: '#000' };
    await open({ layers: [{ kind: 'blocks', boxes, water: [{ min: [-9, 0, -6], max: [9, 1, -1] }] }], props: [post] });
    const waterlines = async (waves) => {
      const picture = await draw({ fov: 45 }, { oneMaterial: true, waves });
      return [0, 90].map((x) => pixelsIn(picture, area(x, -45, 1, 40)).findLast(({ rgb }) => rgb[0] > 195).y);
    };
    const [calmPost, calmWall] = await waterlines(false);
    const rises = [];
    for (let n = 0; n < 6; n++) {
      await step(35);
      const [post, wall] = await waterlines(true);
      rises.push(post - calmPost);
      expect(wall).toBeGreaterThanOrEqual(calmWall);
    }
    expect([Math.min(...rises) < -1, Math.max(...rises) > 1]).toEqual([true, true]);
  });
});

describe('debug switches', () => {
  test('no sky, one material and no culling', async () => {
    await open(blocks(floor('grass'), { min: [-9, 0, -30], max: [9, 9, -20], material: 'brick' }));
    const usual = await draw();
    const skyless = await draw({}, { noSky: true });
    expect(brightness(skyless, SKY)).toBe(0);
    expect(changed(skyless, usual, NEAR_FLOOR)).toEqual([]);
    const grey = await draw({}, { oneMaterial: true });
    expect(new Set(pixelsIn(grey, NEAR_FLOOR).flatMap(({ rgb }) => rgb)).size).toBe(1);

    await step(1, { run: ['noclip', 'teleport 0 2 -25'] });
    expect(brightness(await draw({}, { noSky: true }), SKY)).toBe(0);
    expect(brightness(await draw({}, { noSky: true, noCull: true }), SKY)).toBeGreaterThan(30);
  });

  test('the collision overlay shows each kind of shape in its colour, through a wall', async () => {
    const screen = { min: [-9, 0, -1.5], max: [9, 9, -1], material: 'plaster', color: '#000' };
    const boxes = [
      floor(),
      screen,
      { min: [-5, 0, -6], max: [-4, 1, -5] },
      { min: [4, 0, -6], max: [5, 1, -5], material: 'clip' },
    ];
    const props = [{ size: [1, 1, 1], at: [0, 3.5, -5.5], frozen: true }];
    await open({ ...blocks(...boxes), props }, { terrain: [-1, 1, -5, 1, 1, -5, 0, 2, -7] });
    const picture = await draw({}, { collision: true });
    const shows = (shown, kind, where, opacity = 0.45) =>
      pixelsIn(shown, where).some(({ rgb }) =>
        rgb.every((part, n) => Math.abs(part - 255 * opacity * OVERLAY_COLORS[kind][n]) < 12),
      );
    expect(brightness(await draw())).toBeLessThan(1);
    expect(shows(picture, 'brush', around([-4.5, 1, -5]))).toBe(true);
    expect(shows(picture, 'volume', around([4.5, 1, -5]))).toBe(true);
    expect(shows(picture, 'prop', around([0, 3, -5]))).toBe(true);
    expect(shows(picture, 'terrain', around([0.5, 1.5, -6]))).toBe(true);
    expect(shows(picture, 'bounds', around([1, EYE, -5]))).toBe(true);
    expect(shows(picture, 'player')).toBe(false);
    expect(shows(await draw({ camera: 'chase' }, { collision: true }), 'player', undefined, 1)).toBe(true);
  });
});
