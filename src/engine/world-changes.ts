import { type Document, documentOf } from '../core/document.ts';
import { InputError } from '../core/errors.ts';
import { isRecord, memberOf, sameWord } from '../core/schema.ts';
import type { WorldFile } from '../world/world-file.ts';

/** What to open a world with, in place of what it says itself. */
export interface WorldChanges {
  /** A game's name, or `{ name, …settings }`. A save keeps what was built in it, and starts that game anew. */
  rules?: WorldFile['rules'];
  /** For each level that the world generates. */
  seed?: number | string;
}

function withKey(data: Record<string, unknown>, key: string, value: unknown): Record<string, unknown> {
  return { ...Object.fromEntries(Object.entries(data).filter(([written]) => !sameWord(written, key))), [key]: value };
}

const isGenerated = (layer: unknown): layer is Record<string, unknown> =>
  sameWord(String(memberOf(layer, 'kind')), 'level') && memberOf(layer, 'rules') !== undefined;

const layersOf = (file: unknown) => [memberOf(file, 'layers') ?? []].flat();

/** Whether a `seed` would change a world file. */
export const takesSeed = (file: unknown) => layersOf(file).some(isGenerated);

export function withChanges(document: Document, { rules, seed }: WorldChanges): Document {
  let { data } = document;
  if (!isRecord(data) || (rules === undefined && seed === undefined)) return document;
  if (seed !== undefined && !takesSeed(data))
    throw new InputError('This world generates no level, so it takes no seed.');
  const layers = layersOf(data).map((layer) => (isGenerated(layer) ? withKey(layer, 'seed', seed) : layer));
  if (rules !== undefined) data = withKey(data, 'rules', rules);
  if (seed !== undefined) data = withKey(data as Record<string, unknown>, 'layers', layers);
  // A fault in the game that was asked for is not the file's.
  const asked = documentOf(rules, 'the chosen rules');
  return {
    data,
    error: (path, problem) =>
      rules !== undefined && path[0] === 'rules' ? asked.error(path.slice(1), problem) : document.error(path, problem),
  };
}
