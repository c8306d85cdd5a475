import { describe, expect, test } from 'vitest';
import { createTrace } from '../../src/collision/trace.ts';
import { createRandom, nextRandom } from '../../src/core/random.ts';
import { Contents, openWorld } from '../../src/engine/index.ts';
import { listBlocks } from '../../src/layers/blocks/blocks.ts';
import { meshBlocks } from '../../src/layers/blocks/mesher.ts';
import { blocksSchema } from '../../src/layers/blocks/schema.ts';
import { dot, trianglesOf, volumeOf } from '../assets/triangles.ts';

const open = (keys, options) => openWorld({ version: 1, layers: [{ kind: 'blocks', ...keys }] }, options);
const mesh = (keys) => meshBlocks(listBlocks(blocksSchema.parse(keys)));
const point = ([x, y, z]) => ({ x, y, z });
const FLOOR = { min: [-50, -1, -50], max: [50, 0, 50] };
const RISES = [
  ['+x', 0, 1],
  ['-x', 0, -1],
  ['+z', 2, 1],
  ['-z', 2, -1],
];

function dropRay(world, x, z) {
  const trace = Object.assign(createTrace(), { from: { x, y: 10, z }, delta: { x: 0, y: -20, z: 0 } });
  world.trace(trace);
  return { ...trace, height: 10 - 20 * trace.fraction };
}

describe('collision', () => {
  test.each(RISES)('a ramp that rises to %s has the height and normal of its slope', async (rises, axis, sign) => {
    const world = await open({ ramps: [{ min: [-2, 1, -2], max: [2, 4, 2], rises, material: 'surf' }] });
    for (const place of [
      [-1.5, 0, 0.7],
      [0.3, 0, -1],
      [1.9, 0, 1.2],
    ]) {
      const { height, normal, material } = dropRay(world, place[0], place[2]);
      expect(height).toBeCloseTo(2.5 + 0.75 * sign * place[axis], 9);
      expect(normal.y).toBeCloseTo(0.8, 9);
      expect(normal[rises[1]]).toBeCloseTo(-0.6 * sign, 9);
      expect(material).toBe('surf');
    }
  });

  test.each(RISES)('stairs that rise to %s climb by 0.2 m', async (rises, axis, sign) => {
    const world = await open({ stairs: [{ min: [-1.5, 0.2, -1.5], max: [1.5, 0.8, 1.5], rises }] });
    const heights = [-1.4, -0.6, -0.4, 0.4, 0.6, 1.4].map((along) =>
      axis === 0 ? dropRay(world, along * sign, 0).height : dropRay(world, 0, along * sign).height,
    );
    expect(heights).toEqual([0.4, 0.4, 0.6, 0.6, 0.8, 0.8].map((height) => expect.closeTo(height, 9)));
  });

  test('each kind of block has its contents, whichever way round its corners are', async () => {
    const at = (x) => ({ min: [x + 1, 0, 1], max: [x, 1, 0] });
    const world = await open({ boxes: [at(0), { ...at(2), material: 'clip' }], water: [at(4)], ladders: [at(6)] });
    expect([0, 1, 2, 4, 6].map((x) => world.contentsAt(point([x + 0.5, 0.5, 0.5])))).toEqual([
      Contents.Solid,
      Contents.Empty,
      Contents.BlocksPlayers,
      Contents.Water,
      Contents.Ladder | Contents.BlocksPlayers | Contents.BlocksProps,
    ]);
  });

  test('loading paints and meshes nothing', async () => {
    const jobs = [];
    const runJob = async (job, input) => jobs.push(job.name) && job.run(input);
    const world = await open({ boxes: [{ ...FLOOR, material: 'glass' }] }, { runJob });
    expect(jobs).toEqual([]);
    const { meshes } = await world.layers[0].layer.geometry();
    expect(jobs).toEqual(['blocks/mesh', 'blocks/paint']);
    expect(meshes[0].material).toMatchObject({ blend: 'translucent', texture: { format: 'rgba8' } });
  });
});

describe('the default spawn', () => {
  test.each([
    ['on the floor', { boxes: [FLOOR] }, [0, 0, 0]],
    ['on a pillar in the way', { boxes: [FLOOR, { min: [-1, 0, -1], max: [1, 3, 1] }] }, [0, 3, 0]],
    ['under a roof', { boxes: [{ min: [-9, 3, -9], max: [9, 4, 9] }, FLOOR] }, [0, 0, 0]],
    ['on a far island', { boxes: [{ min: [100, 4, -5], max: [110, 5, 5] }] }, [100.45, 5, 0]],
    ['on a slope', { ramps: [{ min: [-4, 0, -4], max: [4, 2, 4], rises: '+x' }] }, [0, 1 + 0.45 / 4, 0]],
  ])('is %s', async (_, keys, expected) => {
    const [{ position }] = (await open(keys)).spawns;
    expect([position.x, position.y, position.z]).toEqual(expected.map((value) => expect.closeTo(value, 1)));
  });
});

