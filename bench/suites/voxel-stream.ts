// Flies 10 km over the default terrain, loading every column on the way in a worker thread, and digs and builds.
import { vec3 } from '../../src/core/vec3.ts';
import { ChunkStream } from '../../src/layers/voxel/stream/chunk-stream.ts';
import { landHeight } from '../../src/layers/voxel/terrain/land.ts';
import { seeded } from '../../test/support/seeded.ts';
import { voxelLayer } from '../../test/voxel/layer.ts';
import { check, median } from '../measure.ts';
import { bytesInUse, startJobThread } from '../scenes/job-thread.ts';

/** Metres. A greater one would not fly 10 km in the time allowed. */
const RADIUS = 48;
const STRIDE = 50;
const EDITS = 300;

/** From each edit on the ground near the eye to its chunk's new mesh. The first third only warms up. */
async function timeEdits({ grid, store }, stream, meshes, eye, radius) {
  const random = seeded(1);
  const [frames, times] = [[], []];
  for (let edit = 0; edit < EDITS; edit++) {
    const [x, z] = [eye.x, eye.z].map((at) => Math.floor(at + random.between(-6, 6)));
    let y = 255;
    while (grid.get(x, y - 1, z).shape !== 'cube') y--;
    const name = random.pick(['air', 'air', 'stone', 'glass', 'lamp']);
    if (name === 'air') y--;
    const key = [x & -32, y & -32, z & -32].join();
    const [before, revision, start] = [meshes.get(key), store.revision, performance.now()];
    grid.set(x, y, z, name);
    let frame = 1;
    for (stream.update(eye, radius); meshes.get(key) === before && frame < 100; frame++) {
      await new Promise((resolve) => setTimeout(resolve, 16));
      stream.update(eye, radius);
    }
    check(store.revision > revision, 'An edit changed nothing.');
    frames.push(frame);
    if (edit >= EDITS / 3) times.push(performance.now() - start);
    await stream.settled();
  }
  return { editFrames: Math.max(...frames), editMs: median(times), slowestEditMs: Math.max(...times) };
}

export async function run(radius = RADIUS) {
  const layer = await voxelLayer({ terrain: { seed: 7 } });
  const thread = startJobThread();
  // Held as a view would hold them.
  const meshes = new Map();
  let columns = 0;
  const runJob = (job, input) => {
    if (job.name === 'voxel/finish') columns++;
    return thread.run(job, input);
  };
  const stream = new ChunkStream(layer.store, layer.table, runJob, ({ key }, mesh) =>
    mesh ? meshes.set(key, mesh) : meshes.delete(key),
  );
  const eye = vec3(-STRIDE, 0, 0);
  const memory = async () => (await bytesInUse()) + (await thread.bytesInUse());
  let flightMs = 0;
  const flyTo = async (x) => {
    const start = performance.now();
    while (eye.x < x) {
      eye.x += STRIDE;
      eye.y = landHeight(layer.store.terrain, eye.x, eye.z) + 2;
      stream.update(eye, radius);
      await stream.settled();
      check(stream.loadedRadius === radius && meshes.has([eye.x & -32, 0, 0].join()), `There is a hole at ${eye.x} m.`);
    }
    flightMs += performance.now() - start;
    return memory();
  };
  const idle = await memory();
  const early = await flyTo(1000);
  const late = await flyTo(10_000);
  const figures = {
    memoryGrowth: late / early,
    idleMegabytes: idle / 2 ** 20,
    earlyMegabytes: early / 2 ** 20,
    lateMegabytes: late / 2 ** 20,
    columns,
    columnsPerSecond: (columns * 1000) / flightMs,
    ...(await timeEdits(layer, stream, meshes, eye, radius)),
  };
  stream.dispose();
  await thread.stop();
  return figures;
}

/** `scale` times the area in view. */
export const runScaled = (scale) => run(Math.round(RADIUS * Math.sqrt(scale)));
