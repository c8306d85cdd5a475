// A job runner on a thread of Node's, passing messages as the page's worker does.
import { isMainThread, parentPort, Worker } from 'node:worker_threads';
import { buffersIn } from '../../src/app/loading/job-messages.ts';
import { voxelJobs } from '../../src/layers/voxel/jobs.ts';

/** Garbage is collected first, twice because buffers are freed a collection late. */
export async function bytesInUse() {
  const { setFlagsFromString } = await import('node:v8');
  setFlagsFromString('--expose-gc');
  const collect = (await import('node:vm')).runInNewContext('gc');
  collect();
  collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

const JOBS = [...Object.values(voxelJobs), { name: 'memory', run: bytesInUse }];

export function startJobThread() {
  const load = `import('tsx/esm/api').then((tsx) => tsx.tsImport(${JSON.stringify(import.meta.url)}, ${JSON.stringify(import.meta.url)}))`;
  const worker = new Worker(load, { eval: true });
  const waiting = [];
  worker.on('message', (output) => waiting.shift()(output));
  const run = ({ name }, input) => {
    worker.postMessage({ name, input });
    return new Promise((resolve) => waiting.push(resolve));
  };
  return { run, bytesInUse: () => run({ name: 'memory' }, undefined), stop: () => worker.terminate() };
}

if (!isMainThread) {
  parentPort.on('message', async ({ name, input }) => {
    const output = await JOBS.find((job) => job.name === name).run(input);
    parentPort.postMessage(output, buffersIn(output));
  });
}
