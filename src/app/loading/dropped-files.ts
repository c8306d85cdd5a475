import { InputError } from '../../core/errors.ts';
import { baseName, type FileSystem, memoryFiles } from '../../core/files.ts';
import { findVpkDirectory, isVpk, openVpkSet } from '../../server/vpk-sets.ts';
import { modelEnding } from '../../world/registries.ts';
import type { WorldChoice } from '../app-types.ts';

const WORLD_FILE = /\.(ya?ml|json|save)$/i;
const MAP = /\.bsp(\.bz2)?$/i;

/** Likeliest first. A file of any other kind is tried last, so that the engine can say what is wrong with it. */
const WORLD_NAMES = [/\.save(\.json)?$/i, /\.world\.(ya?ml|json)$/i, WORLD_FILE, MAP, /^/];

/** What the file picker offers. */
export const OPENABLE_ENDINGS = '.bsp,.bz2,.yaml,.yml,.json,.save,.vpk,.glb';

export function isModel(name: string): boolean {
  return modelEnding(name) !== undefined;
}

async function mountVpks(files: FileSystem, names: readonly string[]): Promise<FileSystem[]> {
  const directories = new Set(await Promise.all(names.map((name) => findVpkDirectory(files, name))));
  return Promise.all([...directories].filter((name) => name !== undefined).map((name) => openVpkSet(files, name)));
}

async function refuseFolder(file: File): Promise<void> {
  // A dropped folder arrives as a file that cannot be read.
  await (file.size === 0 ? file : file.slice(0, 1)).arrayBuffer().catch(() => {
    throw new InputError('This cannot be read. If it is a folder, drop the files inside it.', { file: file.name });
  });
}

/** What to open for a set of dropped files. Mounts stay, and VPKs alone reopen the `current` world with more. */
export async function chooseDropped(dropped: readonly File[], current: WorldChoice): Promise<WorldChoice> {
  await Promise.all(dropped.map(refuseFolder));
  const byName = memoryFiles(Object.fromEntries(dropped.map((file) => [file.name, file])));
  // A drop has no folders, so `maps/town.bsp` in a world file means the dropped `town.bsp`.
  const files: FileSystem = { open: (path) => byName.open(baseName(path)), list: byName.list };

  const names = dropped.map(({ name }) => name).sort();
  const mounts = [...(await mountVpks(files, names.filter(isVpk))), ...(current.mounts ?? [])];
  const others = names.filter((name) => !isVpk(name));
  const [world] = WORLD_NAMES.flatMap((pattern) => others.filter((name) => pattern.test(name)));
  return others.length > 0 ? { world, files, mounts } : { world: current.world, files: current.files, mounts };
}
