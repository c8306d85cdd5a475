import { constants } from 'node:fs';
import { access, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { InputError } from '../core/errors.ts';
import { diskError } from '../server/disk.ts';
import { tell } from './output.ts';

/** Fails before the slow part rather than after it. */
export async function checkWritable(file: string): Promise<void> {
  const existing = await stat(file).catch(() => undefined);
  if (existing?.isDirectory()) throw new InputError('This is a folder. Give a file name.', { file });
  const target = existing ? file : dirname(file);
  await access(target, constants.W_OK).catch((cause) => {
    throw new InputError(`It cannot be written. ${diskError(cause, target).message}`, { file });
  });
}

export async function writeOutput(file: string, content: string | Uint8Array): Promise<void> {
  await writeFile(file, content).catch((cause) => Promise.reject(diskError(cause, file)));
  tell(`Saved ${file}.`);
}
