import { describe, expect, test } from 'vitest';
import { createTrace, resetTrace, setBoxShape, setRayShape, setSphereShape } from '../../src/collision/trace.ts';
import { copyVec3, vec3 } from '../../src/core/vec3.ts';
import { Contents, createSolids, packBrushes } from '../../src/engine/index.ts';
import { LAWN } from '../../src/layers/voxel/options.ts';
import { seeded } from '../support/seeded.ts';
import { eachCell, fill, voxelLayer } from './layer.ts';

describe('blocks', () => {
  test('are named as people type them, and users add their own', async () => {
    const { grid } = await voxelLayer({ blocks: { jade: { shape: 'stairs', color: '#00ff00' } } });
    expect(grid.families.length).toBeGreaterThan(24);
    expect(grid.type(' Jade[Top, EAST]')).toMatchObject({
      name: 'jade[east,top]',
      boxes: [
        [0, 0.5, 0, 1, 1, 1],
        [0.5, 0, 0, 1, 0.5, 1],
      ],
    });
    expect(grid.type('brick_stairs[north,bottom]').name).toBe('brick_stairs');
    expect(grid.type('#FF0000[slab,top]')).toMatchObject({ color: [1, 0, 0], shape: 'slab' });
    expect(() => grid.type('cobelstone')).toThrow(/cobblestone/);
    expect(() => grid.type('#ff0000[round]')).toThrow(/block/);
  });

  test('keep their names in a chunk that outgrows a byte', async () => {
    const { grid } = await voxelLayer({ terrain: LAWN });
    const names = Array.from({ length: 400 }, (_, index) => `#${(index + 0x100000).toString(16)}`);
    names.forEach((name, index) => void grid.set(index % 20, 9, Math.floor(index / 20), name));
    expect(names.map((_, index) => grid.get(index % 20, 9, Math.floor(index / 20)).name)).toEqual(names);
    expect([grid.get(0, 7, 0).name, grid.set(0, 512, 0, 'dirt'), grid.set(2e8, 0, 0, 'dirt')]).toEqual([
      'grass',
      false,
      false,
    ]);
  });
});

describe('edits', () => {
  test('outlive their column, and a save holds them alone', async () => {
    const layer = await voxelLayer({ terrain: LAWN });
    fill(layer, [-40, 9, -1], [-1, 9, -1], 'lamp');
    layer.grid.set(1e7, 7, -1e7, 'air');
    layer.grid.set(5, 7, 5, 'air');
    layer.grid.set(5, 7, 5, 'grass');
    const cached = layer.store.column(-1, -1);
    for (let column = 0; column < 200; column++) layer.grid.get(column * 32, 0, 999);
    expect(layer.store.column(-1, -1)).not.toBe(cached);

    const saved = JSON.parse(JSON.stringify(layer.saveState()));
    expect(saved.columns.map(({ runs }) => runs.slice(1))).toEqual([
      [8, 0],
      [32, 0],
      [1, 1],
    ]);
    const loaded = await voxelLayer({ terrain: LAWN });
    loaded.loadState(saved);
    for (const { grid } of [layer, loaded]) {
      expect(
        [grid.get(-40, 9, -1), grid.get(-1, 9, -1), grid.get(-41, 9, -1), grid.get(1e7, 7, -1e7)].map(
          ({ name }) => name,
        ),
      ).toEqual(['lamp', 'lamp', 'air', 'air']);
    }
    expect(loaded.saveState()).toEqual(saved);
  });

  test.each([
    [{ version: 2 }, /newer Propyard/],
    [{ palette: ['unobtainium'] }, /unobtainium/],
    [{ columns: [{ at: [0, 0], runs: [0, 1, 5] }] }, /damaged/],
    [{ columns: [{ at: [0, 0], runs: [0, 1e9, 0] }] }, /limit/],
  ])('that are damaged are refused: %j', async (change, message) => {
    const layer = await voxelLayer();
    expect(() => layer.loadState({ ...layer.saveState(), palette: ['dirt'], ...change })).toThrow(message);
  });
});

