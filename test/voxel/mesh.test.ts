import { expect, test } from 'vitest';
import { SparseGrid } from '../../src/layers/voxel/cells/sparse-grid.ts';
import { meshStructure } from '../../src/layers/voxel/mesh/mesh-structure.ts';
import { CLOCKWISE_FACES, decodeQuads } from '../../src/layers/voxel/mesh/quads.ts';
import { BlockTable } from '../../src/layers/voxel/types/block-table.ts';
import { seeded } from '../support/seeded.ts';
import { bruteFaces, bruteLight, meshFaults } from './brute-force.ts';
import { eachCell, fill, voxelLayer } from './layer.ts';
import { streamed } from './streamed.ts';

function quadsOf(name, ...boxes) {
  const grid = new SparseGrid();
  for (const [from, to] of boxes) eachCell(from, to, (x, y, z) => grid.set(x, y, z, 1));
  return meshStructure({ grid, palette: [name] }, new BlockTable()).flatMap(({ mesh }) =>
    [mesh.opaque, mesh.cutout, mesh.translucent].flatMap(decodeQuads),
  );
}

test.each([1, 2])(
  'a jumble of every block around a corner of eight chunks has the faces of brute force, seed %i',
  async (seed) => {
    const layer = await voxelLayer({
      blocks: { pane: { shape: 'stairs', look: 'translucent' }, vent: { shape: 'slab', light: 9 } },
    });
    const random = seeded(seed);
    // The second run has ids past a byte.
    for (let color = 0; color < (seed - 1) * 200; color++) layer.table.type(`#${100000 + color}`);
    const common = [
      'air',
      'air',
      'air',
      'air',
      'stone',
      'stone',
      'water',
      'water[3]',
      'glass',
      'leaves',
      'stone_slab',
      'pane',
    ];
    eachCell([-6, -6, -6], [5, 5, 5], (x, y, z) =>
      layer.grid.set(x, y, z, random.chance(0.7) ? random.pick(common) : random.pick(layer.table.blocks).name),
    );
    for (const [y, name] of ['water', 'brick_slab', 'glass', 'dirt'].entries())
      fill(layer, [-6, 7 + y * 2, -6], [5, 7 + y * 2, 5], name);
    const { shown, settleAt } = streamed(layer);
    await settleAt([0, 0, 0], 64);
    const box = [
      [-8, -8, -8],
      [8, 16, 8],
    ];
    const expected = bruteFaces(layer, bruteLight(layer, ...box), ...box);
    expect(expected.size).toBeGreaterThan(10_000);
    expect(meshFaults(layer.table, shown.values(), expected)).toEqual([]);
  },
);

test('terrain 10,000 km out has the faces of brute force, and sunless ones come last', async () => {
  const layer = await voxelLayer({
    terrain: { seed: 7, ground: 40, sea: 30, mountains: { height: 0 }, continents: { height: 5 } },
  });
  const [x, z] = [10_000_000, -10_000_000];
  const { settleAt, within } = streamed(layer);
  await settleAt([x + 16, 50, z + 16], 1);
  const box = [
    [x, -32, z],
    [x + 32, 64, z + 32],
  ];
  const light = bruteLight(layer, [x - 16, -1, z - 16], [x + 48, 72, z + 48]);
  const expected = bruteFaces(layer, light, [x, 0, z], box[1]);
  expect(meshFaults(layer.table, within(...box), expected)).toEqual([]);

  const hasSun = within(...box).flatMap(({ mesh }) =>
    decodeQuads(mesh.opaque).map(({ corners }, at) => [corners.some(({ sun }) => sun > 0), at < mesh.sunlit]),
  );
  expect(new Set(hasSun.map(String))).toEqual(new Set(['true,true', 'false,false']));
});

test.each(['stone', 'glass', 'water', 'stone_slab'])('a floor of %s has one quad on top, and none inside', (name) => {
  const quads = quadsOf(name, [
    [0, 0, 0],
    [31, 0, 31],
  ]);
  expect(quads.filter(({ face }) => face === 2)).toHaveLength(1);
  expect(quads).toHaveLength(6);
});

test('a structure hides the faces between its chunks', () => {
  expect(
    quadsOf('stone', [
      [-1, -1, -1],
      [0, 0, 0],
    ]),
  ).toHaveLength(24);
});

test('the faces said to be clockwise are', () => {
  for (const { face, corners } of quadsOf('stone', [
    [0, 0, 0],
    [0, 0, 0],
  ])) {
    const [u, v] = [1, 2].map((at) => corners[at].position.map((part, axis) => part - corners[0].position[axis]));
    const [a, b] = [((face >> 1) + 1) % 3, ((face >> 1) + 2) % 3];
    const outward = (u[a] * v[b] - u[b] * v[a]) * (face & 1 ? -1 : 1);
    expect(outward < 0).toBe(Boolean(CLOCKWISE_FACES & (1 << face)));
  }
});

test('the diagonal avoids a lone dark corner', () => {
  const quads = quadsOf(
    'stone',
    [
      [0, 0, 0],
      [4, 0, 4],
    ],
    [
      [2, 1, 2],
      [2, 1, 2],
    ],
  );
  const lone = quads.filter(({ corners }) => corners.filter(({ open }) => open < 3).length === 1);
  expect(lone).toHaveLength(4);
  for (const { corners, isFlipped } of lone)
    expect((isFlipped ? [1, 2] : [0, 3]).map((at) => corners[at].open)).toEqual([3, 3]);
});
