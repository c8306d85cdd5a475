import { stat } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { InputError } from '../core/errors.ts';
import type { ByteSource, FileSystem } from '../core/files.ts';
import { findArchive, mountFolder, openArchive } from '../layers/source/mounts/index.ts';
import { isAddOnPath, isArchive } from '../layers/source/mounts/names.ts';
import { fileSource } from './disk.ts';
import { folderFiles } from './folder-files.ts';
import { locatePath, nearbyFiles } from './nearby-files.ts';
import { findSteamGames, type SteamGame } from './steam.ts';

const STEAM_PREFIX = /^steam:/i;

async function steamFolder(wanted: string): Promise<string> {
  const games = await findSteamGames();
  const plain = (text: string) => text.toLowerCase().replace(/[^a-z0-9]/g, '');
  const game = games.find(({ appId, name }) => [appId, plain(name)].includes(plain(wanted)));
  if (game) return game.folder;
  const installed = games.map(({ appId, name }) => `steam:${appId} (${name})`).join(', ');
  const problem = installed
    ? `No such game is installed. There are: ${installed}.`
    : 'No Source game was found in Steam.';
  throw new InputError(problem, { file: `steam:${wanted}` });
}

async function mountDiskFolder(
  folder: string,
  onWarning?: (text: string) => void,
  gameInfo?: ByteSource,
): Promise<FileSystem> {
  let games: Promise<SteamGame[]> | undefined;
  return mountFolder(await folderFiles(folder), {
    name: basename(resolve(folder)),
    gameInfo,
    onWarning,
    async openOutside(path) {
      const found = await locatePath(folder, path, 'folder');
      return found === undefined ? undefined : folderFiles(found);
    },
    async findGame(id) {
      games ??= findSteamGames();
      const installed = (await games).find(({ appId }) => appId === id)?.folder;
      const isHere = installed && [resolve(folder), resolve(folder, '..')].includes(installed);
      return isHere ? undefined : installed?.replaceAll('\\', '/');
    },
  });
}

/**
 * Mounts a game (its gameinfo.txt, its folder, or `steam:` and its name or id), any other folder, a VPK set by any of
 * its names, a GMA add-on or a zip.
 */
export async function mountPath(path: string, onWarning?: (text: string) => void): Promise<FileSystem> {
  if (STEAM_PREFIX.test(path)) return mountDiskFolder(await steamFolder(path.replace(STEAM_PREFIX, '')), onWarning);
  const facts = await stat(path).catch(() => undefined);
  if (facts?.isDirectory()) return mountDiskFolder(path, onWarning);

  const beside = nearbyFiles(dirname(path));
  const archive = isArchive(path) ? await findArchive(beside, basename(path)) : undefined;
  if (archive !== undefined) return openArchive(beside, archive, isAddOnPath(resolve(path)));
  const source = await fileSource(path);
  if (/gameinfo.*\.txt$/i.test(basename(path))) return mountDiskFolder(dirname(path), onWarning, source);
  throw new InputError('Only a folder, a gameinfo.txt, or a .vpk, .gma or .zip file can be mounted.', { file: path });
}
