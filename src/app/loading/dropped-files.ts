import { InputError } from '../../core/errors.ts';
import { baseName, type FileSystem, memoryFiles } from '../../core/files.ts';
import { GAME_INFO, isArchive } from '../../layers/source/mounts/names.ts';
import { isCompanionFile, kindForFile, modelEnding } from '../../world/registries.ts';
import type { WorldChoice } from '../app-types.ts';
import type { GivenFolder } from './given-folders.ts';

/** Likeliest first. A file of any other kind is tried last, so that the engine can say what is wrong with it. */
const WORLD_NAMES = [
  /\.replay$/i,
  /\.save(\.json)?$/i,
  /\.world\.(ya?ml|json)$/i,
  /\.rules\.(ya?ml|json)$/i,
  /\.ya?ml$/i,
  /\.(tmx|tmj|ldtk)$/i,
  /\.json$/i,
].map((pattern) => (name: string) => pattern.test(name));
const isLayerFile = (name: string) => kindForFile(name, 'worldFiles') !== undefined;

/** What the file picker offers. */
export const OPENABLE_ENDINGS =
  '.bsp,.bz2,.yaml,.yml,.json,.save,.replay,.vpk,.gma,.zip,.glb,.mdl,.vvd,.vtx,.phy,.ani,.vmt,.vtf,.vox,.schem,.schematic,.litematic,.nbt,.tmx,.tmj,.tsx,.tsj,.tx,.tj,.ldtk,.ldtkl,.xml,.png,.jpg,.wav,.mp3';

export function isModel(name: string): boolean {
  return modelEnding(name) !== undefined;
}

export function isModelDrop(files: readonly File[]): boolean {
  return files.some(({ name }) => isModel(name)) && files.every(({ name }) => isModel(name) || isCompanionFile(name));
}

export function isShapeDrop(files: readonly File[]): boolean {
  return files.some(({ name }) => kindForFile(name, 'worldFiles') === 'sdf');
}

export function isVoxelDrop(files: readonly File[]): boolean {
  return files.length === 1 && kindForFile(files[0].name, 'worldFiles') === 'voxel';
}

/** The maps in the mounts, in order of name. */
export async function listMaps(mounts: readonly FileSystem[]): Promise<string[]> {
  const paths = await Promise.all(mounts.map((mount) => mount.list('maps')));
  return [...new Set(paths.flat())].filter(isLayerFile).sort();
}

export interface Drop {
  files: readonly File[];
  folders?: readonly GivenFolder[];
  onWarning?(text: string): void;
}

async function mountDropped(files: FileSystem, archives: string[], { folders = [], onWarning }: Drop) {
  if (archives.length + folders.length === 0) return [];
  const { findArchive, mountFolder, openArchive } = await import('../../layers/source/mounts/index.ts');
  const directories = new Set(await Promise.all(archives.map((name) => findArchive(files, name))));
  return Promise.all([
    ...folders.map(({ name, files: inside }) => mountFolder(inside, { name, onWarning })),
    ...[...directories].flatMap((name) => (name === undefined ? [] : openArchive(files, name))),
  ]);
}

/**
 * What to open for a drop. Folders and archives are mounted ahead of the earlier mounts. Alone they open their map if
 * they hold just one, and else reopen the `current` world.
 */
export async function chooseDropped(drop: Drop, current: WorldChoice): Promise<WorldChoice> {
  const byName = memoryFiles(Object.fromEntries(drop.files.map((file) => [file.name, file])));
  // Dropped files have no folders, so `maps/town.bsp` in a world file means the dropped `town.bsp`.
  const files: FileSystem = { open: (path) => byName.open(baseName(path)), list: byName.list };

  const names = drop.files.map(({ name }) => name).sort();
  const added = await mountDropped(files, names.filter(isArchive), drop);
  const mounts = [...added, ...(current.mounts ?? [])];
  const others = names.filter((name) => !isArchive(name));
  const [world] = [...WORLD_NAMES, isLayerFile, () => true].flatMap((fits) => others.filter(fits));
  if (world?.toLowerCase() === GAME_INFO) {
    throw new InputError('A page cannot see the files beside this one. Drop the game’s whole folder.', { file: world });
  }
  if (world) return { world, files, mounts };
  const maps = await listMaps(added);
  const { rules, seed } = current;
  return maps.length === 1
    ? { world: maps[0], mounts }
    : { world: current.world, files: current.files, rules, seed, mounts };
}
