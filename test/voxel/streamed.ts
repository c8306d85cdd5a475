import { runJobHere } from '../../src/core/jobs.ts';
import { vec3 } from '../../src/core/vec3.ts';
import { ChunkStream } from '../../src/layers/voxel/stream/chunk-stream.ts';

/** A stream over a layer, with what it shows and the jobs that it has run. Inputs are copied, as a worker's are. */
export function streamed({ store, table }, runJob = runJobHere) {
  const shown = new Map();
  const jobs = [];
  const run = (job, input) => jobs.push(job.name) && runJob(job, structuredClone(input));
  const stream = new ChunkStream(store, table, run, ({ key, corner }, mesh) => {
    if (mesh) shown.set(key, { corner, mesh });
    else shown.delete(key);
  });
  return {
    stream,
    shown,
    jobs,
    settleAt([x, y, z], radius) {
      stream.update(vec3(x, y, z), radius);
      return stream.settled();
    },
    /** The meshes of the chunks whose corners are in the box. */
    within: (min, max) =>
      [...shown.values()].filter(({ corner }) => corner.every((at, axis) => at >= min[axis] && at < max[axis])),
  };
}
