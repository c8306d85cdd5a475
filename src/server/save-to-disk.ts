import { constants } from 'node:fs';
import { access, realpath, stat } from 'node:fs/promises';
import { dirname, relative, sep } from 'node:path';
import { InputError } from '../core/errors.ts';
import type { ByteSource } from '../core/files.ts';
import { isSave, type Simulation, saveGame } from '../engine/index.ts';
import { refuseNewerSave } from '../engine/save-file.ts';
import { diskError, diskPathOf, fileSource } from './disk.ts';
import { writeAtomically } from './write-atomically.ts';

/** Refuses a place that cannot be written, and a file that is something other than a save. */
export async function checkSaveTarget(file: string): Promise<void> {
  if (await stat(file).catch(() => undefined)) {
    const existing = await fileSource(file);
    if (existing.size > 0 && !(await isSave(existing))) {
      throw new InputError('This is not a save, so it will not be replaced by one. Choose another name.', { file });
    }
    await refuseNewerSave(existing);
  }
  await access(dirname(file), constants.W_OK).catch((cause) => {
    throw new InputError(`It cannot be written. ${diskError(cause, dirname(file)).message}`, { file });
  });
}

/** Gives the way from a file's folder to any source on disk. */
export async function pathsFrom(file: string): Promise<(source: ByteSource) => string | undefined> {
  const folder = await realpath(dirname(file));
  return (source) => {
    const path = diskPathOf(source);
    return path && relative(folder, path).replaceAll(sep, '/');
  };
}

/** Writes a save, atomically, that finds the files it needs from where it lies. */
export async function saveToDisk(sim: Simulation, file: string): Promise<void> {
  await checkSaveTarget(file);
  await writeAtomically(file, await saveGame(sim, { pathOf: await pathsFrom(file) }));
}
