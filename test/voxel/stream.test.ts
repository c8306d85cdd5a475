import { expect, test, vi } from 'vitest';
import { vec3 } from '../../src/core/vec3.ts';
import { findJob } from '../../src/engine/jobs.ts';
import { generateColumn } from '../../src/layers/voxel/terrain/generate.ts';
import { seeded } from '../support/seeded.ts';
import { bruteLight } from './brute-force.ts';
import { eachCell, fill, voxelLayer } from './layer.ts';
import { streamed } from './streamed.ts';

vi.mock('../../src/layers/voxel/terrain/generate.ts', { spy: true });

const LOW = {
  seed: 3,
  ground: 14,
  sea: 11,
  mountains: { height: 0 },
  continents: { height: 3 },
  detail: { height: 5 },
};
const BLOCKS = [
  'air',
  'air',
  'air',
  'stone',
  'stone',
  'lamp',
  'torch',
  'leaves',
  'water',
  'glass',
  'stone_slab',
  'brick_stairs[east,top]',
];

/** The quads of each chunk, for comparing. */
const wordsOf = ({ shown }) =>
  Object.fromEntries([...shown].map(([key, { mesh }]) => [key, Buffer.from(mesh.opaque.buffer).toString('base64')]));

async function expectFresh(layer, view, eye, radius) {
  const fresh = streamed(layer);
  await fresh.settleAt(eye, radius);
  const [shown, expected] = [wordsOf(view), wordsOf(fresh)];
  expect(Object.keys({ ...shown, ...expected }).filter((key) => shown[key] !== expected[key])).toEqual([]);
  fresh.stream.dispose();
}

/** A runner whose jobs end when the test says, each from its input as it was. */
function heldJobs() {
  const held = [];
  return { held, run: (job, input) => new Promise((resolve) => held.push(() => resolve(job.run(input)))) };
}

test.each([
  ['terrain', { terrain: LOW }, 1],
  ['empty space', {}, 2],
])('light after random edits in %s equals light computed afresh, with no job run', async (_, options, seed) => {
  const layer = await voxelLayer(options);
  const view = streamed(layer);
  const eye = [0, 20, 0];
  await view.settleAt(eye, 40);
  const jobs = view.jobs.length;
  const random = seeded(seed);
  const whole = (low, high) => Math.floor(random.between(low, high));
  for (let frame = 0; frame < 90; frame++) {
    const from = [whole(-9, 6), whole(4, 34), whole(-9, 6)];
    const size = frame % 3 === 0 ? [whole(0, 4), whole(0, 3), whole(0, 4)] : [0, 0, 0];
    fill(
      layer,
      from,
      from.map((at, axis) => at + size[axis]),
      random.pick(BLOCKS),
    );
    if (frame % 4 !== 0) await view.settleAt(eye, 40);
  }
  expect(view.jobs).toHaveLength(jobs);

  const expected = bruteLight(layer, [-32, -6, -32], [32, 56, 32]);
  const faults = [];
  const levels = new Set();
  eachCell([-16, -2, -16], [15, 44, 15], (x, y, z) => {
    const { look, shape } = layer.grid.get(x, y, z);
    if (look === 'opaque' && shape === 'cube') return;
    const { sun, lamp } = view.stream.lightAt(x + 0.5, y + 0.5, z + 0.5);
    const [wantedSun, wantedLamp] = expected([x, y, z]);
    levels.add(lamp);
    if (sun !== wantedSun || lamp !== wantedLamp)
      faults.push(`${[x, y, z]}: ${[sun, lamp]}, not ${[wantedSun, wantedLamp]}`);
  });
  expect(faults.slice(0, 5)).toEqual([]);
  expect(levels.size).toBeGreaterThan(13);
  await expectFresh(layer, view, eye, 40);
});

