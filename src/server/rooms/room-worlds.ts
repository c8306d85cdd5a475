import { basename, dirname, resolve } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { type FileSystem, stackFiles } from '../../core/files.ts';
import { builtInWorlds } from '../../engine/built-ins.ts';
import { openWorld } from '../../engine/index.ts';
import type { World } from '../../world/world.ts';
import { locateWorld, openMounts, type WorldPlace } from '../local-world.ts';
import { confinedFiles } from '../serve-world.ts';
import type { HostWorldOptions } from './options.ts';

const NOT_SHARED = 'Everyone who joins needs what the server uses, so mounts are used only with --share-mounts.';

/** Opens the worlds of a server's rooms. None of them can name a file beyond the served world's folder and the mounts. */
export class RoomWorlds {
  readonly place: WorldPlace;
  /** Undefined unless they are shared. */
  readonly mounts: FileSystem | undefined;
  readonly #options: HostWorldOptions;
  readonly #roots: string[];
  readonly #hidesMounts: boolean;

  static async open(pathOrName: string, options: HostWorldOptions): Promise<RoomWorlds> {
    const mounts = await openMounts(options);
    const hidesMounts = mounts.length > 0 && !options.shareMounts;
    if (hidesMounts) options.onWarning?.(NOT_SHARED);
    return new RoomWorlds(await locateWorld(pathOrName, mounts), hidesMounts ? [] : mounts, hidesMounts, options);
  }

  private constructor(place: WorldPlace, mounts: FileSystem[], hidesMounts: boolean, options: HostWorldOptions) {
    this.place = place;
    this.mounts = mounts.length > 0 ? stackFiles(mounts) : undefined;
    this.#options = options;
    this.#hidesMounts = hidesMounts;
    this.#roots = hidesMounts ? [] : (options.mounts ?? []).filter((mount) => typeof mount === 'string');
  }

  /** The served world or, for an admin, another: a built-in one, a mounted map, or a file in the same folder. */
  async start(name = this.place.name): Promise<World> {
    const isMap = this.mounts && !/[./\\]/.test(name) && !builtInWorlds.find(name);
    const mounted = isMap && (await this.mounts.open(`maps/${name}.bsp`)) ? `maps/${name}.bsp` : name;
    return this.#open(mounted, await confinedFiles(this.place, this.#roots));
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

  async #open(name: string, files: FileSystem): Promise<World> {
    const { mounts } = this;
    try {
      return await openWorld(name, { files, mounts: mounts ? [mounts] : [], onProgress: this.#options.onProgress });
    } catch (error) {
      if (!this.#hidesMounts || !(error instanceof InputError) || !/no (such )?file|--mount/.test(error.problem))
        throw error;
      throw new InputError(`${error.problem} ${NOT_SHARED}`, error);
    }
  }
}
