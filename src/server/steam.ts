import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../core/errors.ts';
import { childrenOf, type FileSystem } from '../core/files.ts';
import { blockIn, readKeyValuesFile, textIn } from '../layers/source/formats/gameinfo.ts';
import { GAME_INFO } from '../layers/source/mounts/names.ts';
import { folderFiles } from './folder-files.ts';

export interface SteamGame {
  appId: string;
  name: string;
  /** Where it is installed. */
  folder: string;
}

/** Where Steam installs itself on Linux (plain, Debian, Flatpak, Snap), macOS and Windows. */
function steamFolders(): string[] {
  const home = [
    '.steam/steam',
    '.local/share/Steam',
    '.var/app/com.valvesoftware.Steam/.local/share/Steam',
    'snap/steam/common/.local/share/Steam',
    'Library/Application Support/Steam',
  ].map((path) => join(homedir(), path));
  const { env } = process;
  const programs = [env['ProgramFiles(x86)'], env.ProgramFiles].flatMap((path) => (path ? join(path, 'Steam') : []));
  return env.PROPYARD_STEAM ? [env.PROPYARD_STEAM] : [...home, ...programs];
}

/** Steam's files are none of the user's doing, so what is absent or unreadable counts as not installed. */
function orNothing(error: unknown): undefined {
  if (!(error instanceof InputError)) throw error;
}

async function readBlock(files: FileSystem, path: string, key: string) {
  const source = await files.open(path);
  return source && blockIn(await readKeyValuesFile(source).catch(orNothing), key);
}

async function findLibraries(): Promise<string[]> {
  const libraries = steamFolders();
  for (const steam of steamFolders()) {
    const files = await folderFiles(steam).catch(orNothing);
    for (const [, entry] of (files && (await readBlock(files, 'steamapps/libraryfolders.vdf', 'libraryfolders'))) ??
      []) {
      // Before 2021 an entry was the path itself. Steam, unlike the games, escapes its backslashes.
      const path = typeof entry === 'string' ? entry : textIn(entry, 'path');
      if (path) libraries.push(path.replaceAll('\\\\', '\\'));
    }
  }
  const real = await Promise.all(libraries.map((path) => realpath(join(path, 'steamapps')).catch(() => [])));
  return [...new Set(real.flat())];
}

async function holdsSourceGame(folder: string): Promise<boolean> {
  const files = await folderFiles(folder).catch(orNothing);
  for (const name of files ? await childrenOf(files, '') : []) if (await files?.open(name + GAME_INFO)) return true;
  return false;
}

/** The Source engine games that Steam has installed on this machine, by name. */
export async function findSteamGames(): Promise<SteamGame[]> {
  const games = new Map<string, SteamGame>();
  for (const library of await findLibraries()) {
    const files = await folderFiles(library).catch(orNothing);
    for (const file of files ? await childrenOf(files, '') : []) {
      const app = files && /^appmanifest_\d+\.acf$/.test(file) ? await readBlock(files, file, 'appstate') : undefined;
      const [appId, name, installed] = ['appid', 'name', 'installdir'].map((key) => textIn(app, key));
      if (!appId || !installed) continue;
      const folder = join(library, 'common', installed);
      if (await holdsSourceGame(folder)) games.set(appId, { appId, name: name ?? installed, folder });
    }
  }
  return [...games.values()].sort((a, b) => a.name.localeCompare(b.name));
}
