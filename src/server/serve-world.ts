import { realpath } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../core/errors.ts';
import { type FileSystem, stackFiles } from '../core/files.ts';
import { type OpenWorldOptions, openWorld } from '../engine/index.ts';
import { openPlayback } from '../engine/recordings.ts';
import type { MissingAsset } from '../world/layer-assets.ts';
import type { World } from '../world/world.ts';
import { isVisibleIn } from './disk.ts';
import { type Address, type FileServer, startFileServer } from './file-server.ts';
import { type LocalWorldOptions, locateWorld, openMounts, type WorldPlace } from './local-world.ts';
import { isReplayName } from './manifest.ts';
import { nearbyFiles } from './nearby-files.ts';

export interface ServeOptions extends LocalWorldOptions, Address {
  /** Degrees, horizontal at 4:3. */
  fov?: number;
  /** Gives out the files that the world names even where they lie outside its folder and the mounts. */
  allowOutsideFiles?: boolean;
}

export interface WorldServer extends FileServer {
  /** What the page will have to do without. */
  readonly missing: readonly MissingAsset[];
}

/** A world file from a stranger must not be able to publish the rest of the disk. */
export async function confinedFiles(
  { name, folder }: WorldPlace,
  mounts: ServeOptions['mounts'] = [],
): Promise<FileSystem> {
  const paths = [folder, ...mounts.filter((mount) => typeof mount === 'string')];
  const roots = await Promise.all(paths.map((path) => realpath(path).catch(() => [])));
  return nearbyFiles(folder, async (file) => {
    if (file === join(folder, name)) return;
    const realPath = await realpath(file);
    if (roots.flat().some((root) => isVisibleIn(root, realPath))) return;
    if (basename(realPath).startsWith('.')) throw new InputError('Hidden files are never given out.', { file });
    throw new InputError(
      `This lies outside the folder of the world file or save, or in a hidden one, so the server will not give it out. ` +
        `To allow it, add --mount "${dirname(realPath)}".`,
      { file },
    );
  });
}

async function findMissing(world: World): Promise<MissingAsset[]> {
  const missing: MissingAsset[][] = [];
  for (const { layer } of world.layers) missing.push((await layer.geometry()).missing ?? []);
  return missing.flat();
}

async function openServed(name: string, options: OpenWorldOptions): Promise<World> {
  const recording = isReplayName(name) && (await options.files?.open(name));
  if (!recording) return openWorld(name, options);
  if (options.rules !== undefined || options.seed !== undefined)
    throw new InputError('A recording is shown as it was played, so it takes no --rules or --seed.', { file: name });
  return (await openPlayback(recording, options)).mirror.stage.world;
}

/**
 * Serves the app for one world or recording, or without one its start screen.
 * The world is opened here first, which checks it and finds the files it needs.
 */
export async function serveWorld(pathOrName?: string, options: ServeOptions = {}): Promise<WorldServer> {
  const mounts = await openMounts(options);
  const place = await locateWorld(pathOrName ?? 'yard', mounts);
  const files = options.allowOutsideFiles ? nearbyFiles(place.folder) : await confinedFiles(place, options.mounts);

  const named = new Set<string>();
  const recorded: FileSystem = {
    list: files.list,
    async open(path) {
      const source = await files.open(path);
      if (source) named.add(path);
      return source;
    },
  };
  const { rules, seed, onProgress } = options;
  const world = await openServed(place.name, { files: recorded, mounts, rules, seed, onProgress });
  const missing = await findMissing(world).finally(() => world.dispose());

  const manifest = {
    world: place.name,
    files: [...named],
    hasMounts: mounts.length > 0,
    fov: options.fov,
    rules,
    seed,
    startScreen: pathOrName === undefined && rules === undefined,
  };
  return { ...(await startFileServer({ manifest, files, mounts: stackFiles(mounts) }, options)), missing };
}
