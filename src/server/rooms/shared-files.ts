import { createHash } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { ByteSource } from '../../core/files.ts';
import { BLOCK_BYTES, type SharedFile } from '../../net/routes.ts';
import { sendText } from '../send.ts';

const pack = promisify(gzip);

const KEPT_BYTES = 64 * 1024 * 1024;
/** Seconds of downloads that may be waiting for the line. */
const LONGEST_WAIT = 60;

async function hashOf(source: ByteSource): Promise<string> {
  const hash = createHash('sha256');
  for (let at = 0; at < source.size; at += BLOCK_BYTES) hash.update(await source.read(at, BLOCK_BYTES));
  return hash.digest('hex');
}

/** The files that clients may have, by hash, in compressed blocks. Only what has been offered can be asked for. */
export class SharedFiles {
  bytesSent = 0;
  readonly #byHash = new Map<string, ByteSource>();
  readonly #byPath = new Map<string, Promise<SharedFile>>();
  /** Most lately used last. */
  readonly #packed = new Map<string, Uint8Array>();
  readonly #bytesPerSecond: number;
  #packedBytes = 0;
  /** When the line is next free, in milliseconds. */
  #freeAt = 0;

  constructor(bytesPerSecond: number) {
    this.#bytesPerSecond = bytesPerSecond;
  }

  offer({ hash, source }: { hash: string; source: ByteSource }): void {
    this.#byHash.set(hash, source);
  }

  /** For a file that has not been hashed. `path` is what it is remembered by. */
  describe(path: string, source: ByteSource): Promise<SharedFile> {
    if (!this.#byPath.has(path)) {
      const described = hashOf(source).then((hash) => {
        this.offer({ hash, source });
        return { hash, size: source.size };
      });
      this.#byPath.set(path, described);
      described.catch(() => this.#byPath.delete(path));
    }
    return this.#byPath.get(path)!;
  }

  /** `path` is `HASH/N`. */
  async send(request: IncomingMessage, response: ServerResponse, path: string): Promise<void> {
    const [, hash, index] = /^([0-9a-f]{64})\/(0|[1-9]\d{0,6})$/.exec(path) ?? [];
    const source = this.#byHash.get(hash);
    const offset = Number(index) * BLOCK_BYTES;
    if (!source || offset >= source.size) return sendText(response, 404, 'There is no such file.');
    if (this.#freeAt - performance.now() > LONGEST_WAIT * 1000) return sendText(response, 503, 'The server is busy.');
    const isPacked = /\bgzip\b/.test(request.headers['accept-encoding'] ?? '');
    const read = () => source.read(offset, BLOCK_BYTES);
    const bytes = isPacked ? (this.#packed.get(path) ?? (await pack(await read()))) : await read();
    if (isPacked) this.#keep(path, bytes);

    // Downloads take turns, so that they leave room on the line for the game.
    const start = Math.max(this.#freeAt, performance.now());
    this.#freeAt = start + (bytes.length / this.#bytesPerSecond) * 1000;
    await sleep(start - performance.now());
    this.bytesSent += bytes.length;
    response.writeHead(200, {
      'Content-Type': 'application/octet-stream',
      'Content-Length': bytes.length,
      'Cache-Control': 'private, max-age=31536000, immutable',
      ...(isPacked && { 'Content-Encoding': 'gzip' }),
    });
    response.end(bytes);
  }

  #keep(path: string, bytes: Uint8Array): void {
    if (!this.#packed.delete(path)) this.#packedBytes += bytes.length;
    this.#packed.set(path, bytes);
    for (const [oldest, { length }] of this.#packed) {
      if (this.#packedBytes <= KEPT_BYTES) break;
      this.#packed.delete(oldest);
      this.#packedBytes -= length;
    }
  }
}