test.each([0, 10_000_000])('casts at %d m agree with the same blocks as brushes at the origin, seed 2', async (far) => {
  const random = seeded(2);
  const layer = await voxelLayer();
  const brushes = [];
  eachCell([-8, -8, -8], [7, 7, 7], (...cell) => {
    if (!random.chance(0.03)) return;
    const { name, boxes } = layer.grid.type(random.pick(['stone', 'brick_slab[top]', 'planks_stairs[west]', 'torch']));
    layer.grid.set(cell[0] + far, cell[1], cell[2] - far, name);
    const place = (corner) => corner.map((at, axis) => at + cell[axis]);
    for (const box of boxes)
      brushes.push({ min: place(box.slice(0, 3)), max: place(box.slice(3)), contents: Contents.Solid, material: 0 });
  });
  const solids = createSolids({ brushes: packBrushes(brushes), patches: [], materials: [''] });
  const shapes = [
    setRayShape,
    (trace) => setSphereShape(trace, 0.4),
    (trace) => setBoxShape(trace, vec3(0.3, 0.9, 0.3)),
    (trace) => setBoxShape(trace, vec3(0.2, 0.7, 0.4), random.rotation()),
  ];
  const trace = createTrace();
  let hits = 0;
  for (let cast = 0; cast < 2000; cast++) {
    shapes[cast % 4](trace);
    const from = random.vector(-10, 10);
    copyVec3(trace.delta, random.direction().multiplyScalar(random.pick([0, 0.1, 5, 400])));
    const [ours, theirs] = [
      [layer, far],
      [solids, 0],
    ].map(([against, shift]) => {
      resetTrace(trace);
      copyVec3(trace.from, vec3(from.x + shift, from.y, from.z - shift));
      against.trace(trace);
      return [trace.fraction, trace.depth, against.contentsAt(trace.from)];
    });
    expect(ours, `cast ${cast}`).toEqual(theirs.map((value) => expect.closeTo(value, 5)));
    hits += Number(ours[0] < 1);
  }
  expect(hits).toBeGreaterThan(200);
});

describe('what moves by itself', () => {
  function run(layer, seconds, surroundings = {}) {
    for (let tick = 0; tick < seconds * 60; tick++)
      layer.step({ tick, seconds: 1 / 60, isWalled: () => false, isOccupied: () => false, ...surroundings });
  }
  const namesUp = ({ grid }, count) => Array.from({ length: count }, (_, y) => grid.get(0, 8 + y, 0).name);
  const isAtRest = (layer) => layer.saveState().falling.length + layer.saveState().flowing.length === 0;

  test('sand and gravel fall when their support goes, and wait for whoever is below', async () => {
    const layer = await voxelLayer({ terrain: LAWN });
    ['planks', 'sand', 'gravel', 'red_flower'].forEach((name, y) => void layer.grid.set(0, 10 + y, 0, name));
    run(layer, 1);
    expect(namesUp(layer, 6)).toEqual(['air', 'air', 'planks', 'sand', 'gravel', 'red_flower']);
    layer.grid.set(0, 10, 0, 'air');
    run(layer, 1, { isOccupied: ({ min }) => min.y < 10 });
    expect(namesUp(layer, 6)).toEqual(['air', 'air', 'sand', 'gravel', 'air', 'air']);
    run(layer, 1);
    expect(namesUp(layer, 3)).toEqual(['sand', 'gravel', 'air']);
    expect(isAtRest(layer)).toBe(true);
  });

  test('sand and water rest on another layer', async () => {
    const layer = await voxelLayer();
    layer.grid.set(0, 14, 0, 'sand');
    layer.grid.set(20, 9, 0, 'water');
    run(layer, 3, { isWalled: (from, to) => from.y > 9 !== to.y > 9 });
    expect(namesUp(layer, 3)).toEqual(['air', 'sand', 'air']);
    expect([layer.grid.get(23, 9, 0).name, layer.grid.get(20, 8, 0).name]).toEqual(['water[5]', 'air']);
  });

  test('water falls, spreads in a diamond, goes on from a save, and drains', async () => {
    let layer = await voxelLayer({ terrain: LAWN });
    fill(layer, [-1, 11, -1], [1, 11, 1], 'glass');
    layer.grid.set(0, 11, 0, 'water');
    run(layer, 1);
    const saved = layer.saveState();
    layer = await voxelLayer({ terrain: LAWN });
    layer.loadState(saved);
    run(layer, 3);
    eachCell([-9, 8, -9], [9, 8, 9], (x, y, z) => {
      const level = 8 - Math.abs(x) - Math.abs(z);
      expect(layer.grid.get(x, y, z).name).toBe(level === 8 ? 'water[falling]' : level > 0 ? `water[${level}]` : 'air');
    });
    expect(isAtRest(layer)).toBe(true);
    expect([0.2, 0.8].map((up) => layer.contentsAt(vec3(4.5, 8 + up, 0.5)))).toEqual([Contents.Water, Contents.Empty]);
    fill(layer, [-1, 11, -1], [1, 11, 1], 'air');
    run(layer, 5);
    expect(layer.saveState()).toMatchObject({ columns: [], flowing: [] });
  });

  test('a sea closes over a hole', async () => {
    const layer = await voxelLayer({ terrain: { ...LAWN, sea: 10 } });
    fill(layer, [0, 8, 0], [1, 9, 1], 'air');
    run(layer, 2);
    expect(layer.saveState()).toMatchObject({ columns: [], flowing: [] });
  });
});
