import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { InputError } from '../core/errors.ts';
import type { FileSystem } from '../core/files.ts';
import { describeUnknown } from '../core/suggest.ts';
import { builtInWorlds } from '../engine/built-ins.ts';
import { openWorld } from '../engine/index.ts';
import type { Progress } from '../world/layer.ts';
import type { World } from '../world/world.ts';
import { fileSource } from './disk.ts';
import { mountPath } from './mount.ts';
import { nearbyFiles } from './nearby-files.ts';

export interface LocalWorldOptions {
  /** Folders, VPKs or file systems. The first that has a file wins. */
  mounts?: readonly (string | FileSystem)[];
  onProgress?(progress: Progress): void;
}

export interface WorldPlace {
  /** A built-in name, or a file's name in `folder`. */
  name: string;
  folder: string;
}

export async function locateWorld(pathOrName: string): Promise<WorldPlace> {
  if (builtInWorlds.find(pathOrName)) return { name: pathOrName, folder: '.' };
  if (!/[./\\]/.test(pathOrName) && !existsSync(pathOrName)) {
    throw new InputError(describeUnknown('world', pathOrName, builtInWorlds.names()));
  }
  await fileSource(pathOrName);
  // With `./`, a file that happens to be called `yard` is not taken for the built-in world.
  const name = basename(pathOrName);
  return { name: builtInWorlds.find(name) ? `./${name}` : name, folder: dirname(pathOrName) };
}

export async function openMounts(mounts: LocalWorldOptions['mounts'] = []): Promise<FileSystem[]> {
  const systems: FileSystem[] = [];
  for (const mount of mounts) systems.push(typeof mount === 'string' ? await mountPath(mount) : mount);
  return systems;
}

/** Opens a built-in world, or a world file or map on disk. A world file may name any path that this user can read. */
export async function openLocalWorld(pathOrName = 'yard', options: LocalWorldOptions = {}): Promise<World> {
  const { name, folder } = await locateWorld(pathOrName);
  const mounts = await openMounts(options.mounts);
  return openWorld(name, { files: nearbyFiles(folder), mounts, onProgress: options.onProgress });
}
