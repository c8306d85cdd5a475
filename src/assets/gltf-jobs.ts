import type { Job } from '../core/jobs.ts';
import type { Model } from './model.ts';
import type { PuppetData } from './puppet/puppet-data.ts';
import type { Mesh } from './surface.ts';

/** A model with its meshes made, so that it can come back from a worker. */
export interface GlbModelData extends Omit<Model, 'meshes'> {
  meshes: Mesh[];
}

export const readGlbJob: Job<{ file: string; bytes: Uint8Array }, GlbModelData> = {
  name: 'assets/readGlb',
  run: async ({ file, bytes }) => (await import('./gltf/read-glb.ts')).readGlb(file, bytes),
};

export const readPuppetJob: Job<{ file: string; bytes: Uint8Array }, PuppetData> = {
  name: 'assets/readPuppet',
  run: async ({ file, bytes }) => (await import('./gltf/read-puppet.ts')).readPuppet(file, bytes),
};

/** For a worker to find by name. */
export const gltfJobs: Readonly<Record<string, Job<never, unknown>>> = {
  readGlb: readGlbJob,
  readPuppet: readPuppetJob,
};
