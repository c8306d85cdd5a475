import { InputError } from '../core/errors.ts';
import { type ByteSource, baseName } from '../core/files.ts';
import { hashFile } from '../world/used-files.ts';
import type { Save } from './save-file.ts';

export interface NeededFile {
  name: string;
  /** SHA-256, in hex. */
  hash: string;
  size: number;
}

/** A save needs a file that is nowhere to be found, or is no longer the same. */
export class NeededFileError extends InputError {
  readonly needed: NeededFile;
  /** There is a file of that name, but with other contents. */
  readonly changed: boolean;

  constructor({ name, hash, size }: NeededFile, changed: boolean, save: string) {
    const what = `"${baseName(name)}" (${size} bytes, SHA-256 ${hash.slice(0, 12)}…)`;
    const problem = changed
      ? `The save needs ${what}, but the file of that name has changed since.`
      : `The save needs ${what}, which is missing.`;
    super(`${problem} Put the one that it was made with beside the save, or mount its folder.`, { file: save });
    this.needed = { name, hash, size };
    this.changed = changed;
  }
}

export interface FileFinders {
  /** Beside the save, then in the mounts. */
  open(path: string): Promise<ByteSource | undefined>;
  findByHash?(hash: string): Promise<ByteSource | undefined>;
}

async function findNeededFile(file: Save['files'][number], finders: FileFinders, save: string): Promise<ByteSource> {
  const matches = async (source: ByteSource) => source.size === file.size && (await hashFile(source)) === file.hash;
  const kept = await finders.findByHash?.(file.hash);
  if (kept && (await matches(kept))) return kept;

  // The nearest places first, since a host may refuse to reach further.
  const name = baseName(file.name);
  let changed = false;
  for (const path of new Set([name, `maps/${name}`, file.path ?? name, file.name])) {
    const source = await finders.open(path);
    if (source && (await matches(source))) return source;
    changed ||= source !== undefined;
  }
  throw new NeededFileError(file, changed, save);
}

/** Each of a save's files by its name in the embedded world, checked against its hash. */
export async function findNeededFiles(
  { files }: Pick<Save, 'files'>,
  finders: FileFinders,
  save: string,
): Promise<Map<string, ByteSource>> {
  const found = new Map<string, ByteSource>();
  for (const file of files) found.set(file.name, await findNeededFile(file, finders, save));
  return found;
}
