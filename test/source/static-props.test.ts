import { expect, onTestFinished, test } from 'vitest';
import { createSimulation, memoryFiles, openWorld } from '../../src/engine/index.ts';
import { shell, writeBsp } from '../support/bsp-writer.ts';
import { STATIC_PROP_BYTES, withStaticProps, writeModel, writeVhv } from '../support/mdl-writer.ts';
import { drive } from '../support/play.ts';
import { castRay, largestGap, openMap, toSource } from './open.ts';

const model = 'models/bench.mdl';
const LONG = [
  [0, -10, 0],
  [100, 10, 20],
];
const FILES = {
  ...writeModel(model, {
    box: [
      [0, -10, 0],
      [100, 10, 50],
    ],
    solids: [{ pieces: [LONG], surfaceprop: 'wood' }],
    materials: ['a', 'b'],
    skins: [[0], [1]],
  }),
  'materials/a.vmt': 'VertexLitGeneric { $color "[1 0 0]" }',
  'materials/b.vmt': 'VertexLitGeneric { $color "[0 0 1]" }',
};

function mapWith(props, { layout, pakfile, entities = [] } = {}) {
  const map = writeBsp({
    brushes: shell([-2000, -500, 0], [2000, 500, 1000]),
    pakfile: { ...FILES, ...pakfile },
    entities,
  });
  return withStaticProps(map, props, layout);
}

const heightAt = (layer, x, y) => Math.round(castRay(layer, [x, y, 300], [x, y, -5]).end[2]) + 0;

test.each(Object.keys(STATIC_PROP_BYTES).map(Number))(
  'records of version %i are placed, solid and drawn',
  async (layout) => {
    const props = [
      { model: 'Models\\Bench.mdl', origin: [0, 0, 0], angles: [0, 90, 0], tint: [255, 0, 255], fade: 1000, scale: 2 },
      { model, origin: [300, 0, 0], solid: 2, skin: 1 },
      { model, origin: [600, 0, 0], solid: 0, skin: 77 },
      { model: 'models/gone.mdl', origin: [-300, 0, 0] },
    ];
    const layer = await openMap(mapWith(props, { layout }));
    const heights = [
      [0, 50],
      [50, 0],
      [350, 0],
      [650, 0],
    ].map(([x, y]) => heightAt(layer, x, y));
    expect(heights).toEqual([layout === 11 ? 40 : 20, 0, 50, 0]);
    expect(castRay(layer, [0, 50, 300], [0, 50, 0]).material).toBe('wood');

    const { scatters, missing } = await layer.geometry();
    expect(scatters.map(({ meshes, copies }) => [meshes[0].material.name, copies.length])).toEqual([
      ['a', 2],
      ['b', 1],
    ]);
    const [{ tint, range, bounds }, plain] = scatters[0].copies;
    expect([tint, range, plain.range]).toEqual([layout >= 7 && layout <= 11 ? [1, 0, 1] : [1, 1, 1], 25.4, Infinity]);
    const size = layout === 11 ? 2 : 1;
    expect(largestGap(toSource(Object.values(bounds.max)), [10 * size, 0, 50 * size])).toBeLessThan(0.01);
    expect(plain.probe.cube[6]).toBeCloseTo(0.25, 2);
    expect(missing.filter(({ kind }) => kind === 'model')).toEqual([{ kind: 'model', path: 'models/gone.mdl' }]);
  },
);

test('baked vertex light is taken by the prop that it was made for, unless the model has changed since', async () => {
  const colors = Array.from({ length: 24 }, (_, n) => [n, 100, 200]);
  const pakfile = {
    'sp_hdr_1.vhv': writeVhv(colors),
    'sp_2.vhv': writeVhv(colors, 99),
    'sp_3.vhv': writeVhv(colors).subarray(0, 80),
  };
  const props = [0, 1, 2, 3].map((n) => ({ model, origin: [n * 200, 0, 0] }));
  const [{ copies }] = (await (await openMap(mapWith(props, { pakfile }))).geometry()).scatters;
  expect(copies.map(({ vertexLight }) => vertexLight && [...vertexLight])).toEqual([
    undefined,
    colors.flatMap((color) => [...color, 0]),
    undefined,
    undefined,
  ]);
});

async function playOn(props, origin, world = {}) {
  const files = memoryFiles({ 'a.bsp': mapWith(props, { entities: [{ classname: 'info_player_start', origin }] }) });
  const sim = await createSimulation(
    await openWorld({ version: 1, layers: [{ kind: 'source', map: 'a.bsp' }], ...world }, { files }),
  );
  onTestFinished(() => sim.dispose());
  return drive(sim);
}

test('a player and a crate come to rest on static props', async () => {
  const crate = { model: 'cube', size: [0.3, 0.3, 0.3], at: [2, 4, 0] };
  const game = await playOn([{ model, origin: [0, 0, 100] }], [20, 0, 150], { props: [crate] });
  game.hold('', 100);
  expect(game.at().y).toBeCloseTo(120, 1);
  expect(game.sim.state.props[0].position.y).toBeCloseTo(120 * 0.0254 + 0.15, 2);
});

test('a row of rolled props is surfed with no loss of speed at their seams', async () => {
  const props = Array.from({ length: 4 }, (_, n) => ({
    model,
    origin: [n * 1000 - 1900, 0, 500],
    angles: [0, 0, 55],
    scale: 10,
  }));
  const game = await playOn(props, [-1800, -200, 590], { movement: 'surf' });
  game.look(-90);
  game.hold('left', 5);
  game.player.velocity.x = 2000 * 0.0254;
  game.hold('left', 110, () => expect(game.player.velocity.x / 0.0254).toBeCloseTo(2000, 1));
  // In free fall it would be on the floor by now.
  expect(game.at().y).toBeGreaterThan(560);
  expect(game.at().x).toBeGreaterThan(1400);
});
