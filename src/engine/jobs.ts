import type { Job } from '../core/jobs.ts';
import { layerKinds } from '../world/registries.ts';
import './built-ins.ts';

/** The built-in job of that name, if there is one. Only its own layer kind is loaded. */
export async function findJob(name: string): Promise<Job<never, unknown> | undefined> {
  const kind = await layerKinds.find(name.split('/')[0])?.load();
  return Object.values(kind?.jobs ?? {}).find((job) => job.name === name);
}
