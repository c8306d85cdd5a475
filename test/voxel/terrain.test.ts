import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { fbm2, simplex2, simplex3 } from '../../src/core/simplex.ts';
import { LAWN } from '../../src/layers/voxel/options.ts';
import { seeded } from '../support/seeded.ts';
import { eachCell, voxelLayer } from './layer.ts';

function census({ grid }, from, to) {
  const counts = {};
  eachCell(from, to, (x, y, z) => {
    const { name } = grid.get(x, y, z);
    counts[name] = (counts[name] ?? 0) + 1;
  });
  return counts;
}

const FOREST = {
  ...LAWN,
  detail: { height: 4 },
  biomes: { wood: { warmth: 0.5, wetness: 0.5, trees: [{ chance: 0.1 }] } },
};

test('noise fills its range, and has no steps even 10,000 km out, seed 1', () => {
  const random = seeded(1);
  for (const noise of [(x, y) => simplex2(5, x, y), (x, y, z) => simplex3(5, x, y, z), (x, y) => fbm2(5, x, y, 2)]) {
    let [most, steepest] = [0, 0];
    for (let sample = 0; sample < 20_000; sample++) {
      const { x, y, z } = random.vector(-1e7, 1e7);
      most = Math.max(most, Math.abs(noise(x, y, z)));
      steepest = Math.max(steepest, Math.abs(noise(x + 0.001, y + 0.001, z + 0.001) - noise(x, y, z)) / 0.001);
    }
    expect(most).toBeGreaterThan(0.8);
    expect(most).toBeLessThanOrEqual(1);
    expect(steepest).toBeLessThan(15);
  }
});

describe('terrain', () => {
  // Saves hold only edits, so a change here would change every saved world. Make a new generator instead.
  test.each([
    [7, 0, 'd40231529c570a20'],
    [-123456789012, 10_000_000, 'b6f868e06182c5e3'],
  ])('of version 1 never changes: seed %d at %d', async (seed, far, expected) => {
    const { grid } = await voxelLayer({ terrain: { seed } });
    const hash = createHash('sha256');
    for (let place = 0; place < 24; place++) {
      const [x, z] = [far + place * 192, -far - (place % 5) * 320];
      const names = [];
      eachCell([x, 0, z], [x + 11, 200, z + 11], (...cell) => names.push(grid.get(...cell).name));
      hash.update(names.join());
    }
    expect(hash.digest('hex').slice(0, 16)).toBe(expected);
  });

  test('has biomes, beaches, seas, caves and ores', async () => {
    const layer = await voxelLayer({ terrain: { seed: 7 } });
    const seen = new Set();
    let hollows = 0;
    for (let place = 0; place < 100; place++) {
      const [x, z] = [(place % 10) * 320, Math.floor(place / 10) * 320];
      for (const name of Object.keys(census(layer, [x, 0, z], [x + 9, 200, z + 9]))) seen.add(name);
      hollows += census(layer, [x, 5, z], [x + 9, 24, z + 9]).air ?? 0;
    }
    expect([...seen]).toEqual(
      expect.arrayContaining([
        'grass',
        'snowy_grass',
        'sand',
        'sandstone',
        'water',
        'log',
        'pine_leaves',
        'tall_grass',
        'coal_ore',
        'gem_ore',
        'bedrock',
      ]),
    );
    expect(hollows / 200_000).toBeGreaterThan(0.03);
    expect(hollows / 200_000).toBeLessThan(0.25);
  });

  test('follows its settings, and is cut to its boxes', async () => {
    const bounds = { min: [-10, 2, -10], max: [10, 100, 10] };
    const layer = await voxelLayer({
      terrain: { ...LAWN, sea: 12, bounds, clear: [{ min: [0, 0, 0], max: [5, 10, 50] }] },
    });
    const counts = census(layer, [-20, -5, -20], [19, 19, 19]);
    expect(counts.water).toBe(400 * 4 - 50 * 2);
    expect(40 * 25 * 40 - counts.air).toBe(400 * 10 - 50 * 8);
  });

  test('has whole trees across the borders of chunks, in any order of visiting', async () => {
    const [forward, backward] = await Promise.all([voxelLayer({ terrain: FOREST }), voxelLayer({ terrain: FOREST })]);
    for (let column = 8; column >= 0; column--)
      backward.grid.get(((column % 3) - 1) * 32, 0, (Math.floor(column / 3) - 1) * 32);
    const name = (...cell) => forward.grid.get(...cell).name;
    let onBorder = 0;
    eachCell([-64, 2, -64], [63, 24, 63], (x, y, z) => {
      if (name(x, y, z) !== backward.grid.get(x, y, z).name) expect.fail(`${x} ${y} ${z} differs`);
      if (name(x, y, z) !== 'log' || name(x, y + 1, z) === 'log') return;
      // Just under the top of its trunk, a crown is at least two cells wide on every side.
      const ring = [
        [2, 0],
        [-2, 0],
        [0, 2],
        [0, -2],
      ].map(([dx, dz]) => name(x + dx, y, z + dz));
      expect(ring.filter((found) => found === 'air').length, `the tree at ${x} ${z}`).toBeLessThan(
        name(x, y + 2, z) === 'air' ? 1 : 5,
      );
      if ([x, z].some((at) => ((at + 2) & 31) < 4)) onBorder++;
    });
    expect(onBorder).toBeGreaterThan(5);
  });

  test('costs a number for a uniform chunk, and a byte a cell otherwise', async () => {
    const column = (await voxelLayer({ terrain: LAWN })).store.column(3, 4);
    expect(column.filter((chunk) => typeof chunk !== 'number').map((chunk) => chunk.byteLength)).toEqual([32_768]);
  });

  test.each([1, 2, 3, 4, 5])('of seed %d starts the player on dry ground under the sky', async (seed) => {
    const { spawns, grid } = await voxelLayer({ terrain: { seed } });
    const [x, y, z] = Object.values(spawns[0].position).map(Math.floor);
    expect(grid.get(x, y - 1, z).name).toMatch(/grass|sand/);
    eachCell([x, y, z], [x, 255, z], (...cell) =>
      expect(grid.get(...cell).boxes.length + Number(grid.get(...cell).shape === 'liquid')).toBe(0),
    );
  });

  test('names a block that does not exist', async () => {
    await expect(voxelLayer({ terrain: { ores: [{ block: 'gold_or', veins: 1 }] } })).rejects.toThrow(/gold_ore/);
  });
});
