import { type DxtFormat, decodeDxt } from '../assets/dxt.ts';
import type { TextureLevel } from '../assets/surface.ts';
import type { Job } from '../core/jobs.ts';

export const decodeJob: Job<{ format: DxtFormat; levels: TextureLevel[] }, TextureLevel[]> = {
  name: 'render/decodeDxt',
  run: ({ format, levels }) => levels.map((level) => decodeDxt(format, level)),
};

/** The renderer's jobs, for a worker to find without loading three.js. */
export const renderJobs: Readonly<Record<string, Job<never, unknown>>> = { decodeDxt: decodeJob };
