// The page mounts dropped archives through this file too, so it must not import Node's modules.
import { InputError } from '../core/errors.ts';
import type { FileSystem } from '../core/files.ts';

const NUMBERED = /_\d{3}\.vpk$/i;

export function isVpk(name: string): boolean {
  return /\.vpk$/i.test(name);
}

export function isVpkDirectory(name: string): boolean {
  return /_dir\.vpk$/i.test(name);
}

/** The file that lists the set to which `name` belongs: `x_dir.vpk` for `x_001.vpk`, and for an absent `x.vpk`. */
export async function findVpkDirectory(files: FileSystem, name: string): Promise<string | undefined> {
  const candidates = NUMBERED.test(name)
    ? [name.replace(NUMBERED, '_dir.vpk'), name]
    : [name, name.replace(/\.vpk$/i, '_dir.vpk')];
  for (const candidate of candidates) if (await files.open(candidate)) return candidate;
  return undefined;
}

/** Opens the set whose directory is `name` in `files`. Its numbered archives are looked for beside it, when needed. */
export async function openVpkSet(files: FileSystem, name: string): Promise<FileSystem> {
  const directory = await files.open(name);
  if (!directory) throw new InputError('There is no such file or folder.', { file: name });
  const { openVpk } = await import('../layers/source/index.ts');
  return openVpk(directory, (archive) => files.open(archive));
}
