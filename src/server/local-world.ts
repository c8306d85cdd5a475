import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { InputError } from '../core/errors.ts';
import { type FileSystem, stackFiles } from '../core/files.ts';
import { describeUnknown } from '../core/suggest.ts';
import { builtInWorlds } from '../engine/built-ins.ts';
import { openWorld } from '../engine/index.ts';
import type { WorldChanges } from '../engine/world-changes.ts';
import type { Progress } from '../world/layer.ts';
import type { World } from '../world/world.ts';
import { fileSource } from './disk.ts';
import { mountPath } from './mount.ts';
import { nearbyFiles } from './nearby-files.ts';

export interface LocalWorldOptions extends WorldChanges {
  /** File systems, or what `mountPath` takes. The first that has a file wins. */
  mounts?: readonly (string | FileSystem)[];
  onProgress?(progress: Progress): void;
  onWarning?(text: string): void;
}

export interface WorldPlace {
  /** A built-in name, or a file's name in `folder`. */
  name: string;
  folder: string;
}

/** A map that is not on disk may be in a mount, as `de_town`, `de_town.bsp` or `maps/de_town.bsp`. */
async function findMountedMap(name: string, mounts: readonly FileSystem[]): Promise<string | undefined> {
  if (existsSync(name) || !/^(maps[\\/].*|[^\\/]*)$/i.test(name)) return undefined;
  const path = `maps/${name.replace(/^maps[\\/]/i, '')}${/\.(bsp|bz2)$/i.test(name) ? '' : '.bsp'}`;
  return (await stackFiles(mounts).open(path)) && path;
}

export async function locateWorld(pathOrName: string, mounts: readonly FileSystem[]): Promise<WorldPlace> {
  const known = builtInWorlds.find(pathOrName) ? pathOrName : await findMountedMap(pathOrName, mounts);
  if (known) return { name: known, folder: '.' };
  if (!/[./\\]/.test(pathOrName) && !existsSync(pathOrName)) {
    throw new InputError(describeUnknown('world', pathOrName, builtInWorlds.names()));
  }
  await fileSource(pathOrName);
  // With `./`, a file that happens to be called `yard` is not taken for the built-in world.
  const name = basename(pathOrName);
  return { name: builtInWorlds.find(name) ? `./${name}` : name, folder: dirname(pathOrName) };
}

export async function openMounts({ mounts = [], onWarning }: LocalWorldOptions): Promise<FileSystem[]> {
  const systems: FileSystem[] = [];
  for (const mount of mounts) systems.push(typeof mount === 'string' ? await mountPath(mount, onWarning) : mount);
  return systems;
}

/** Opens a built-in world, or a world file or map on disk. A world file may name any path that this user can read. */
export async function openLocalWorld(pathOrName = 'yard', options: LocalWorldOptions = {}): Promise<World> {
  const mounts = await openMounts(options);
  const { name, folder } = await locateWorld(pathOrName, mounts);
  const { rules, seed, onProgress } = options;
  return openWorld(name, { files: nearbyFiles(folder), mounts, rules, seed, onProgress });
}
