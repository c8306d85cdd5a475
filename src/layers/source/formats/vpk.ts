import { InputError } from '../../../core/errors.ts';
import { type ByteSource, baseName, type FileSystem, normalizePath, pathsBelow } from '../../../core/files.ts';
import { LIMITS } from '../../../core/limits.ts';
import { decodeText, viewOf } from './bytes.ts';

const SIGNATURE = 0x55aa1234;
const HEADER_BYTES: Record<number, number> = { 1: 12, 2: 28 };
const ENTRY_BYTES = 18;
/** As an archive's number: the data follows the tree, in the directory's own file. */
const SAME_FILE = 0x7fff;
/** The largest games' trees are about 10 MB. */
export const GREATEST_TREE_BYTES = 256 * 1024 * 1024;
/** A folder's name is stored once, and becomes part of each of its files'. */
export const LONGEST_NAME = 512;

export interface VpkEntry {
  /** The start of the file, kept in the tree. */
  preload: Uint8Array;
  archive: number;
  /** Where the rest lies in that archive. */
  offset: number;
  length: number;
}

export interface VpkDirectory {
  version: number;
  /** By normalised path. */
  entries: Map<string, VpkEntry>;
}

export function isVpk(head: Uint8Array): boolean {
  return head.length >= 4 && viewOf(head).getUint32(0, true) === SIGNATURE;
}

export async function readVpkDirectory(source: ByteSource): Promise<VpkDirectory> {
  const refuse = (problem: string) => new InputError(problem, { file: source.name });
  const head = await source.read(0, HEADER_BYTES[1]);
  if (!isVpk(head)) {
    if (/_\d{3}\.vpk$/i.test(source.name)) throw refuse('This is one part of a VPK set. Name its "_dir.vpk" file.');
    throw refuse(source.size === 0 ? 'This file is empty.' : 'This is not a VPK archive.');
  }
  const truncated = () => refuse('This VPK archive is truncated: its list of files is cut short.');
  if (head.length < HEADER_BYTES[1]) throw truncated();
  const version = viewOf(head).getUint32(4, true);
  const treeBytes = viewOf(head).getUint32(8, true);
  if (!(version in HEADER_BYTES)) throw refuse(`This VPK has version ${version}. Propyard reads versions 1 and 2.`);
  const dataStart = HEADER_BYTES[version] + treeBytes;
  if (dataStart > source.size) throw truncated();
  if (treeBytes > GREATEST_TREE_BYTES) throw refuse('Its list of files is larger than the limit of 256 MB.');

  const tree = await source.read(HEADER_BYTES[version], treeBytes);
  const view = viewOf(tree);
  let at = 0;
  /** The names of one list, which an empty name ends. A single space stands for none. */
  function* names(): Generator<string> {
    while (true) {
      const end = tree.indexOf(0, at);
      if (end < 0) throw truncated();
      if (end - at > LONGEST_NAME) throw refuse(`A name in it is longer than the limit of ${LONGEST_NAME} bytes.`);
      const name = decodeText(tree.subarray(at, end));
      at = end + 1;
      if (name === '') return;
      yield name === ' ' ? '' : name;
    }
  }

  const entries = new Map<string, VpkEntry>();
  let count = 0;
  for (const extension of names()) {
    for (const folder of names()) {
      for (const name of names()) {
        if (at + ENTRY_BYTES > tree.length) throw truncated();
        if (++count > LIMITS.archiveFiles) throw refuse(`It has more than the limit of ${LIMITS.archiveFiles} files.`);
        const end = at + ENTRY_BYTES + view.getUint16(at + 4, true);
        const archive = view.getUint16(at + 6, true);
        entries.set(normalizePath(`${folder}/${name}${extension && `.${extension}`}`), {
          preload: tree.subarray(at + ENTRY_BYTES, end),
          archive,
          offset: view.getUint32(at + 8, true) + (archive === SAME_FILE ? dataStart : 0),
          length: view.getUint32(at + 12, true),
        });
        at = end;
      }
    }
  }
  return { version, entries };
}

/**
 * The files of a VPK archive, version 1 or 2: a single file, or the `x_dir.vpk` of a set. Only the list of files is
 * read now. `openArchive` is asked for a part of the set, such as `x_003.vpk`, when something in it is first read.
 */
export async function openVpk(
  directory: ByteSource,
  openArchive: (fileName: string) => Promise<ByteSource | undefined>,
): Promise<FileSystem> {
  const { entries } = await readVpkDirectory(directory);
  const stem = baseName(directory.name).replace(/(_dir)?\.vpk$/i, '');
  const archives = new Map<number, Promise<ByteSource | undefined>>([[SAME_FILE, Promise.resolve(directory)]]);

  async function readStored(entry: VpkEntry, file: string, from: number, length: number): Promise<Uint8Array> {
    const archiveName = `${stem}_${String(entry.archive).padStart(3, '0')}.vpk`;
    if (!archives.has(entry.archive)) archives.set(entry.archive, openArchive(archiveName));
    const archive = await archives.get(entry.archive);
    if (!archive) throw new InputError(`Its data is in ${archiveName}, which is missing.`, { file });
    if (entry.offset + entry.length > archive.size) {
      throw new InputError(`Its data lies past the end of ${baseName(archive.name)}, which is truncated.`, { file });
    }
    return archive.read(entry.offset + from, length);
  }

  return {
    list: async (folder) => pathsBelow(entries.keys(), folder),
    async open(path) {
      const key = normalizePath(path);
      const entry = entries.get(key);
      if (!entry) return undefined;
      const { preload } = entry;
      const name = `${directory.name}#${key}`;
      const size = preload.length + entry.length;
      return {
        name,
        size,
        async read(offset, length) {
          const end = Math.min(offset + length, size);
          const head = preload.subarray(offset, end);
          const from = Math.max(offset, preload.length);
          if (from >= end) return head;
          const rest = await readStored(entry, name, from - preload.length, end - from);
          if (head.length === 0) return rest;
          const joined = new Uint8Array(head.length + rest.length);
          joined.set(head);
          joined.set(rest, head.length);
          return joined;
        },
      };
    },
  };
}
