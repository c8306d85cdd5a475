import type { Entry, FileEntry } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { InputError } from '../../../core/errors.ts';
import { type ByteSource, type FileSystem, memoryFiles, normalizePath, pathsBelow } from '../../../core/files.ts';
import type { JobRunner } from '../../../core/jobs.ts';
import { LIMITS, swellingOf } from '../../../core/limits.ts';
import { ownBytes } from './bytes.ts';
import { checkUnpackedSize, lzmaJob } from './compression.ts';

const LZMA_METHOD = 14;
/** A version and the length of the properties come before the stream. */
const LZMA_PREFIX_BYTES = 4;

export interface Pakfile extends FileSystem {
  /** With folders and repeats. */
  readonly entryCount: number;
}

function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The zip archive inside a map. */
export function openPakfile(source: ByteSource, runJob: JobRunner): Promise<Pakfile> {
  return openZip(source, runJob, 'lump 40 (pakfile)');
}

/** Only the directory is read here; a file is unpacked when it is first read. */
export async function openZip(source: ByteSource, runJob: JobRunner, place?: string): Promise<Pakfile> {
  if (source.size === 0) return { ...memoryFiles({}), entryCount: 0 };
  const { Reader, Uint8ArrayWriter, ZipReader } = await import('@zip.js/zip.js/lib/zip-core-custom.js');
  const reader = new Reader(undefined);
  reader.size = source.size;
  reader.readUint8Array = async (offset, length) => new Uint8Array(await source.read(offset, length));

  // Names are only ever looked up, never written to disk, and real maps hold some that start with a slash or a drive.
  const zip = new ZipReader(reader, { strictness: 'tolerant', filenameEncoding: 'utf-8', useWebWorkers: false });
  const where = { file: source.name, place };
  const entries: Entry[] = [];
  try {
    for await (const entry of zip.getEntriesGenerator()) if (entries.push(entry) > LIMITS.zipFiles) break;
  } catch (error) {
    throw new InputError(`The packed files cannot be listed: ${reasonOf(error)}.`, where);
  }
  if (entries.length > LIMITS.zipFiles)
    throw new InputError(`It has more than the limit of ${LIMITS.zipFiles} files.`, where);
  // Entries can overlap, so each being within the limit is not enough.
  const total = entries.reduce((sum, { uncompressedSize }) => sum + uncompressedSize, 0);
  const files = new Map<string, FileEntry>();
  for (const entry of entries) if (!entry.directory) files.set(normalizePath(entry.filename), entry);

  async function unpack(entry: FileEntry, file: string): Promise<Uint8Array> {
    checkUnpackedSize(Math.max(entry.uncompressedSize, entry.compressedSize), { file });
    if (total > swellingOf(source.size))
      throw new InputError(`Its archive unpacks to more than the limit of ${LIMITS.swelling} times its size.`, {
        file,
      });
    const isLzma = entry.compressionMethod === LZMA_METHOD;
    const bytes = await entry.getData(new Uint8ArrayWriter(), { passThrough: isLzma }).catch((error) => {
      throw new InputError(`This packed file cannot be read: ${reasonOf(error)}.`, { file });
    });
    if (!isLzma) return bytes;
    const packed = ownBytes(bytes.subarray(LZMA_PREFIX_BYTES));
    return runJob(lzmaJob, { packed, size: entry.uncompressedSize, where: { file } });
  }

  return {
    entryCount: entries.length,
    list: async (folder) => pathsBelow(files.keys(), folder),
    async open(path) {
      const key = normalizePath(path);
      const entry = files.get(key);
      if (!entry) return undefined;
      const name = `${source.name}#${key}`;
      let bytes: Promise<Uint8Array> | undefined;
      return {
        name,
        size: entry.uncompressedSize,
        async read(offset, length) {
          bytes ??= unpack(entry, name);
          return (await bytes).subarray(offset, offset + length);
        },
      };
    },
  };
}
