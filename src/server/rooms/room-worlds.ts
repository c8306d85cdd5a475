import { basename, dirname, resolve } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { baseName, type FileSystem, stackFiles } from '../../core/files.ts';
import { builtInWorlds } from '../../engine/built-ins.ts';
import { openWorld } from '../../engine/index.ts';
import type { WorldChanges } from '../../engine/world-changes.ts';
import type { World } from '../../world/world.ts';
import { confinedFiles } from '../confined-files.ts';
import type { LoadedGame } from '../games/load-game.ts';
import { type FoundWorld, findWorld, openMounts, type WorldPlace, withWorld } from '../local-world.ts';
import type { HostWorldOptions } from './options.ts';

const NOT_SHARED = 'Everyone who joins needs what the server uses, so mounts are used only with --share-mounts.';

/** Opens the worlds of a server's rooms. None of them can name a file beyond the served world's folder and the mounts. */
export class RoomWorlds {
  readonly place: WorldPlace;
  readonly game: LoadedGame | undefined;
  /** Undefined unless they are shared. */
  readonly mounts: FileSystem | undefined;
  readonly #changes: WorldChanges;
  readonly #options: HostWorldOptions;
  readonly #roots: string[];
  readonly #hidesMounts: boolean;

  static async open(pathOrName: string | undefined, options: HostWorldOptions): Promise<RoomWorlds> {
    const mounts = await openMounts(options);
    const hidesMounts = mounts.length > 0 && !options.shareMounts;
    if (hidesMounts) options.onWarning?.(NOT_SHARED);
    return new RoomWorlds(
      await findWorld(pathOrName, mounts, options),
      hidesMounts ? [] : mounts,
      hidesMounts,
      options,
    );
  }

  private constructor(
    { place, game, changes }: FoundWorld,
    mounts: FileSystem[],
    hidesMounts: boolean,
    options: HostWorldOptions,
  ) {
    this.place = place;
    this.game = game;
    this.mounts = mounts.length > 0 ? stackFiles(mounts) : undefined;
    this.#changes = changes;
    this.#options = options;
    this.#hidesMounts = hidesMounts;
    this.#roots = hidesMounts ? [] : (options.mounts ?? []).filter((mount) => typeof mount === 'string');
  }

  /** The folder of its saves: a game played on a world is not that world's sandbox. */
  get label(): string {
    const { rules, seed } = this.#changes;
    const parts = [baseName(this.place.name), typeof rules === 'string' ? rules : rules?.name, seed];
    return parts
      .filter((part) => part !== undefined)
      .join('-')
      .trim()
      .toLowerCase()
      .replace(/[^\p{L}\p{N}._-]+/gu, '_');
  }

  /** The served world or, for an admin, another: a built-in one, a mounted map, or a file in the same folder. */
  async start(
    name = this.place.name,
    seed = name === this.place.name ? this.#changes.seed : undefined,
  ): Promise<World> {
    const isMap = this.mounts && !/[./\\]/.test(name) && !builtInWorlds.find(name);
    const mounted = isMap && (await this.mounts.open(`maps/${name}.bsp`)) ? `maps/${name}.bsp` : name;
    const files = withWorld(this.place, await confinedFiles(this.place, this.#roots));
    const rules = this.#changes.rules ?? (name === this.place.name ? undefined : this.game?.world.rules);
    return this.#open(mounted, files, { rules, seed });
  }

  async resume(save: string): Promise<World> {
    const place = { name: basename(save), folder: dirname(save) };
    const near = await confinedFiles(place, [resolve(this.place.folder), ...this.#roots]);
    const own = await confinedFiles(this.place, this.#roots);
    // A file that the save names is found as the served world would find it, or else by its path from the save.
    const open = async (path: string) =>
      (path === place.name ? undefined : await own.open(path).catch(() => undefined)) ?? near.open(path);
    return this.#open(place.name, { open, list: near.list });
  }

  async #open(name: string, files: FileSystem, changes: WorldChanges = {}): Promise<World> {
    const { mounts } = this;
    try {
      return await openWorld(name, {
        files,
        ...changes,
        mounts: mounts ? [mounts] : [],
        onProgress: this.#options.onProgress,
      });
    } catch (error) {
      if (!this.#hidesMounts || !(error instanceof InputError) || !/no (such )?file|--mount/.test(error.problem))
        throw error;
      throw new InputError(`${error.problem} ${NOT_SHARED}`, error);
    }
  }
}
