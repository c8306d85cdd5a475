import { InputError } from '../../../core/errors.ts';
import {
  type ByteSource,
  baseName,
  childrenOf,
  type FileSystem,
  filesBelow,
  normalizePath,
  stackFiles,
  tidyPath,
} from '../../../core/files.ts';
import { type GameInfo, readGameInfo, type SearchPath } from '../formats/gameinfo.ts';
import { findArchive, openArchive } from './archives.ts';
import { CONTENT_FOLDER, GAME_INFO, isAddOnPath, isArchive, isVpkPart } from './names.ts';

export interface MountOptions {
  /** The folder's own name. */
  name?: string;
  /** Stands in for the folder's gameinfo.txt. */
  gameInfo?: ByteSource;
  /** Opens a folder outside it, by an absolute path or one that starts with `..`, for a game's search paths. */
  openOutside?(path: string): Promise<FileSystem | undefined>;
  /** The absolute path at which a Steam game is installed, for a mod that runs on it. */
  findGame?(appId: string): Promise<string | undefined>;
  /** Told of each add-on that is skipped, and of search paths that are out of reach. */
  onWarning?(text: string): void;
}

/** A home folder may well have `scripts` and `models` of its own. */
const isGameFile = (path: string) => /\.(bsp|bz2|vmt|vtf|mdl|vvd|vtx|phy|ani|wav|mp3|ogg|txt)\s*$/i.test(path);

/** A gameinfo.txt may name any folder on the disk, so only game content is taken from those that it names. */
function contentOnly(files: FileSystem): FileSystem {
  const isContent = (path: string) => CONTENT_FOLDER.test(normalizePath(path));
  return {
    open: async (path) => (isContent(path) && isGameFile(path) ? files.open(path) : undefined),
    async list(folder) {
      const folders = normalizePath(folder) === '' ? await childrenOf(files, '') : [folder];
      return (await Promise.all(folders.filter(isContent).map((inner) => files.list(inner)))).flat().filter(isGameFile);
    },
  };
}

/** Gathers file systems in order of precedence, each once. Paths start at the mounted folder. */
class Mounter {
  readonly systems: FileSystem[] = [];
  readonly #root: FileSystem;
  readonly #options: MountOptions;
  readonly #seen = new Set<string>();

  constructor(root: FileSystem, options: MountOptions) {
    this.#root = root;
    this.#options = options;
  }

  /** Its loose files, then the archives at its top. */
  async addFolder(written: string): Promise<void> {
    const path = this.#resolve(written);
    const files = this.#isNew(path) && (await this.#openFolder(path));
    if (!files) return;
    this.systems.push(path === '' ? files : contentOnly(files));
    for (const name of await childrenOf(files, '')) {
      if (isArchive(name) && !isVpkPart(name) && !name.endsWith('.zip'))
        await this.#addArchive(`${written || '.'}/${name}`);
    }
  }

  async addGame(folder: string, { appId, searchPaths }: GameInfo): Promise<void> {
    const { findGame, openOutside, onWarning } = this.#options;
    const installed = appId === undefined ? undefined : await findGame?.(appId);
    const expand = ({ from, path }: SearchPath): string[] => {
      if (isAbsolute(path)) return [path];
      if (from === 'game') return [`${folder}/${path}`];
      return [`${folder}/../${path}`, ...(installed ? [`${installed}/${path}`] : [])];
    };
    const paths = searchPaths.flatMap(expand);
    for (const path of paths) {
      if (path.endsWith('*')) await this.#addEach(path.slice(0, -1));
      else if (isArchive(path)) await this.#addArchive(path);
      else await this.addFolder(path);
    }
    // Garry's Mod mounts its add-ons without listing them.
    await this.addFolder(folder);
    await this.#addEach(`${folder}/addons`);
    if (!openOutside && paths.some((path) => this.#resolve(path).startsWith('../'))) {
      onWarning?.('This game also uses folders beside its own. Choose the folder that holds them all.');
    }
  }

  async #addEach(folder: string): Promise<void> {
    const files = await this.#openFolder(this.#resolve(folder));
    for (const name of files ? await childrenOf(files, '') : []) {
      if (name.endsWith('/')) await this.addFolder(`${folder}/${name}`);
      else if (isArchive(name) && !isVpkPart(name)) await this.#addArchive(`${folder}/${name}`);
    }
  }

  async #addArchive(written: string): Promise<void> {
    const folder = this.#resolve(`${written}/..`);
    const files = await this.#openFolder(folder);
    const name = files && (await findArchive(files, baseName(written)));
    if (!files || !name || !this.#isNew(`${folder}/${name}`)) return;
    const isAddOn = isAddOnPath(`${this.#options.name}/${folder}/`.replace('//', '/'));
    try {
      this.systems.push(await openArchive(files, name, isAddOn));
    } catch (error) {
      // One bad download among hundreds should not keep a game from mounting.
      if (!(error instanceof InputError) || (!isAddOn && /_dir\.vpk$/i.test(name))) throw error;
      this.#options.onWarning?.(`Skipped ${error.message}`);
    }
  }

  /** `../name/x` leads back into the folder itself. */
  #resolve(written: string): string {
    if (isAbsolute(written)) return (written.startsWith('/') ? '/' : '') + tidyPath(written);
    const parts = tidyPath(written).split('/');
    const comesBack = parts[0] === '..' && normalizePath(parts[1] ?? '.') === normalizePath(this.#options.name ?? '?');
    return parts.slice(comesBack ? 2 : 0).join('/');
  }

  #isNew(path: string): boolean {
    return this.#seen.size < this.#seen.add(normalizePath(path)).size;
  }

  async #openFolder(path: string): Promise<FileSystem | undefined> {
    if (isAbsolute(path) || /^\.\.(\/|$)/.test(path)) return this.#options.openOutside?.(path);
    if (path === '') return this.#root;
    return (await childrenOf(this.#root, path)).length > 0 ? filesBelow(this.#root, path) : undefined;
  }
}

function isAbsolute(path: string): boolean {
  return /^([a-z]:)?\//i.test(path);
}

/** The folders with a gameinfo.txt: the folder itself, or else those in it, with the game before its base. */
async function findGames(files: FileSystem): Promise<{ folder: string; info: GameInfo }[]> {
  const children = await childrenOf(files, '');
  const games = [];
  for (const folder of children.includes(GAME_INFO) ? ['.'] : children.filter((name) => name.endsWith('/'))) {
    const source = await files.open(`${folder}/${GAME_INFO}`);
    if (source) games.push({ folder, info: await readGameInfo(source) });
  }
  // A game searches all that its base does, and more.
  return games.sort((a, b) => b.info.searchPaths.length - a.info.searchPaths.length);
}

/**
 * Mounts a folder of Source content: its loose files and the archives at its top or, for a game's folder or the
 * folder that a game is installed in, all that its gameinfo.txt lists. Only lists of files are read now.
 */
export async function mountFolder(files: FileSystem, options: MountOptions = {}): Promise<FileSystem> {
  const mounter = new Mounter(files, options);
  const games = options.gameInfo
    ? [{ folder: '.', info: await readGameInfo(options.gameInfo) }]
    : await findGames(files);
  for (const { folder, info } of games) await mounter.addGame(folder, info);
  await mounter.addFolder('.');
  return stackFiles(mounter.systems);
}
