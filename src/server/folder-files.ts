import { realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../core/errors.ts';
import { type FileSystem, normalizePath } from '../core/files.ts';
import { diskError, fileSource, isVisibleIn } from './disk.ts';
import { cacheSpellings } from './spellings.ts';

interface Entry {
  realPath: string;
  isFolder: boolean;
}

/**
 * The files below a folder, in any letter case. Nothing is read until it is asked for.
 * Dot files, and links that lead out of the folder, are treated as absent.
 */
export async function folderFiles(folder: string): Promise<FileSystem> {
  const root = await realpath(folder).catch((cause) => Promise.reject(diskError(cause, folder)));
  if (!(await stat(root)).isDirectory()) throw new InputError('This is not a folder.', { file: folder });
  const spellingsIn = cacheSpellings();

  async function entryAt(parent: string, name: string): Promise<Entry | undefined> {
    if (name.startsWith('.')) return undefined;
    const realPath = await realpath(join(parent, name)).catch(() => undefined);
    if (realPath === undefined || !isVisibleIn(root, realPath)) return undefined;
    const facts = await stat(realPath).catch(() => undefined);
    return facts?.isFile() || facts?.isDirectory() ? { realPath, isFolder: facts.isDirectory() } : undefined;
  }

  /** Only names that a folder lists are ever joined to it, so no spelling of a path can climb out. */
  async function find(path: string): Promise<Entry[]> {
    let found: Entry[] = [{ realPath: root, isFolder: true }];
    for (const part of normalizePath(path).split('/').filter(Boolean)) {
      const children = new Map<string, Entry>();
      for (const { realPath } of found) {
        for (const name of (await spellingsIn(realPath)).get(part) ?? []) {
          const child = await entryAt(realPath, name);
          if (child) children.set(child.realPath, child);
        }
      }
      found = [...children.values()];
    }
    return found;
  }

  async function collect(paths: Set<string>, path: string, entry: Entry, ancestors: readonly string[]): Promise<void> {
    if (!entry.isFolder) return void paths.add(path);
    if (ancestors.includes(entry.realPath)) return;
    const names = [...(await spellingsIn(entry.realPath)).values()].flat();
    const children = await Promise.all(names.map((name) => entryAt(entry.realPath, name)));
    const lineage = [...ancestors, entry.realPath];
    for (const [index, child] of children.entries()) {
      if (child) await collect(paths, normalizePath(`${path}/${names[index]}`), child, lineage);
    }
  }

  return {
    async open(path) {
      const file = (await find(path)).find((entry) => !entry.isFolder);
      return file && fileSource(file.realPath, normalizePath(path));
    },
    async list(path) {
      const paths = new Set<string>();
      for (const entry of await find(path)) if (entry.isFolder) await collect(paths, normalizePath(path), entry, []);
      return [...paths];
    },
    async children(path) {
      const names = new Set<string>();
      for (const { realPath } of await find(path)) {
        for (const name of [...(await spellingsIn(realPath)).values()].flat()) {
          const child = await entryAt(realPath, name);
          if (child) names.add(normalizePath(name) + (child.isFolder ? '/' : ''));
        }
      }
      return [...names];
    },
  };
}
