import { InputError } from '../../../core/errors.ts';
import {
  type ByteSource,
  bytesSource,
  type FileSystem,
  normalizePath,
  pathsBelow,
  readAll,
} from '../../../core/files.ts';
import { type JobRunner, runJobHere } from '../../../core/jobs.ts';
import { LIMITS } from '../../../core/limits.ts';
import { decodeText, signatureOf, viewOf } from './bytes.ts';
import { checkUnpackedSize, lzmaJob } from './compression.ts';

const NEWEST_VERSION = 3;
/** The signature, the version, the author's id and the time. */
const FIXED_HEADER_BYTES = 21;
const FIRST_READ_BYTES = 64 * 1024;
export const GREATEST_INDEX_BYTES = 64 * 1024 * 1024;
const LZMA_PROPERTY_BYTES = 5;
const LZMA_HEADER_BYTES = 13;
const USUAL_LZMA_PROPERTIES = 93;

export interface GmaIndex {
  version: number;
  name: string;
  /** By normalised path. */
  entries: Map<string, { offset: number; size: number }>;
  /** What the offsets count in: the file itself, or what it unpacks to. */
  body: ByteSource;
}

export function isGma(head: Uint8Array): boolean {
  return signatureOf(head) === 'GMAD';
}

/** Undefined if the index runs past the end of `bytes`. */
function parseIndex(bytes: Uint8Array, file: string): Omit<GmaIndex, 'body'> | undefined {
  const view = viewOf(bytes);
  const version = bytes[4];
  let at = FIXED_HEADER_BYTES;
  const text = () => {
    const [start, end] = [at, bytes.indexOf(0, at)];
    at = end < 0 ? Infinity : end + 1;
    return end < 0 ? '' : decodeText(bytes.subarray(start, end));
  };
  // The add-ons that it needs, and after its name a description, an author and a version of its own.
  while (version > 1 && text() !== '');
  const name = text();
  text();
  text();
  at += 4;

  const listed: [path: string, size: number][] = [];
  for (; at + 4 <= bytes.length && view.getUint32(at, true) !== 0; at += 12) {
    at += 4;
    const path = text();
    if (at + 12 > bytes.length) return undefined;
    listed.push([path, Number(view.getBigUint64(at, true))]);
    if (listed.length > LIMITS.archiveFiles)
      throw new InputError(`It has more than the limit of ${LIMITS.archiveFiles} files.`, { file });
  }
  if (at + 4 > bytes.length) return undefined;
  const entries: GmaIndex['entries'] = new Map();
  let offset = at + 4;
  for (const [path, size] of listed) {
    entries.set(normalizePath(path), { offset, size });
    offset += size;
  }
  return { version, name, entries };
}

/** Older Workshop downloads are a whole add-on in one LZMA stream. */
async function unpack(source: ByteSource, runJob: JobRunner): Promise<ByteSource> {
  const head = await source.read(0, LZMA_HEADER_BYTES);
  if (head.length < LZMA_HEADER_BYTES || head[0] !== USUAL_LZMA_PROPERTIES) return source;
  const where = { file: source.name };
  const size = Number(viewOf(head).getBigUint64(LZMA_PROPERTY_BYTES, true));
  checkUnpackedSize(Math.max(size, source.size), where);
  const packed = new Uint8Array((await readAll(source)).subarray(LZMA_HEADER_BYTES - LZMA_PROPERTY_BYTES));
  packed.set(head.subarray(0, LZMA_PROPERTY_BYTES));
  return bytesSource(source.name, await runJob(lzmaJob, { packed, size, where }));
}

export async function readGmaIndex(source: ByteSource, runJob = runJobHere): Promise<GmaIndex> {
  const refuse = (problem: string) => new InputError(problem, { file: source.name });
  const body = await unpack(source, runJob);
  // Nothing says how long the index is.
  for (let length = FIRST_READ_BYTES; length <= GREATEST_INDEX_BYTES; length *= 4) {
    const bytes = await body.read(0, length);
    if (!isGma(bytes)) throw refuse(source.size === 0 ? 'This file is empty.' : "This is not a Garry's Mod add-on.");
    if (bytes[4] > NEWEST_VERSION) throw refuse(`This add-on has version ${bytes[4]}. Propyard reads versions 1 to 3.`);
    const index = parseIndex(bytes, source.name);
    if (index) return { ...index, body };
    if (length >= body.size) throw refuse('This add-on is truncated: its list of files is cut short.');
  }
  throw refuse('Its list of files is larger than the limit of 64 MB.');
}

/** The files of a Garry's Mod add-on. Only the list of files is read now. */
export async function openGma(source: ByteSource, runJob = runJobHere): Promise<FileSystem> {
  const { entries, body } = await readGmaIndex(source, runJob);
  return {
    list: async (folder) => pathsBelow(entries.keys(), folder),
    async open(path) {
      const entry = entries.get(normalizePath(path));
      if (!entry) return undefined;
      const name = `${source.name}#${normalizePath(path)}`;
      return {
        name,
        size: entry.size,
        async read(offset, length) {
          if (entry.offset + entry.size > body.size) {
            throw new InputError('Its data lies past the end of the add-on, which is truncated.', { file: name });
          }
          return body.read(entry.offset + offset, Math.max(0, Math.min(length, entry.size - offset)));
        },
      };
    },
  };
}