test('the first block in empty space shows in the next update, shades nothing far off, and goes when broken', async () => {
  const layer = await voxelLayer();
  const { stream, shown, jobs, settleAt } = streamed(layer);
  await settleAt([40, 511, 40], 200);
  expect(stream.loadedRadius).toBe(200);
  layer.grid.set(40, 511, 40, 'stone');
  stream.update(vec3(40, 511, 40), 200);
  expect([...shown.keys()]).toEqual(['32,480,32']);
  expect([stream.lightAt(40.5, -400.5, 40.5).sun, stream.lightAt(41, 500.5, 40.5).sun]).toEqual([14, 14.5]);
  expect(stream.lightAt(900, 0, 0)).toEqual({ sun: 15, lamp: 0 });
  layer.grid.set(40, 511, 40, 'air');
  stream.update(vec3(40, 511, 40), 200);
  expect([shown.size, jobs.length, stream.lightAt(40.5, 0.5, 40.5).sun]).toEqual([0, 0, 15]);
});

test('a huge paste goes to the workers, and a result that an edit overtook is never shown', async () => {
  const layer = await voxelLayer();
  const { held, run } = heldJobs();
  const view = streamed(layer, run);
  const eye = vec3(16, 0, 16);
  fill(layer, [4, 0, 4], [15, 11, 15], 'stone');
  view.stream.update(eye, 30);
  expect([view.shown.size, held.length]).toEqual([0, 4]);

  fill(layer, [4, 0, 4], [15, 11, 15], 'glass');
  for (const end of held.splice(0)) end();
  await vi.waitUntil(() => held.length === 4, { interval: 1 });
  expect(view.shown.size).toBe(0);
  for (const end of held.splice(0)) end();
  await view.stream.settled();
  const { opaque, translucent } = view.shown.get('0,0,0').mesh;
  expect([opaque.length, translucent.length]).toEqual([0, 6 * 4]);
});

test('a block that changes too much light still shows at once, and a worker puts the light right', async () => {
  const layer = await voxelLayer();
  fill(layer, [-14, 5, -14], [14, 5, 14], 'stone');
  const view = streamed(layer);
  await view.settleAt([0, 0, 0], 30);
  const [jobs, before] = [view.jobs.length, view.shown.get('0,0,0')];
  layer.grid.set(3, 5, 3, 'air');
  view.stream.update(vec3(), 30);
  expect(view.shown.get('0,0,0')).not.toBe(before);
  await view.stream.settled();
  expect(view.jobs.length).toBeGreaterThan(jobs);
  expect(view.stream.lightAt(3.5, -300.5, 3.5).sun).toBe(15);
  await expectFresh(layer, view, [0, 0, 0], 30);
});

test('columns come nearest first, go when left behind, and come back with their edits', async () => {
  const layer = await voxelLayer({ terrain: { ...LOW, caves: { amount: 0 } } });
  const view = streamed(layer);
  const { stream, shown } = view;
  const home = [10_000_016, 20, 16];
  stream.update(vec3(...home), 45);
  expect(stream.loadedRadius).toBe(0);
  await stream.settled();
  expect(stream.loadedRadius).toBe(45);
  const distances = [...shown.values()].map(({ corner }) => Math.hypot(corner[0] + 16 - home[0], corner[2]));
  expect(distances[0]).toBe(0);
  expect(Math.max(...distances.slice(0, 5))).toBeLessThan(Math.min(...distances.slice(-5)));

  vi.mocked(generateColumn).mockClear();
  layer.grid.set(home[0] + 30, 40, 16, 'lamp');
  expect(generateColumn).not.toHaveBeenCalled();
  await stream.settled();
  const before = wordsOf(view);
  await view.settleAt([0, 20, 0], 1);
  expect([...shown.values()].every(({ corner }) => Math.abs(corner[0]) <= 32)).toBe(true);
  expect(layer.store.has(home[0] >> 5, 0)).toBe(false);
  await view.settleAt(home, 45);
  expect(wordsOf(view)).toEqual(before);
  expect(stream.lightAt(home[0] + 31.5, 40.5, 16.5).lamp).toBe(14);
  stream.dispose();
  expect(shown.size).toBe(0);
});

test('a job that fails is reported', async () => {
  const { stream, settleAt } = streamed(await voxelLayer({ terrain: LOW }), () =>
    Promise.reject(new Error('No memory')),
  );
  await expect(settleAt([0, 0, 0], 32)).rejects.toThrow('No memory');
  expect(() => stream.update(vec3(), 32)).toThrow('No memory');
});

test.each(['voxel/generate', 'voxel/finish'])('a worker finds %s', async (name) => {
  expect((await findJob(name))?.name).toBe(name);
});
