import { InputError } from '../core/errors.ts';
import { type ByteSource, baseName, readAll } from '../core/files.ts';
import type { JobRunner } from '../core/jobs.ts';
import { GLB_LIMITS } from './gltf/limits.ts';
import { readGlbJob } from './gltf-jobs.ts';
import type { Model } from './model.ts';

/** Makes a prop's model from a binary glTF file. The same bytes give the same collision and mass on every host. */
export async function readGlbModel(source: ByteSource, runJob: JobRunner): Promise<Model> {
  const file = source.name;
  if (source.size > GLB_LIMITS.megabytes * 1024 * 1024) {
    throw new InputError(`The file is over the limit of ${GLB_LIMITS.megabytes} MB for a model.`, { file });
  }
  const { meshes, ...model } = await runJob(readGlbJob, { file, bytes: await readAll(source) });
  const label = baseName(file).replace(/\.glb\s*$/i, '') || 'Model';
  return { ...model, meshes: () => meshes, listing: { label, category: 'Imported', tags: ['glb'] } };
}
