import type { Job } from '../core/jobs.ts';

/** For a worker to find by name. */
export const gltfJobs: Readonly<Record<string, Job<never, unknown>>> = {};
