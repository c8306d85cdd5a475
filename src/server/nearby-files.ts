import { stat } from 'node:fs/promises';
import { isAbsolute, join, parse } from 'node:path';
import { type FileSystem, normalizePath } from '../core/files.ts';
import { fileSource } from './disk.ts';
import { cacheSpellings } from './spellings.ts';

/** Finds a path as seen from `folder`. The exact spelling wins over one in another letter case. */
export function locatePath(
  folder: string,
  written: string,
  kind: 'file' | 'folder',
  spellingsIn = cacheSpellings(),
): Promise<string | undefined> {
  async function locate(from: string, [part, ...rest]: readonly string[]): Promise<string | undefined> {
    const facts = await stat(from).catch(() => undefined);
    if (part === undefined || !facts)
      return (kind === 'file' ? facts?.isFile() : facts?.isDirectory()) ? from : undefined;
    const exact = await locate(join(from, part), rest);
    if (exact !== undefined) return exact;
    for (const name of (await spellingsIn(from)).get(normalizePath(part)) ?? []) {
      const found = name === part ? undefined : await locate(join(from, name), rest);
      if (found !== undefined) return found;
    }
    return undefined;
  }
  const path = written.replaceAll('\\', '/');
  const { root } = parse(path);
  return locate(isAbsolute(path) ? root : folder, path.slice(root.length).split('/').filter(Boolean));
}

/**
 * Opens any path as seen from `folder`, with `..` and absolute paths allowed: for files that a user named.
 * `approve` sees each file that is found, and may throw.
 */
export function nearbyFiles(folder: string, approve?: (file: string) => Promise<void>): FileSystem {
  const spellingsIn = cacheSpellings();
  return {
    async open(written) {
      const file = await locatePath(folder, written, 'file', spellingsIn);
      if (file === undefined) return undefined;
      await approve?.(file);
      return fileSource(file);
    },
    list: async () => [],
  };
}
