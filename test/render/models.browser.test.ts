import { expect, test } from 'vitest';
import { readPng } from '../support/browser.ts';
import { button, modelsIn, useApp } from '../support/browser-app.ts';
import { shell, writeBsp } from '../support/bsp-writer.ts';
import { withStaticProps, writeModel, writeVhv } from '../support/mdl-writer.ts';
import { plainVtf } from '../support/vtf-writer.ts';

const openApp = useApp();

const around = (half, [x, y, z] = [0, 0, 0]) => [
  [x - half, y - half, z - half],
  [x + half, y + half, z + half],
];
const BONES = [
  { name: 'root', parent: -1, at: [0, 0, 0] },
  { name: 'tip', parent: 0, at: [0, 0, 30] },
];
const COLORS = { yellow: [1, 1, 0], blue: [0, 0, 1], magenta: [1, 0, 1], red: [1, 0, 0], green: [0, 1, 0] };
const glowing = (name) => ({
  [`materials/${name}.vmt`]: `UnlitGeneric { $basetexture ${name} }`,
  [`materials/${name}.vtf`]: plainVtf(COLORS[name].map((part) => part * 255)),
});

const GAME = {
  ...glowing('yellow'),
  ...glowing('blue'),
  ...glowing('magenta'),
  'materials/test/prop.vmt': 'VertexLitGeneric { $basetexture white }',
  'materials/white.vtf': plainVtf([255, 255, 255]),
  ...writeModel('models/block.mdl', { box: around(16) }),
  ...writeModel('models/lift.mdl', {
    box: around(10),
    materials: ['yellow'],
    sequences: [
      { name: 'idle' },
      {
        name: 'rise',
        fps: 1,
        moves: {
          0: [
            [0, 0, 0],
            [0, 0, 100],
          ],
        },
      },
    ],
  }),
  ...writeModel('models/doll.mdl', {
    bones: BONES,
    materials: ['magenta'],
    parts: [
      [
        [
          { box: around(8), bone: 0 },
          { box: around(8, [0, 0, 70]), bone: 1 },
        ],
      ],
    ],
    solids: [
      { name: 'root', pieces: [around(8)] },
      { name: 'tip', pieces: [around(8, [0, 10, 40])] },
    ],
    constraints: [{ parent: 0, child: 1, xmin: -170, xmax: 170 }],
  }),
  ...writeModel('models/weapons/v_stick.mdl', {
    box: around(1, [20, -6, 2]),
    materials: ['blue'],
    sequences: [
      { name: 'idle' },
      {
        name: 'fire',
        fps: 1,
        moves: {
          0: [
            [0, 0, 0],
            [0, 12, 0],
          ],
        },
      },
    ],
  }),
};

const baked = (color) => writeVhv(Array(24).fill(color.map((part) => part * 128)));
const MAP = withStaticProps(
  writeBsp({
    brushes: shell([-900, -900, 0], [900, 900, 900], { lid: 'test/lid' }),
    entities: [
      { classname: 'info_player_start', origin: [0, 0, 1] },
      { classname: 'prop_dynamic', model: 'models/lift.mdl', origin: [300, 200, 64], DefaultAnim: 'rise' },
    ],
    pakfile: { 'sp_0.vhv': baked(COLORS.red), 'sp_1.vhv': baked(COLORS.green) },
  }),
  [
    ...[100, -100].map((y) => ({ model: 'models/block.mdl', origin: [300, y, 64] })),
    ...Array.from({ length: 400 }, (_, n) => ({
      model: 'models/block.mdl',
      origin: [800, (n % 20) * 40 - 400, (n / 20) * 20],
      fade: n % 2 ? 300 : 0,
    })),
  ],
);

test('static props, an animated prop, a ragdoll and a viewmodel are drawn where they should be', async () => {
  const files = {
    'a.bsp': MAP,
    ...Object.fromEntries(Object.entries(GAME).map(([path, data]) => [`game/${path}`, data])),
  };
  const { page } = await openApp({ args: ['a.bsp', '--mount', 'game'], files });
  const run = (...steps) =>
    page.evaluate(
      (text) => propyard.runScript(text).then(() => propyard.draw()),
      JSON.stringify({ version: 1, steps }),
    );
  /** The middle and the top of each colour's pixels. */
  async function look() {
    const { width, height, at } = readPng(await page.screenshot({ style: '[role=toolbar] { display: none }' }));
    const pixels = Array.from({ length: width * height }, (_, n) => [n % width, Math.floor(n / width)]);
    return Object.fromEntries(
      Object.entries(COLORS).map(([name, color]) => {
        const found = pixels.filter(([x, y]) => at(x, y).every((part, n) => Math.abs(part - color[n] * 255) < 50));
        const mean = (axis) => found.reduce((sum, pixel) => sum + pixel[axis], 0) / found.length;
        return [name, { x: mean(0) - width / 2, y: height / 2 - mean(1), top: height / 2 - found[0]?.[1] }];
      }),
    );
  }

  await run({ run: 'give hands', look: [90, 0] });
  const away = await page.evaluate('propyard.stats');
  await run({ look: [-90, 0] });
  const facing = await page.evaluate('propyard.stats');
  expect(facing.drawCalls - away.drawCalls).toBeLessThanOrEqual(3);
  // Those that have not faded, at twelve triangles each.
  expect(Math.abs(facing.triangles - away.triangles - 202 * 12)).toBeLessThan(100);
  const first = await look();
  expect(first.red.x).toBeLessThan(-20);
  expect(Math.abs(first.green.x + first.red.x)).toBeLessThan(3);

  await run({ run: 'viewmodel models/weapons/v_stick.mdl', ticks: 70 });
  const second = await look();
  expect(second.yellow.y - first.yellow.y).toBeGreaterThan(25);
  expect(second.blue.x).toBeGreaterThan(50);
  await run({ hold: 'fire' }, { ticks: 60 });
  expect((await look()).blue.x).toBeLessThan(-40);

  await run({ look: [-90, -25] });
  await page.keyboard.press('KeyQ');
  await page.getByLabel('Mounted folders').selectOption('models/');
  await button(page, 'doll').locator('img').waitFor();
  await button(page, 'doll').click();
  await expect.poll(() => modelsIn(page)).toContain('models/doll.mdl#part=2');
  await run({ look: [-90, 0] });
  expect((await look()).magenta.top).toBeGreaterThan(0);
  await run({ ticks: 200 });
  expect((await look()).magenta.top).toBeLessThan(-20);
});
