import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { openModule } from '../support/browser.ts';
import { roomMap } from '../support/bsp-writer.ts';
import { materialsMap, PLACES, sceneMap } from './picture-maps.ts';

const { page, problems, close } = await openModule(new URL('./map-page.ts', import.meta.url));
afterAll(close);
afterEach(() => expect(problems.splice(0)).toEqual([]));

const call = (name, ...args) => page.evaluate(([name, args]) => subject[name](...args), [name, args]);
async function look(...args) {
  const seen = await call('look', ...args);
  expect(seen.error).toBe(0);
  return seen;
}
const lookDown = ([x, y, z], settings) => look([x, y - 0.1, z + 30], [x, y, z], settings);
const lookUp = ([x, y, z], settings) => look([x, y - 0.1, z], [x, y, z + 30], settings);

/** From linear light, by the sRGB formula. */
const shown = (...light) =>
  light.map((part) => 255 * (part < 0.0031308 ? part * 12.92 : 1.055 * part ** (1 / 2.4) - 0.055));
const grey = (light) => shown(light, light, light);
function expectColor({ color }, expected, slack = 4) {
  expect(color.map((part, n) => (Math.abs(part - expected[n]) <= slack ? expected[n] : part))).toEqual(expected);
}

describe('materials', () => {
  beforeAll(() => call('open', materialsMap().toString('base64')));
  const [floor] = grey(0.25);

  test.each(
    Object.entries({
      plain: shown(0.25, 0, 0),
      cutAway: grey(0.25),
      cutKept: shown(0.25, 0, 0),
      additive: new Array(3).fill(floor + 64),
      modulate: new Array(3).fill((floor * 2 * 64) / 255),
      glow: [255, 0, 0],
      detail: grey(0.25 * 0.5),
      detailOver: shown(0, 0, 0.25),
      bumped: shown(0.75, 0, 0),
      ssbump: shown(0, 0, 0.75),
      mirror: shown(0, 0.25, 0),
      masked: grey(0.7152 * 0.25),
      nearRed: [255, 0, 0],
      nearBlue: [0, 0, 255],
      blend: shown(0.125, 0, 0.125),
      sharpBlend: shown(0.25, 0, 0),
      panes: [0.1875 * 255, 0, 0.75 * 255].map((part) => part + floor / 16),
      otherPanes: [0.75 * 255, 0, 0.1875 * 255].map((part) => part + floor / 16),
      tinted: shown(1 - 77 / 255, 0, 0),
      decal: shown(0, 0, 0.25),
    }),
  )('%s', async (name, expected) => expectColor(await lookDown(PLACES[name]), expected));

  test('an overlay lies the right way round, in the light of its face, and ends at its edge', async () => {
    const [x, y, z] = PLACES.overlay;
    expectColor(await lookDown([x - 16, y, z]), shown(0.25, 0, 0));
    expectColor(await lookDown([x + 16, y, z]), shown(0, 0, 0.25));
    expectColor(await lookDown([x + 40, y, z]), grey(0.25));
  });

  test('textures scroll and play with the simulation', async () => {
    await call('step', 2);
    for (const name of ['scroll', 'animated']) expectColor(await lookDown(PLACES[name]), [255, 0, 0]);
    await call('step', 34);
    for (const name of ['scroll', 'animated']) expectColor(await lookDown(PLACES[name]), [0, 0, 255]);
  });
});

test('a pale prop in a strong sun keeps its colour', async () => {
  const map = roomMap({ worldLights: [{ type: 3, intensity: [4, 4, 4], normal: [0, 0, -1] }] });
  await call('open', map.toString('base64'), {
    world: { props: [{ model: 'crate', at: [2.54, 1, 0], frozen: true }] },
  });
  const { color } = await lookDown([100, 0, 70]);
  expect(color[0]).toBeGreaterThan(200);
  expect(color[0]).toBeLessThan(250);
});

describe('a scene', () => {
  beforeAll(async () => {
    // Two hang over the yard, one above its sunlit half and one above its shade.
    const cube = (x, y) => ({ at: [x * 0.0254, 120 * 0.0254, -y * 0.0254], frozen: true });
    await call('open', sceneMap().toString('base64'), { world: { props: [cube(100, 0), cube(100, 400)] } });
    await call('step', 2);
  });

  test('the sky room is seen to scale, with its own depth and fog, and sky faces hide the world', async () => {
    expectColor(await lookUp([30, 30, 100]), [255, 0, 0]);
    expectColor(await lookUp([200, 30, 100]), [0, 255, 0]);
    expectColor(await lookUp([200, 30, 100], { fog: false }), [0, 0, 255]);
    expectColor(await lookUp([30, 30, 100], { noSky: true }), [255, 255, 255]);
  });

  test('from outside the map there is no sky', async () => {
    expectColor(await lookUp([4000, 0, 100]), [0x14, 0x17, 0x1c]);
  });

  test("the map's fog covers the world", async () => {
    expectColor(await look([-500, 100, 60], [300, 100, 0]), [255, 0, 255]);
    expectColor(await look([-500, 230, 130], [300, 230, 130]), [0, 0, 255]);
  });

  test('a door keeps the light that was baked for it', async () => {
    // The writer lights a brush model in its own frame, which is in the sun; the light around the door is less.
    expectColor(await lookDown([-300, 400, 20]), grey(0.7));
  });

  test('visibility data saves triangles and changes nothing', async () => {
    const [culled, whole] = [
      await look([0, 0, 60], [100, 0, 60]),
      await look([0, 0, 60], [100, 0, 60], { noVis: true }),
    ];
    expect(culled.triangles).toBeLessThan(whole.triangles);
    expect(culled.sum).toBe(whole.sum);
  });

  test('water hides its bed by depth, fogs the eye inside it, and has two looks', async () => {
    expectColor(await lookDown([-436, -436, 100], { waves: false }), [0, 128, 0], 14);
    expect((await lookDown([-236, -436, 100], { waves: false })).color[0]).toBeGreaterThan(120);
    expectColor(await look([-490, -436, 50], [-400, -436, 40]), [0, 128, 0]);
    const [waves, flat] = [await lookDown([-436, -436, 100]), await lookDown([-436, -436, 100], { waves: false })];
    expect(waves.sum).not.toBe(flat.sum);
  });

  test('water mirrors the sky, but hardly under a roof', async () => {
    const blueAt = async (x, y) => (await look([x - 40, y, 30], [x, y, 10], { waves: false })).color[2];
    expect(await blueAt(-65, -440)).toBeGreaterThan(2 * (await blueAt(755, -40)));
  });

  test('a style flickers, and is sent only when it changes', async () => {
    expectColor(await lookDown([480, -480, 0]), grey(0.7));
    await call('step', 10);
    expect((await lookDown([480, -480, 0])).texels).toBe(0);
    await call('step', 50);
    const bright = await lookDown([480, -480, 0]);
    expectColor(bright, grey(0.7 + (0.1 * 25) / 12));
    expect(bright.texels).toBeGreaterThan(0);
  });

  test('a trigger switches a baked light on', async () => {
    expectColor(await lookDown([750, 0, 0]), grey(0.05));
    await call('step', 5, ['setpos 850 0 1']);
    expectColor(await lookDown([750, 0, 0]), grey(0.5));
  });

  test("a prop's shadow takes away the sun and no more, and leaves baked shade alone", async () => {
    for (const [y, sunlit] of [
      [0, 0.7],
      [400, 0.1],
    ]) {
      expectColor(await lookDown([190, y, 0]), grey(0.1));
      expectColor(await lookDown([190, y, 0], { shadows: false }), grey(sunlit));
    }
  });
});
