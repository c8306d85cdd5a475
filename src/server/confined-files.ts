import { realpath } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../core/errors.ts';
import type { FileSystem } from '../core/files.ts';
import { isVisibleIn } from './disk.ts';
import type { LocalWorldOptions, WorldPlace } from './local-world.ts';
import { nearbyFiles } from './nearby-files.ts';

/** A world file from a stranger must not be able to publish the rest of the disk. */
export async function confinedFiles(
  { name, folder }: WorldPlace,
  mounts: LocalWorldOptions['mounts'] = [],
): Promise<FileSystem> {
  const paths = [folder, ...mounts.filter((mount) => typeof mount === 'string')];
  const roots = await Promise.all(paths.map((path) => realpath(path).catch(() => [])));
  return nearbyFiles(folder, async (file) => {
    if (file === join(folder, name)) return;
    const realPath = await realpath(file);
    if (roots.flat().some((root) => isVisibleIn(root, realPath))) return;
    if (basename(realPath).startsWith('.')) throw new InputError('Hidden files are never given out.', { file });
    throw new InputError(
      `This lies outside the folder of the world file or save, or in a hidden one, so the server will not give it out. ` +
        `To allow it, add --mount "${dirname(realPath)}".`,
      { file },
    );
  });
}
