import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { InputError } from '../core/errors.ts';
import type { FileSystem } from '../core/files.ts';
import { isVisibleIn } from './disk.ts';
import type { LocalWorldOptions, WorldPlace } from './local-world.ts';
import { nearbyFiles } from './nearby-files.ts';

const TILE_FILE = /\.(tmx|tmj|tsx|tsj|tx|tj|ldtkl?)$/i;
/** Endings that nothing private has. Plain YAML, JSON, pictures, sounds and glTF's data files are not among them. */
const GAME_FILE =
  /\.(bsp|bsp\.bz2|mdl|vvd|vtx|phy|ani|vmt|vtf|vox|schem|schematic|litematic|nbt|glb|(rules|shape|weapon)\.(ya?ml|json))$/i;

/** What may be read outside the folder and the mounts, by a command whose results stay on this machine. */
export interface Leeway {
  /** Files of Tiled and LDtk with their art; or those, and maps, models and the like. */
  outside?: 'tiles' | 'game files';
  onWarning?(text: string): void;
}

/** Tiled projects keep their art beside their maps' folder, or one further up. A home folder is no project. */
function projectOf(tileFile: string, home: string): string {
  let folder = dirname(tileFile);
  for (let up = 0; up < 2 && !isVisibleIn(dirname(folder), home); up++) folder = dirname(folder);
  return folder;
}

/** A file from a stranger must not be able to reach the rest of the disk. Links count as what they lead to. */
export async function confinedFiles(
  { name, folder }: WorldPlace,
  mounts: LocalWorldOptions['mounts'] = [],
  { outside, onWarning }: Leeway = {},
): Promise<FileSystem> {
  const realOf = async (paths: string[]) =>
    (await Promise.all(paths.map((path) => realpath(path).catch(() => [])))).flat();
  const roots = await realOf([folder, ...mounts.filter((mount) => typeof mount === 'string')]);
  const [home = resolve(sep)] = await realOf([homedir()]);
  const projects = new Set(
    (await realOf(TILE_FILE.test(name) ? [join(folder, name)] : [])).map((own) => projectOf(own, home)),
  );
  const told = new Set<string>();

  function isLetIn(path: string): boolean {
    if (!outside || basename(path).startsWith('.')) return false;
    if (/\.png$/i.test(path)) return [...projects].some((project) => isVisibleIn(project, path));
    if (!TILE_FILE.test(path)) return outside === 'game files' && GAME_FILE.test(path);
    projects.add(projectOf(path, home));
    return true;
  }

  return nearbyFiles(folder, async (file) => {
    if (file === join(folder, name)) return;
    const realPath = await realpath(file);
    if (roots.some((root) => isVisibleIn(root, realPath))) return;
    if (isLetIn(realPath)) {
      if (told.size < told.add(realPath).size)
        onWarning?.(`${realPath} is used, though it is outside the folder of ${basename(name)}.`);
      return;
    }
    if (basename(realPath).startsWith('.')) throw new InputError('Hidden files are never given out.', { file });
    throw new InputError(
      `This lies outside the folder of the file that names it, or in a hidden one, so it is not given out. ` +
        `To allow it, add --mount "${dirname(realPath)}".`,
      { file },
    );
  });
}

/** For a file named on the command line. */
export function filesAround(file: string, mounts: LocalWorldOptions['mounts'], leeway: Leeway): Promise<FileSystem> {
  return confinedFiles({ name: basename(file), folder: dirname(file) }, mounts, leeway);
}
