import { InputError } from '../core/errors.ts';
import { type ByteSource, type FileSystem, normalizePath } from '../core/files.ts';
import { BLOCK_BYTES, FILES_PATH, ROOM_FILES_PATH, SHARED_PATH, type SharedFile } from '../net/routes.ts';

const MOST_REQUESTS = 6;
/** Blocks kept in memory, for the many small reads of one. The browser's own cache has the rest. */
const KEPT_BLOCKS = 128;
const TRIES = 4;

export interface Download {
  /** Bytes that have come, and that have been asked for so far. */
  done: number;
  total: number;
}

/** A server's files. Only the blocks that are read are fetched, by hash, so each comes once for all rooms and visits. */
export class RemoteFiles {
  readonly download: Download = { done: 0, total: 0 };
  onDownload?: (download: Readonly<Download>) => void;
  readonly #base: URL;
  readonly #blocks = new Map<string, Promise<Uint8Array>>();
  readonly #queue: (() => void)[] = [];
  #requests = 0;

  constructor(base: URL) {
    this.#base = base;
  }

  source(name: string, { hash, size }: SharedFile): ByteSource {
    const read = async (offset: number, length: number) => {
      const end = Math.min(offset + length, size);
      if (end <= offset) return new Uint8Array(0);
      const first = Math.floor(offset / BLOCK_BYTES);
      const blocks = await Promise.all(
        Array.from({ length: Math.ceil(end / BLOCK_BYTES) - first }, (_, index) =>
          this.#block(name, `${hash}/${first + index}`, Math.min(BLOCK_BYTES, size - (first + index) * BLOCK_BYTES)),
        ),
      );
      const bytes = new Uint8Array(end - offset);
      blocks.forEach((block, index) => {
        const start = (first + index) * BLOCK_BYTES;
        bytes.set(block.subarray(Math.max(0, offset - start), end - start), Math.max(0, start - offset));
      });
      return bytes;
    };
    return { name, size, read };
  }

  /** The server's mounts, or with a room's name the files that its world has gained. */
  system(room?: string): FileSystem {
    const root = room === undefined ? SHARED_PATH : `${ROOM_FILES_PATH}${room}/`;
    const ask = async <Value>(path: string, end = ''): Promise<Value | null> => {
      const parts = normalizePath(path).split('/');
      // The server would refuse these.
      if (parts.some((part) => /^\s*\.|\0|\p{Surrogate}/u.test(part)) || (parts[0] === '' && !end)) return null;
      const bytes = await this.#fetch(path, `${root}${parts.map(encodeURIComponent).join('/')}${parts[0] ? end : ''}`);
      return JSON.parse(new TextDecoder().decode(bytes));
    };
    return {
      open: async (path) => {
        const file = await ask<SharedFile>(path);
        return file ? this.source(path, file) : undefined;
      },
      list: async (folder) => (await ask<string[]>(folder, '/')) ?? [],
    };
  }

  #block(name: string, path: string, size: number): Promise<Uint8Array> {
    const blocks = this.#blocks;
    const block = blocks.get(path) ?? this.#fetchBlock(name, path, size);
    blocks.delete(path);
    blocks.set(path, block);
    if (blocks.size > KEPT_BLOCKS) blocks.delete(blocks.keys().next().value!);
    return block;
  }

  async #fetchBlock(name: string, path: string, size: number): Promise<Uint8Array> {
    this.download.total += size;
    this.onDownload?.(this.download);
    try {
      const bytes = await this.#fetch(name, FILES_PATH + path);
      if (bytes.length !== size)
        throw new InputError('It has changed on the server since the room opened.', { file: name });
      return bytes;
    } catch (error) {
      this.#blocks.delete(path);
      throw error;
    } finally {
      this.download.done += size;
      this.onDownload?.(this.download);
    }
  }

  async #fetch(file: string, path: string): Promise<Uint8Array> {
    if (this.#requests++ >= MOST_REQUESTS) await new Promise<void>((resolve) => this.#queue.push(resolve));
    try {
      for (let tries = 1; ; tries++) {
        const response = await fetch(new URL(path, this.#base)).catch(() => undefined);
        const bytes = response?.ok ? await response.arrayBuffer().catch(() => undefined) : undefined;
        if (bytes) return new Uint8Array(bytes);
        if (tries === TRIES || (response && !response.ok && response.status < 502))
          throw new InputError(
            response ? `The server would not give it (${response.status}).` : 'The server did not answer.',
            { file },
          );
        await new Promise((resolve) => setTimeout(resolve, 500 * tries));
      }
    } finally {
      this.#requests--;
      this.#queue.shift()?.();
    }
  }
}
