import { InputError } from '../core/errors.ts';
import type { ByteSource } from '../core/files.ts';
import type { JobRunner } from '../core/jobs.ts';
import type { Model } from './model.ts';

export async function readGlbModel(source: ByteSource, _runJob: JobRunner): Promise<Model> {
  throw new InputError('models cannot be read yet', { file: source.name });
}
