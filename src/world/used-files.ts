import type { ByteSource } from '../core/files.ts';

/** A file that a world was made from. */
export interface UsedFile {
  /** As the world file has it. */
  name: string;
  /** SHA-256, in hex. */
  hash: string;
  size: number;
  source: ByteSource;
}

/** Bytes read and hashed at a time. */
const SLICE = 1 << 21;

const hashes = new WeakMap<ByteSource, Promise<string>>();

async function digest(source: ByteSource): Promise<string> {
  // Not crypto.subtle: a page on plain http lacks it, and it cannot take a file in slices.
  const [{ sha256 }, { bytesToHex }] = await Promise.all([
    import('@noble/hashes/sha2.js'),
    import('@noble/hashes/utils.js'),
  ]);
  const hash = sha256.create();
  for (let offset = 0; offset < source.size; offset += SLICE) hash.update(await source.read(offset, SLICE));
  return bytesToHex(hash.digest());
}

/** The file's SHA-256, in hex. Each source is read for it once. */
export function hashFile(source: ByteSource): Promise<string> {
  if (!hashes.has(source)) {
    const hash = digest(source);
    hashes.set(source, hash);
    hash.catch(() => hashes.delete(source));
  }
  return hashes.get(source)!;
}

/** Hashed only when asked, so that a world that is never saved does not pay for it. */
export class UsedFiles {
  readonly #sources = new Map<string, ByteSource>();

  add(name: string, source: ByteSource): ByteSource {
    this.#sources.set(name, source);
    return source;
  }

  list(): Promise<UsedFile[]> {
    return Promise.all(
      [...this.#sources].map(async ([name, source]) => ({
        name,
        hash: await hashFile(source),
        size: source.size,
        source,
      })),
    );
  }
}
