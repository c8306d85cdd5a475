import type { IncomingMessage, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { type ByteSource, readAll } from '../core/files.ts';

const CHUNK_BYTES = 1 << 20;

export function sendText(response: ServerResponse, status: number, text: string, type = 'text/plain'): void {
  response.writeHead(status, { 'Content-Type': `${type}; charset=utf-8`, 'Content-Length': Buffer.byteLength(text) });
  response.end(text);
}

export function sendJson(response: ServerResponse, value: unknown): void {
  sendText(response, 200, JSON.stringify(value), 'application/json');
}

const packed = new Map<string, Promise<Uint8Array>>();

/** For the app's own files, which are few, and so are packed once and kept. */
export async function sendPacked(
  response: ServerResponse,
  source: ByteSource,
  type = 'application/octet-stream',
): Promise<void> {
  const key = `${source.size} ${source.name}`;
  if (!packed.has(key))
    packed.set(
      key,
      readAll(source).then((bytes) => promisify(gzip)(bytes)),
    );
  const bytes = await packed.get(key)!;
  response.writeHead(200, {
    'Content-Type': type,
    'Content-Length': bytes.length,
    'Content-Encoding': 'gzip',
    Vary: 'Accept-Encoding',
  });
  response.end(bytes);
}

/** One range, as `[start, end)`. Undefined for any other header, which HTTP says to answer with the whole file. */
function parseRange(header: string | undefined, size: number): [number, number] | undefined {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/i.exec(header ?? '') ?? [];
  if (size === 0 || (!first && !last)) return undefined;
  if (!first) return [Math.max(0, size - Number(last)), size];
  if (!last) return [Number(first), size];
  return Number(last) < Number(first) ? undefined : [Number(first), Math.min(Number(last) + 1, size)];
}

export async function sendFile(
  request: IncomingMessage,
  response: ServerResponse,
  source: ByteSource,
  type = 'application/octet-stream',
): Promise<void> {
  const range = parseRange(request.headers.range, source.size);
  const [start, end] = range ?? [0, source.size];
  if (range && start >= end) {
    response.setHeader('Content-Range', `bytes */${source.size}`);
    return sendText(response, 416, 'That range lies outside the file.');
  }
  const chunkAt = (offset: number) => source.read(offset, Math.min(CHUNK_BYTES, end - offset));
  // Read before the headers go out, while an unreadable file can still be answered with its reason.
  const first = request.method === 'HEAD' ? undefined : await chunkAt(start);

  if (range) response.setHeader('Content-Range', `bytes ${start}-${end - 1}/${source.size}`);
  response.writeHead(range ? 206 : 200, {
    'Content-Type': type,
    'Content-Length': end - start,
    'Accept-Ranges': 'bytes',
  });
  if (!first) return void response.end();
  await pipeline(async function* () {
    yield first;
    for (let offset = start + CHUNK_BYTES; offset < end; offset += CHUNK_BYTES) yield await chunkAt(offset);
  }, response);
}
