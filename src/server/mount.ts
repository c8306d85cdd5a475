import { readdir, stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { InputError } from '../core/errors.ts';
import { type FileSystem, stackFiles } from '../core/files.ts';
import { diskError, fileSource } from './disk.ts';
import { folderFiles } from './folder-files.ts';
import { nearbyFiles } from './nearby-files.ts';
import { findVpkDirectory, isVpk, isVpkDirectory, openVpkSet } from './vpk-sets.ts';

async function mountFolder(folder: string): Promise<FileSystem> {
  const names = await readdir(folder).catch((cause) => Promise.reject(diskError(cause, folder)));
  const loose = await folderFiles(folder);
  const systems = [loose];
  for (const name of names.filter(isVpkDirectory).sort()) {
    if (await loose.open(name)) systems.push(await openVpkSet(loose, name));
  }
  return stackFiles(systems);
}

/** Mounts a folder, with the `*_dir.vpk` sets at its top behind its loose files, or one VPK set by any of its names. */
export async function mountPath(path: string): Promise<FileSystem> {
  const facts = await stat(path).catch(() => undefined);
  if (facts?.isDirectory()) return mountFolder(path);

  const beside = nearbyFiles(dirname(path));
  const directory = isVpk(path) ? await findVpkDirectory(beside, basename(path)) : undefined;
  if (directory !== undefined) return openVpkSet(beside, directory);
  await fileSource(path); // Throws if the trouble is that it is absent or unreadable.
  throw new InputError('Only a folder or a .vpk file can be mounted.', { file: path });
}
