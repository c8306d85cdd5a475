import { readdir, stat } from 'node:fs/promises';
import { normalizePath } from '../core/files.ts';
import { groupBy } from '../core/group.ts';

/** The names in one folder, by their normalised form. On Linux `Maps` and `maps` can stand side by side. */
export type Spellings = ReadonlyMap<string, readonly string[]>;

const NONE: Spellings = new Map();

async function readSpellings(folder: string): Promise<Spellings> {
  return groupBy((await readdir(folder).catch(() => [])).sort(), normalizePath);
}

/** Reads a folder when first asked, and again once it has changed. What cannot be read is empty. */
export function cacheSpellings(): (folder: string) => Promise<Spellings> {
  const known = new Map<string, { changed: number; spellings: Promise<Spellings> }>();
  return async (folder) => {
    const facts = await stat(folder).catch(() => undefined);
    if (!facts?.isDirectory()) return NONE;
    let entry = known.get(folder);
    if (entry?.changed !== facts.mtimeMs) {
      entry = { changed: facts.mtimeMs, spellings: readSpellings(folder) };
      known.set(folder, entry);
    }
    return entry.spellings;
  };
}
