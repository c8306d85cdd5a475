import type { Job } from '../core/jobs.ts';
import { layerKinds } from '../world/registries.ts';
import './built-ins.ts';

/** The built-in job of that name, if there is one. Only its own layer kind is loaded. */
export async function findJob(name: string): Promise<Job<never, unknown> | undefined> {
  const [owner] = name.split('/');
  const jobs =
    owner === 'assets'
      ? (await import('../assets/gltf-jobs.ts')).gltfJobs
      : (await layerKinds.find(owner)?.load())?.jobs;
  return Object.values<Job<never, unknown>>(jobs ?? {}).find((job) => job.name === name);
}
