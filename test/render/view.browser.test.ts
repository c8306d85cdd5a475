import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { dxtBytes } from '../../src/assets/dxt.ts';
import { createRandom, nextRandom } from '../../src/core/random.ts';
import { Button } from '../../src/sim/command.ts';
import { openModule } from '../support/browser.ts';

const { page, problems, close } = await openModule(new URL('./scene.ts', import.meta.url));
afterAll(close);
afterEach(() => expect(problems.splice(0)).toEqual([]));

const [WIDTH, HEIGHT] = [320, 180];
const EYE = 64 * 0.0254;
/** Pixels for each metre at one metre's distance, at the scene's field of view of 90°. */
const FOCAL = HEIGHT / 2 / 0.75;
const RED = { color: [1, 0, 0] };

const toByte = (light) => 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);
const toLight = (byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4;
const furthest = (a, b) => a.reduce((most, value, n) => Math.max(most, Math.abs(value - b[n])), 0);
const flat = (rgba) => ({ format: 'rgba8', levels: [{ width: 1, height: 1, data: rgba }] });

async function photograph(scene) {
  const { pixels, counts, error } = await page.evaluate((given) => subject.photograph(given), scene);
  expect(error).toBe(0);
  /** From the middle, with y up. */
  const at = (x, y) => [...pixels.subarray(4 * ((HEIGHT / 2 + y) * WIDTH + WIDTH / 2 + x))].slice(0, 3);
  const row = (y) =>
    Array.from({ length: WIDTH }, (_, x) => 4 * ((HEIGHT / 2 + y) * WIDTH + x)).map((n) => [
      ...pixels.subarray(n, n + 3),
    ]);
  return { pixels, counts, at, row };
}

const redWidth = ({ row }) => row(0).filter(([red, green]) => red > 250 && green < 5).length;

function expectLight(pixel, light, within = 1.5) {
  expect(furthest(pixel, light.map(toByte)), `${pixel} against ${light.map(toByte)}`).toBeLessThan(within);
}

describe('surfaces', () => {
  test('baked light multiplies the albedo, for each pixel, and may exceed 1', async () => {
    // With exponent 17, a mantissa of 128 is a light of 1.
    const pack = ([red, green, blue]) => ((red * 128) | ((green * 128) << 9) | ((blue * 128) << 18) | (17 << 27)) >>> 0;
    const [left, right] = [
      [0.25, 0.5, 3],
      [1, 0.125, 0.5],
    ];
    const albedo = [200, 128, 90];
    const { at } = await photograph({
      world: { environment: { sun: { direction: [0, 0, 1] } } },
      walls: [
        {
          material: { shading: 'baked', texture: flat([...albedo, 0]) },
          lightmap: { width: 2, height: 1, data: [pack(left), pack(right)] },
        },
      ],
    });
    const times = (light) => light.map((value, n) => value * toLight(albedo[n]));
    expectLight(at(-100, 0), times(left));
    expectLight(at(100, 0), times(right));
    expectLight(at(0, 0), times(left.map((value, n) => (value + right[n]) / 2)));
  });

  test.each([60, 100])('a field of view of %i° is measured across a 4:3 picture', async (fov) => {
    const picture = await photograph({ walls: [{ half: 0.5, distance: 2, material: RED }], frame: { fov } });
    expect(Math.abs(redWidth(picture) - (((HEIGHT * 4) / 3) * 0.25) / Math.tan((fov * Math.PI) / 360))).toBeLessThan(
      1.1,
    );
  });

  test.each([
    ['dxt1', 16, 16, 5, true],
    ['dxt3', 16, 8, 2, true],
    ['dxt5', 256, 256, 3, true],
    ['dxt1', 2, 2, 2, false],
    ['dxt5', 10, 6, 1, false],
    ['dxt1', 12, 20, 4, false],
  ])(
    '%s at %i×%i with %i levels looks the same with and without DXT on the GPU',
    async (format, width, height, count, asIs) => {
      const random = createRandom(width);
      const levels = Array.from({ length: count }, (_, n) => {
        const size = { width: Math.max(1, width >> n), height: Math.max(1, height >> n) };
        return {
          ...size,
          data: Array.from({ length: dxtBytes(format, size.width, size.height) }, () => nextRandom(random) * 256),
        };
      });
      const walls = [
        { half: 0.5, material: { texture: { format, levels }, blend: 'translucent' } },
        { half: 4, distance: 2, material: RED },
      ];
      const [direct, decoded] = [await photograph({ walls }), await photograph({ walls, hideDxt: true })];
      expect([direct.counts.compressed, decoded.counts.compressed]).toEqual([asIs ? count : 0, 0]);
      expect(furthest(direct.pixels, decoded.pixels)).toBeLessThanOrEqual(4);
      expect(new Set(direct.row(0).map(String)).size).toBeGreaterThan(Math.min(width, 20));
    },
  );

  test('a missing texture is its colour under a faint grid', async () => {
    const { at } = await photograph({ walls: [{ material: { color: [0.2, 0.4, 0.6], missing: true } }] });
    expectLight(at(30, 30), [0.2, 0.4, 0.6]);
    expect(at(0, 30)[2] / at(30, 30)[2]).toBeLessThan(0.98);
    expect(at(0, 30)[2] / at(30, 30)[2]).toBeGreaterThan(0.85);
  });

  test.each([
    ['cutout', 100, [255, 0, 0]],
    ['cutout', 150, [0, 255, 0]],
    ['translucent', 51, [204, 51, 0]],
    ['additive', 51, [255, 51, 0]],
  ])('%s green with alpha %i over red', async (blend, alpha, expected) => {
    const { at } = await photograph({
      walls: [{ material: { blend, texture: flat([0, 255, 0, alpha]) } }, { distance: 2, material: RED }],
    });
    expect(furthest(at(0, 0), expected)).toBeLessThanOrEqual(1);
  });

  test('fog grows with the square of the way through it', async () => {
    const world = { environment: { fog: { color: '#00f', start: 2, end: 18 } } };
    expectLight((await photograph({ world, walls: [{ distance: 10, material: RED }] })).at(0, 0), [0.75, 0, 0.25]);
  });

  test('a sky surface hides what is behind it, and shows the sky box as seen from inside', async () => {
    const skybox = [0, 1, 2, 3, 4, 5].map((side) =>
      [0, 1, 2, 3].flatMap((n) => [side * 40, (n & 1) * 200, (n >> 1) * 200, 255]),
    );
    const walls = [{ material: { shading: 'sky' } }, { half: 2, distance: 2, material: RED }];
    const turn = Math.PI / 2;
    for (const [side, yaw, pitch] of [
      [0, -turn, 0],
      [1, turn, 0],
      [2, -turn, turn],
      [3, -turn, -turn],
      [4, 2 * turn, 0],
      [5, 0, 0],
    ]) {
      const { at } = await photograph({ walls, skybox, frame: { yaw, pitch } });
      expect(furthest([...at(-80, 80), ...at(80, -80)], [side * 40, 0, 0, side * 40, 200, 200])).toBeLessThanOrEqual(1);
    }
  });
});

describe('props and light', () => {
  const ball = { model: 'ball', radius: 1, at: [0, EYE, -3], frozen: true };
  const sunny = {
    sun: { direction: [0, 1, 0], color: '#fff' },
    ambient: { above: '#fff', brightness: 0.25 },
    exposure: 0.5,
  };

  test('a prop takes its tint times the ambient cube and its share of the sun', async () => {
    const { at } = await photograph({
      world: { props: [{ ...ball, color: '#ff80ff' }], environment: { sun: { direction: [0, 0, 1], color: '#f00' } } },
      walls: [],
      probe: { cube: [...Array(12).fill(0), 0.1, 0.6, 0.3, 1, 1, 1], sun: 0.5 },
    });
    expectLight(at(0, 0), [0.6, 0.6 * toLight(128), 0.3], 2.5);
  });

  test('a prop shades the floor from the sun, and leaves a contact shadow without one', async () => {
    const under = [0, Math.round((-FOCAL * EYE) / 3)];
    const darkening = async (environment, y) => {
      const { at } = await photograph({ world: { environment, props: [{ ...ball, radius: 0.5, at: [0, y, -3] }] } });
      return toLight(at(...under)[1]) / toLight(at(120, under[1])[1]);
    };
    expect(await darkening(sunny, 4)).toBeCloseTo(0.25 / 1.25, 1);
    expect(await darkening({}, 4)).toBeGreaterThan(0.85);
    expect(await darkening({}, 0.9)).toBeLessThan(0.6);
  });

  test('draw calls do not grow with props, and disposal frees what was made', async () => {
    const draw = (count) =>
      photograph({
        world: {
          environment: sunny,
          props: Array.from({ length: count }, (_, n) => ({ at: [n, 1, -5], frozen: true })),
        },
        frame: { viewmodel: true },
      });
    const [few, many, bare] = [await draw(1), await draw(200), await photograph({ walls: [] })];
    expect(many.counts).toEqual(few.counts);
    // What is left in a bare view is three.js's own stand-in textures.
    expect(many.counts).toMatchObject({ buffers: 0, programs: 0, textures: bare.counts.textures });
  });

  test('props that come after the first frame are drawn', async () => {
    const spawns = Array.from({ length: 40 }, (_, n) => ({
      run: ['spawn ball'],
      yaw: n === 39 ? 0 : Math.PI,
      pitch: -0.4,
    }));
    const early = await photograph({ steps: [{ ...spawns[0], draw: true }, ...spawns.slice(1)] });
    expect(furthest(early.pixels, (await photograph({ steps: spawns })).pixels)).toBeLessThan(12);
  });

  test('the picture is the same 10,000 km out', async () => {
    const draw = (x) =>
      photograph({ at: [x, 0, x], world: { props: [{ ...ball, at: [x, EYE, x - 3] }] }, frame: { viewmodel: true } });
    const [near, far] = [await draw(0), await draw(1e7 + 0.37)];
    expect(near.pixels.filter((value, n) => Math.abs(value - far.pixels[n]) > 8).length).toBeLessThan(60);
  });

  test('the beam shows while firing', async () => {
    const walls = [{ half: 20, distance: 9, material: { color: [0, 0, 0] } }];
    const brightest = async (buttons) =>
      Math.max(...(await photograph({ walls, steps: [{ buttons }] })).row(-12).flat());
    expect(await brightest(0)).toBe(0);
    expect(await brightest(Button.fire)).toBeGreaterThan(120);
  });

  test('water tints what a swimmer sees', async () => {
    const walls = [{ distance: 5, material: { color: [1, 1, 1] } }];
    const [red, , blue] = (await photograph({ walls, blocks: { water: [{ min: [-9, 0, -9], max: [9, 5, 9] }] } })).at(
      0,
      0,
    );
    expect(blue - red).toBeGreaterThan(50);
  });
});

describe('between ticks', () => {
  const walls = [{ half: 0.5, distance: 2, material: RED }];

  test('the eye is blended, but not across a teleport', async () => {
    const widthAt = async (steps, alpha) => redWidth(await photograph({ walls, steps, frame: { alpha } }));
    const teleport = [{}, { run: ['teleport 0 0 -1'] }];
    expect(await widthAt(teleport, 0.1)).toBe(FOCAL);
    const running = Array(20).fill({ buttons: Button.forward });
    const [before, between, after] = [
      await widthAt(running, 0),
      await widthAt(running, 0.5),
      await widthAt(running, 1),
    ];
    expect(before).toBe(await widthAt(running.slice(1), 1));
    expect(between).toBeGreaterThan(before);
    expect(between).toBeLessThan(after);
  });
});
