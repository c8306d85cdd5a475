import { InputError } from '../core/errors.ts';
import type { Job } from '../core/jobs.ts';
import { findJob } from '../engine/jobs.ts';
import { renderJobs } from '../render/jobs.ts';
import { buffersIn, type JobReply, type JobRequest } from './loading/job-messages.ts';

async function jobNamed(name: string): Promise<Job<never, unknown> | undefined> {
  return Object.values(renderJobs).find((job) => job.name === name) ?? findJob(name).catch(() => undefined);
}

function reply(message: JobReply, transfer: ArrayBuffer[] = []): void {
  postMessage(message, { transfer });
}

addEventListener('message', async ({ data: { id, name, input } }: MessageEvent<JobRequest>) => {
  const job = await jobNamed(name);
  if (!job) return reply({ id, outcome: 'unknown' });
  try {
    const output = await job.run(input as never);
    reply({ id, outcome: 'done', output }, buffersIn(output));
  } catch (error) {
    if (!(error instanceof InputError)) return reply({ id, outcome: 'failed', error });
    reply({ id, outcome: 'refused', problem: error.problem, file: error.file, place: error.place });
  }
});
