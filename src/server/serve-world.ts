import type { ServerResponse } from 'node:http';
import { InputError } from '../core/errors.ts';
import { type ByteSource, stackFiles } from '../core/files.ts';
import type { MissingAsset } from '../world/layer-assets.ts';
import { diskPathOf } from './disk.ts';
import { type Address, type Extension, type FileServer, type ServedFiles, startFileServer } from './file-server.ts';
import { describeGame } from './games/load-game.ts';
import {
  findWorld,
  type LocalWorldOptions,
  type OutsideOptions,
  openMounts,
  withWorld,
  worldFiles,
} from './local-world.ts';
import { CHANGES_PATH } from './site.ts';
import { noting, surveyWorld } from './survey-world.ts';
import { FileWatcher } from './watch-files.ts';

export interface ServeOptions extends LocalWorldOptions, OutsideOptions, Address {
  /** Degrees, horizontal at 4:3. */
  fov?: number;

  /** Has open pages load the world again when one of its files changes. */
  watch?: boolean;
  /** Called after each such change, with what is now wrong, if anything. */
  onReload?(problem: string | undefined): void;
}

export interface WorldServer extends FileServer {
  /** What the page will have to do without. */
  readonly missing: readonly MissingAsset[];
}

/**
 * Serves the app for one world or recording, or without one its start screen.
 * The world is opened here first, which checks it and finds the files it needs.
 */
export async function serveWorld(pathOrName?: string, options: ServeOptions = {}): Promise<WorldServer> {
  const mounts = await openMounts(options);
  const watcher = options.watch ? new FileWatcher(reload) : undefined;
  const listeners = new Set<ServerResponse>();
  let reloading = Promise.resolve();

  async function prepare(revision: number): Promise<ServedFiles & { missing: MissingAsset[] }> {
    const { place, game, changes } = await findWorld(pathOrName, mounts, options);
    const near = await worldFiles(place, options);
    const files = withWorld(place, near);
    const [named, mounted] = [new Map<string, ByteSource>(), new Map<string, ByteSource>()];
    const asked = { files: noting(files, named), mounts: [noting(stackFiles(mounts), mounted)] };
    const missing = await surveyWorld(place.name, { ...asked, ...changes, onProgress: options.onProgress }).finally(
      () => {
        // A map is often compiled straight into a mounted game's folder.
        const maps = [...mounted].flatMap(([path, source]) => (/\.bsp$/i.test(path) ? source : []));
        watcher?.add([
          ...(game?.inputs ?? []),
          ...[...named.values(), ...maps].flatMap((source) => diskPathOf(source) ?? []),
        ]);
      },
    );
    const manifest = {
      ...{ world: place.name, files: [...named.keys()], hasMounts: mounts.length > 0, fov: options.fov, ...changes },
      startScreen: pathOrName === undefined && changes.rules === undefined && !game,
      game: describeGame(game),
      revision: watcher && revision,
    };
    return { manifest, files, mounts: stackFiles(mounts), game: game?.code, missing };
  }

  function reload(): void {
    reloading = reloading.then(async () => {
      const revision = served.manifest.revision! + 1;
      try {
        Object.assign(served, await prepare(revision));
      } catch (error) {
        if (error instanceof InputError && error.file) watcher?.add([error.file]);
        served.manifest = { ...served.manifest, revision, problem: (error as Error).message };
      }
      options.onReload?.(served.manifest.problem);
      for (const response of listeners) response.write(`data: ${revision}\n\n`);
    });
  }

  const route: Extension['route'] = async (_request, response, path) => {
    if (path !== CHANGES_PATH || !watcher) return false;
    response.writeHead(200, { 'Content-Type': 'text/event-stream' }).write(`data: ${served.manifest.revision}\n\n`);
    listeners.add(response.on('close', () => listeners.delete(response)));
    return true;
  };

  const stopAndFail = (error: unknown): never => {
    watcher?.close();
    throw error;
  };
  const served = await prepare(0).catch(stopAndFail);
  const server = await startFileServer(served, options, { route }).catch(stopAndFail);
  return {
    ...server,
    missing: served.missing,
    close() {
      watcher?.close();
      return server.close();
    },
  };
}
