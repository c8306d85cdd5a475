import { constants } from 'node:fs';
import { access, open, realpath, stat } from 'node:fs/promises';
import { isAbsolute, relative, sep } from 'node:path';
import { InputError } from '../core/errors.ts';
import type { ByteSource } from '../core/files.ts';

/** Node refuses a single read of 2 GiB. */
const MAX_READ_BYTES = 1 << 30;

const PROBLEMS: Readonly<Record<string, string>> = {
  ENOENT: 'There is no such file or folder.',
  ENOTDIR: 'There is no such file or folder.',
  EISDIR: 'This is a folder, not a file.',
  EACCES: 'Permission was denied.',
  EPERM: 'Permission was denied.',
  EROFS: 'The disk is read-only.',
  ENOSPC: 'The disk is full.',
  EDQUOT: 'The disk quota is used up.',
  EFBIG: 'The file is larger than the system allows.',
  ELOOP: 'This link leads round in a circle.',
  ENAMETOOLONG: 'The name is too long.',
};

/** Puts a failure of the operating system into words. */
export function diskError(cause: unknown, file: string): InputError {
  const { code = '', message } = cause as NodeJS.ErrnoException;
  return new InputError(PROBLEMS[code] ?? message, { file });
}

async function readSlice(path: string, offset: number, length: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(length);
  const handle = await open(path);
  try {
    let filled = 0;
    while (filled < length) {
      const wanted = Math.min(length - filled, MAX_READ_BYTES);
      const { bytesRead } = await handle.read(bytes, filled, wanted, offset + filled);
      if (bytesRead === 0) break;
      filled += bytesRead;
    }
    return bytes.subarray(0, filled);
  } finally {
    await handle.close();
  }
}

const diskPaths = new WeakMap<ByteSource, string>();

/** The real path of a source that `fileSource` gave. */
export function diskPathOf(source: ByteSource): string | undefined {
  return diskPaths.get(source);
}

/** A file on disk. It is held open only during a read, so there is nothing to close. */
export async function fileSource(path: string, name = path): Promise<ByteSource> {
  const fail = (cause: unknown): never => {
    throw diskError(cause, name);
  };
  const facts = await stat(path).catch(fail);
  if (facts.isDirectory()) throw new InputError(PROBLEMS.EISDIR, { file: name });
  if (!facts.isFile()) throw new InputError('This is a pipe or a device. Give an ordinary file.', { file: name });
  await access(path, constants.R_OK).catch(fail);
  const { size } = facts;
  const source: ByteSource = {
    name,
    size,
    read: (offset, length) => readSlice(path, offset, Math.max(0, Math.min(length, size - offset))).catch(fail),
  };
  diskPaths.set(source, await realpath(path).catch(fail));
  return source;
}

/** Whether `path` is `folder` or lies below it, with no dot file or dot folder on the way. Both must be real paths. */
export function isVisibleIn(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return !isAbsolute(route) && route.split(sep).every((part) => !part.startsWith('.'));
}