describe('meshes', () => {
  const shape = { min: [1, 2, 3], max: [5, 4, 6] };

  test.each(RISES)('enclose the volume of a ramp and of stairs that rise to %s', (rises) => {
    expect(volumeOf(mesh({ ramps: [{ ...shape, rises }] }))).toBeCloseTo(12, 4);
    expect(volumeOf(mesh({ stairs: [{ ...shape, rises, steps: 4 }] }))).toBeCloseTo(15, 4);
  });

  test.each([1, 2, 3])('of overlapping boxes are the surface of their union, drawn once (seed %i)', async (seed) => {
    const random = createRandom(seed);
    const whole = (count) => Math.floor(nextRandom(random) * count);
    const boxes = Array.from({ length: 25 }, () => {
      const min = [whole(6), whole(6), whole(6)];
      return { min, max: min.map((low) => low + 1 + whole(3)), material: ['brick', 'wood'][whole(2)] };
    });
    const cells = Array.from({ length: 512 }, (_, n) => [n & 7, (n >> 3) & 7, n >> 6]);
    const isFilled = (cell) =>
      boxes.some(({ min, max }) => cell.every((at, axis) => at >= min[axis] && at < max[axis]));
    const meshes = mesh({ boxes });
    expect(meshes).toHaveLength(2);
    expect(volumeOf(meshes)).toBeCloseTo(cells.filter(isFilled).length, 3);

    const world = await open({ boxes });
    const beside = ({ center, normal }, by) =>
      world.contentsAt(point(center.map((at, axis) => at + by * normal[axis])));
    const wrong = meshes.flatMap(trianglesOf).filter((triangle) => beside(triangle, 0.01) || !beside(triangle, -0.01));
    expect(wrong).toEqual([]);
  });

  test('show the later of two flush blocks, and never a clip', () => {
    const inlay = { min: [0, -0.5, 0], max: [2, 0, 3], material: 'tile' };
    const meshes = mesh({ boxes: [FLOOR, inlay, { ...shape, material: 'clip' }] });
    const topArea = (built) =>
      trianglesOf(built).reduce((sum, { area, normal }) => sum + area * Math.max(normal[1], 0), 0);
    expect(meshes.map((built) => [built.material.name, topArea(built)])).toEqual([
      ['grid', expect.closeTo(10_000 - 6, 2)],
      ['tile', expect.closeTo(6, 4)],
    ]);
  });

  test('have no cracks: in a cut-up face every inner edge is shared', () => {
    const pillars = [0, 1.7, 4.1].map((x) => ({ min: [x, 0.2, x / 3], max: [x + 1, 2, x], material: 'wood' }));
    const [floor] = mesh({ boxes: [FLOOR, ...pillars.slice(1)] });
    const top = trianglesOf(floor).filter(({ normal }) => normal[1] > 0.5);
    const edges = top.flatMap(({ corners }) => corners.map((corner, n) => [corner, corners[(n + 1) % 3]]));
    const known = new Set(edges.map(String));
    const unshared = edges.filter(([a, b]) => !known.has(String([b, a]))).flat();
    expect(top.length).toBeGreaterThan(30);
    expect(unshared.filter(([x, , z]) => Math.max(Math.abs(x), Math.abs(z)) !== 50)).toEqual([]);
  });

  test('darken the floor towards a wall and nowhere else', () => {
    const [floor] = mesh({ boxes: [FLOOR, { min: [0, 0, -9], max: [1, 3, 9], material: 'brick' }] });
    const shadeAt = (x) =>
      Math.min(
        ...trianglesOf(floor).flatMap(({ corners, vertices, normal }) =>
          vertices
            .filter((_, n) => normal[1] > 0.5 && Math.abs(corners[n][0] - x) < 1e-3)
            .map((index) => floor.colors[3 * index]),
        ),
      );
    expect(shadeAt(0)).toBeLessThan(shadeAt(-0.35));
    expect(shadeAt(-0.35)).toBeLessThan(0.98);
    expect([shadeAt(-1.1), shadeAt(-50)]).toEqual([1, 1]);
  });

  test('keep the texture the same size on a slope', () => {
    const [ramp] = mesh({ ramps: [{ ...shape, rises: '-z' }] });
    for (const { vertices, corners } of trianglesOf(ramp)) {
      const edge = corners[0].map((value, axis) => value - corners[1][axis]);
      const [u, v] = [0, 1].map((part) => ramp.uvs[2 * vertices[0] + part] - ramp.uvs[2 * vertices[1] + part]);
      expect(2 * Math.hypot(u, v)).toBeCloseTo(Math.sqrt(dot(edge, edge)), 4);
    }
  });

  test('grow in step with the number of blocks (seed 9)', () => {
    const trianglesPerBlock = (count) => {
      const random = createRandom(9);
      const side = 5 * Math.sqrt(count);
      const boxes = Array.from({ length: count }, () => [nextRandom(random) * side, nextRandom(random) * side]).map(
        ([x, z]) => ({ min: [x, 0, z], max: [x + 1, 1, z + 1] }),
      );
      return mesh({ boxes: [{ min: [0, -1, 0], max: [side, 0, side] }, ...boxes] })[0].indices.length / 3 / count;
    };
    expect(trianglesPerBlock(800) / trianglesPerBlock(100)).toBeLessThan(1.3);
  });
});

test.each([
  [{ boxes: [{ min: [0, 0, 0], max: [1, 0, 1] }] }, /no thickness along y/],
  [{ boxes: [{ ...FLOOR, material: 'brik' }] }, /did you mean "brick"/i],
  [{ ramps: [FLOOR] }, /rises.*\+x/s],
  [{ stairs: [{ min: [0, 0, 0], max: [1, 1e6, 1], rises: '+x' }] }, /at most 1000 steps/],
  [{ stairs: Array(21).fill({ ...FLOOR, rises: '+x', steps: 1000 }) }, /21000 blocks/],
  [{ ladders: [{ min: [0, 0, 0], max: [1, 1e6, 1] }] }, /at most 500 m/],
])('bad input %# is explained', async (keys, message) => {
  await expect(open(keys)).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
});
