import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { InputError } from '../core/errors.ts';
import { type FileSystem, memoryFiles, stackFiles } from '../core/files.ts';
import { describeUnknown } from '../core/suggest.ts';
import { builtInWorlds } from '../engine/built-ins.ts';
import { isSave, openWorld } from '../engine/index.ts';
import type { WorldChanges } from '../engine/world-changes.ts';
import type { Progress } from '../world/layer.ts';
import type { World } from '../world/world.ts';
import { confinedFiles } from './confined-files.ts';
import { fileSource } from './disk.ts';
import { type LoadedGame, loadGame } from './games/load-game.ts';
import { isReplayName } from './manifest.ts';
import { mountPath } from './mount.ts';
import { nearbyFiles } from './nearby-files.ts';

export interface LocalWorldOptions extends WorldChanges {
  /** File systems, or what `mountPath` takes. The first that has a file wins. */
  mounts?: readonly (string | FileSystem)[];
  /** The path of a game's module. Its rules are played in the world named or, with none, in its own. */
  game?: string;
  onProgress?(progress: Progress): void;
  onWarning?(text: string): void;
}

export interface WorldPlace {
  /** A built-in name, or a file's name in `folder`. */
  name: string;
  folder: string;
  /** The world file, if it is a game's own and so not on disk. */
  text?: string;
  /** Where a game that is played in another's world keeps its own models and sounds. */
  gameFolder?: string;
}

/** A map that is not on disk may be in a mount, as `de_town`, `de_town.bsp` or `maps/de_town.bsp`. */
async function findMountedMap(name: string, mounts: readonly FileSystem[]): Promise<string | undefined> {
  if (existsSync(name) || !/^(maps[\\/].*|[^\\/]*)$/i.test(name)) return undefined;
  const path = `maps/${name.replace(/^maps[\\/]/i, '')}${/\.(bsp|bz2)$/i.test(name) ? '' : '.bsp'}`;
  return (await stackFiles(mounts).open(path)) && path;
}

async function locateWorld(pathOrName: string, mounts: readonly FileSystem[]): Promise<WorldPlace> {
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

export interface FoundWorld {
  place: WorldPlace;
  game?: LoadedGame;
  changes: WorldChanges;
}

/** Loads any game first, since a world or a save may name its rules. */
export async function findWorld(
  pathOrName: string | undefined,
  mounts: readonly FileSystem[],
  options: LocalWorldOptions,
): Promise<FoundWorld> {
  const { rules, seed } = options;
  const game = options.game === undefined ? undefined : await loadGame(options.game, options.onWarning);
  if (game?.world.layers && pathOrName === undefined) {
    const place = {
      name: `${game.world.rules}.world.json`,
      folder: game.folder,
      text: JSON.stringify(game.world, null, 1),
    };
    return { place, game, changes: { rules, seed } };
  }
  const place = { ...(await locateWorld(pathOrName ?? 'yard', mounts)), gameFolder: game?.folder };
  // A save goes on with the game that it holds.
  const source = game && (await nearbyFiles(place.folder).open(place.name));
  const goesOn = source && (isReplayName(place.name) || (await isSave(source)));
  return { place, game, changes: { rules: rules ?? (goesOn ? undefined : game?.world.rules), seed } };
}

export interface OutsideOptions {
  /** Maps, models and other files of games may lie outside the world's folder and the mounts. No others ever may. */
  allowOutsideFiles?: boolean;
}

export function worldFiles(
  place: WorldPlace,
  { mounts, allowOutsideFiles, onWarning }: LocalWorldOptions & OutsideOptions,
): Promise<FileSystem> {
  return confinedFiles(place, mounts, allowOutsideFiles ? { outside: 'game files', onWarning } : {});
}

/** Those files, and a game's own world among them. */
export function withWorld({ name, text, gameFolder }: WorldPlace, files: FileSystem): FileSystem {
  if (gameFolder !== undefined) {
    const open = async (path: string) => (await confinedFiles({ name: '', folder: gameFolder })).open(path);
    return stackFiles([files, { open, list: async () => [] }]);
  }
  return text === undefined ? files : stackFiles([memoryFiles({ [name]: text }), files]);
}

/** Opens a built-in world, or a world file or map on disk. docs/limits.md says which other files it may name. */
export async function openLocalWorld(
  pathOrName?: string,
  { allowOutsideFiles = true, ...options }: LocalWorldOptions & OutsideOptions = {},
): Promise<World> {
  const mounts = await openMounts(options);
  const { place, changes } = await findWorld(pathOrName, mounts, options);
  const files = withWorld(place, await worldFiles(place, { ...options, allowOutsideFiles }));
  return openWorld(place.name, { files, mounts, ...changes, onProgress: options.onProgress });
}
