import { Worker } from 'node:worker_threads';
import { InputError } from '../../src/core/errors.ts';
import { UnsolvableError } from '../../src/generate/unsolvable.ts';

const [seconds, megabytes] = process.argv.slice(2).map(Number);
const spent = () => (({ user, system }) => (user + system) / 1e6)(process.cpuUsage());
const deadline = new Float64Array(new SharedArrayBuffer(8)).fill(Infinity);

// On a thread of its own, since a case that hangs never gives this one back.
const WATCHDOG = `
  const { deadline, seconds, megabytes } = require('node:worker_threads').workerData;
  setInterval(() => {
    const { user, system } = process.cpuUsage();
    const over = (user + system) / 1e6 > deadline[0] ? seconds + ' s' : process.memoryUsage.rss() > megabytes * 2 ** 20 && megabytes + ' MB';
    if (!over) return;
    require('node:fs').writeSync(2, 'It took more than ' + over + '.');
    process.kill(process.pid, 'SIGKILL');
  }, 50);`;
new Worker(WATCHDOG, { eval: true, execArgv: [], workerData: { deadline, seconds, megabytes } }).unref();

Error.stackTraceLimit = 8;
process.on('message', async ({ module, name, args }) => {
  const call = (await import(new URL(module, import.meta.url).href))[name];
  const start = spent();
  deadline[0] = start + (name === 'runSamples' ? Math.max(seconds, 60) : seconds);
  let reply;
  try {
    reply = { outcome: 'result', value: await call(...args) };
  } catch (error) {
    const isOurs = error instanceof InputError || error instanceof UnsolvableError;
    reply = isOurs
      ? { outcome: 'refused', message: error.message }
      : { outcome: 'fault', message: error?.stack ?? String(error) };
  }
  deadline[0] = Infinity;
  // Pages that are never touched do not show in the process's size. Garbage must not count against the next case.
  const buffers = process.memoryUsage().arrayBuffers / 2 ** 20;
  if (buffers > megabytes) reply = { outcome: 'fault', message: `It allocated more than ${megabytes} MB.` };
  if (buffers > megabytes / 8) globalThis.gc();
  process.send({ ...reply, seconds: spent() - start });
});
