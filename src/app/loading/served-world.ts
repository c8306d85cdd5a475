import { InputError } from '../../core/errors.ts';
import { type ByteSource, type FileSystem, normalizePath, pathsBelow } from '../../core/files.ts';
import { ABSENT_STATUS, MANIFEST_PATH, MOUNTS_PATH, STOCK_PATH, WORLD_PATH } from '../../server/manifest.ts';
import { GAME_PATH, type SiteManifest } from '../../server/site.ts';
import type { FirstWorld } from '../app-types.ts';

/** Fetched on opening a file. It holds all of a material or a small texture, and the header of anything else. */
const FIRST_BYTES = 64 * 1024;

/** Browsers fail requests outright once some thousands are waiting. */
const MAX_REQUESTS = 16;

let requests = 0;
const queued: (() => void)[] = [];

async function download(url: URL, file: string, range?: string): Promise<{ response: Response; bytes: Uint8Array }> {
  if (requests++ >= MAX_REQUESTS) await new Promise<void>((resolve) => queued.push(resolve));
  try {
    const response = await fetch(url, { headers: range ? { Range: `bytes=${range}` } : {} });
    if (!response.ok) throw new InputError(await response.text(), { file });
    return { response, bytes: new Uint8Array(await response.arrayBuffer()) };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError('The server did not answer. Is "propyard play" still running?', { file });
  } finally {
    requests--;
    queued.shift()?.();
  }
}

async function downloadJson<Value>(url: URL, file: string): Promise<Value> {
  return JSON.parse(new TextDecoder().decode((await download(url, file)).bytes));
}

async function openRemote(url: URL, name: string): Promise<ByteSource | undefined> {
  const { response, bytes: first } = await download(url, name, `0-${FIRST_BYTES - 1}`);
  if (response.status === ABSENT_STATUS) return undefined;
  const size = Number(response.headers.get('Content-Range')?.split('/')[1] ?? first.length);
  return {
    name,
    size,
    async read(offset, length) {
      const end = Math.min(offset + length, size);
      if (end <= first.length || end <= offset) return first.subarray(offset, end);
      return (await download(url, name, `${offset}-${end - 1}`)).bytes;
    },
  };
}

function worldFiles(base: string, paths: readonly string[]): FileSystem {
  return {
    open: async (path) =>
      paths.includes(path) ? openRemote(new URL(WORLD_PATH + paths.indexOf(path), base), path) : undefined,
    list: async () => [],
  };
}

function mountedFiles(base: string, root: string): FileSystem {
  /** Undefined for a path that the server would refuse. */
  function urlOf(path: string): string | undefined {
    const parts = normalizePath(path).split('/');
    if (parts.some((part) => /^\s*\.|\0|\p{Surrogate}/u.test(part))) return undefined;
    return root + parts.map(encodeURIComponent).join('/');
  }
  return {
    async open(path) {
      const url = urlOf(path);
      return url === undefined || url === root ? undefined : openRemote(new URL(url, base), path);
    },
    async list(folder) {
      const url = urlOf(folder);
      return url === undefined ? [] : downloadJson(new URL(url.replace(/\/?$/, '/'), base), folder);
    },
  };
}

/** In a built site, which has only those that the world uses. */
function listedMounts(base: string, paths: readonly string[]): FileSystem {
  const places = new Map(paths.map((path, index) => [path, index]));
  return {
    async open(path) {
      const index = places.get(normalizePath(path));
      return index === undefined ? undefined : openRemote(new URL(MOUNTS_PATH + index, base), path);
    },
    list: async (folder) => pathsBelow(paths, folder),
  };
}

/** The world of the server or the built site at `base`. With a `revision`, the server watches its files. */
export async function fetchServedWorld(base: string): Promise<FirstWorld & { revision?: number; game?: string }> {
  const manifest = await downloadJson<SiteManifest>(new URL(MANIFEST_PATH, base), MANIFEST_PATH);
  const { world, files, hasMounts, fov, rules, seed, startScreen, game, revision, server } = manifest;
  if (manifest.problem !== undefined) throw new InputError(manifest.problem);
  let own: string | undefined;
  if (game) {
    const { importGame } = await import('../../engine/game-bundle.ts');
    own = (await importGame(new URL(`${GAME_PATH}?${revision ?? ''}`, base).href, game.imports, game.name)).rules;
  }
  if (manifest.multiplayer) return { join: { url: base }, game: own };
  const mounted = manifest.mounted
    ? listedMounts(base, manifest.mounted)
    : { ...mountedFiles(base, MOUNTS_PATH), stock: mountedFiles(base, STOCK_PATH) };
  const room = new URL(base).searchParams.get('room') ?? undefined;
  return {
    ...{
      world,
      files: worldFiles(base, files),
      mounts: hasMounts ? [mounted] : [],
      fov,
      rules,
      seed,
      startScreen,
      game: own,
      revision,
    },
    join: server === undefined ? undefined : { url: server, room, isOptional: true },
  };
}
