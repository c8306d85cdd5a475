import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { zipSync } from 'fflate';
import { InputError } from '../core/errors.ts';
import { type ByteSource, normalizePath, readAll, stackFiles } from '../core/files.ts';
import type { MissingAsset } from '../world/layer-assets.ts';
import { confinedFiles } from './confined-files.ts';
import { diskError } from './disk.ts';
import { APP_FOLDER } from './file-server.ts';
import { describeGame } from './games/load-game.ts';
import { findWorld, type LocalWorldOptions, openMounts, withWorld } from './local-world.ts';
import { MANIFEST_PATH, MOUNTS_PATH, WORLD_PATH } from './manifest.ts';
import { webAddress } from './rooms/options.ts';
import { GAME_PATH, type SiteManifest } from './site.ts';
import { noting, surveyWorld } from './survey-world.ts';
import { writeAtomically } from './write-atomically.ts';

export interface BuildOptions extends LocalWorldOptions {
  out: string;
  /** The link of a server that the page joins if it can. */
  server?: string;
  /** Also writes the site as `OUT.zip`. */
  zip?: boolean;
  /** Called with the mounted files that the world uses, before any is copied. False leaves the site unbuilt. */
  approveMounted?(paths: readonly string[]): boolean | Promise<boolean>;
}

export interface BuiltSite {
  files: number;
  bytes: number;
  zip?: string;
  missing: MissingAsset[];
}

async function filesIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => !entry.isDirectory())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, '/'));
}

/** It is replaced whole, so it must hold nothing but an earlier site. Dot files, such as a repository's, are kept. */
async function checkTarget(out: string): Promise<string[]> {
  const names = await readdir(out).catch((cause) =>
    cause.code === 'ENOENT' ? [] : Promise.reject(diskError(cause, out)),
  );
  const visible = names.filter((name) => !name.startsWith('.'));
  const ours = ['index.html', 'assets', MANIFEST_PATH, GAME_PATH, WORLD_PATH.slice(0, -1), MOUNTS_PATH.slice(0, -1)];
  if (visible.length > 0 && !visible.includes(MANIFEST_PATH))
    throw new InputError('This folder has other files in it. Name a new one, or an earlier site.', { file: out });
  return visible.filter((name) => ours.includes(name));
}

/** Writes a static site that plays a world from any folder of any file host. */
export async function buildSite(pathOrName: string | undefined, options: BuildOptions): Promise<BuiltSite> {
  const { out, onProgress } = options;
  const server = options.server === undefined ? undefined : webAddress(options.server).href;
  const stale = await checkTarget(out);
  const mounts = await openMounts(options);
  const { place, game, changes } = await findWorld(pathOrName, mounts, options);
  const [own, found] = [new Map<string, ByteSource>(), new Map<string, ByteSource>()];
  const files = noting(withWorld(place, await confinedFiles(place, options.mounts)), own);
  const missing = await surveyWorld(
    place.name,
    { files, mounts: [noting(stackFiles(mounts), found)], ...changes, onProgress },
    true,
  );
  const mounted = new Map([...found].map(([path, source]) => [normalizePath(path), source]));
  if (mounted.size > 0 && (await options.approveMounted?.([...mounted.keys()])) === false)
    throw new InputError('Nothing was written.');

  const manifest: SiteManifest = {
    ...{ world: place.name, files: [...own.keys()], hasMounts: mounted.size > 0, mounted: [...mounted.keys()] },
    ...{ ...changes, game: describeGame(game), server },
  };
  const site = new Map<string, Uint8Array>();
  for (const path of await filesIn(APP_FOLDER))
    if (path === 'index.html' || !path.endsWith('.html')) site.set(path, await readFile(join(APP_FOLDER, path)));
  for (const [index, source] of [...own.values()].entries()) site.set(WORLD_PATH + index, await readAll(source));
  for (const [index, source] of [...mounted.values()].entries()) site.set(MOUNTS_PATH + index, await readAll(source));
  if (game) site.set(GAME_PATH, new TextEncoder().encode(game.code));
  site.set(MANIFEST_PATH, new TextEncoder().encode(JSON.stringify(manifest)));

  // Written beside the old site first, which a full disk therefore leaves whole.
  const fresh = join(out, '.building');
  try {
    for (const [path, bytes] of site) {
      await mkdir(dirname(join(fresh, path)), { recursive: true });
      await writeFile(join(fresh, path), bytes);
    }
    for (const name of stale) await rm(join(out, name), { recursive: true });
    for (const name of await readdir(fresh)) await rename(join(fresh, name), join(out, name));
  } catch (cause) {
    throw diskError(cause, out);
  } finally {
    await rm(fresh, { recursive: true, force: true }).catch(() => {});
  }
  const zip = options.zip ? join(out, '..', `${basename(resolve(out))}.zip`) : undefined;
  if (zip) await writeAtomically(zip, zipSync(Object.fromEntries(site)));
  return { files: site.size, bytes: [...site.values()].reduce((sum, { length }) => sum + length, 0), zip, missing };
}
