import { InputError } from './errors.ts';

/** A file that is read in slices, on demand. */
export interface ByteSource {
  /** What messages call it. */
  readonly name: string;
  readonly size: number;
  /** Gives fewer bytes than asked only at the end of the file. Callers must not change or transfer the result. */
  read(offset: number, length: number): Promise<Uint8Array>;
}

/** Files found by path. Letter case and the direction of slashes do not matter. */
export interface FileSystem {
  /** Undefined if there is no such file. */
  open(path: string): Promise<ByteSource | undefined>;
  /** The normalised paths of all files below `folder`, at any depth; `''` is the root. */
  list(folder: string): Promise<string[]>;
  /** The same for one level only, with a slash after each folder's name. For trees that are slow to list whole. */
  children?(folder: string): Promise<string[]>;
  /** The part of it that comes with a game, and that every player therefore has. */
  readonly stock?: FileSystem;
}

/** Forward slashes, with `.`, `..`, doubled slashes and outer spaces resolved. A `..` above the root stays. */
export function tidyPath(path: string): string {
  const parts: string[] = [];
  for (const part of path.trim().split(/[\\/]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/** The one spelling under which a file system keeps a path. */
export function normalizePath(path: string): string {
  return tidyPath(path).normalize('NFC').toLowerCase();
}

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

/** Those of the normalised `paths` that lie below `folder`. */
export function pathsBelow(paths: Iterable<string>, folder: string): string[] {
  const root = normalizePath(folder);
  return [...paths].filter((path) => root === '' || path.startsWith(`${root}/`));
}

export function readAll(source: ByteSource): Promise<Uint8Array> {
  return source.read(0, source.size);
}

/** The same, unless the file is longer than that. */
export async function readWithin(source: ByteSource, mostBytes: number): Promise<Uint8Array> {
  if (source.size <= mostBytes) return readAll(source);
  throw new InputError(`This is larger than the limit of ${mostBytes / 1024 / 1024} MB.`, { file: source.name });
}

export function bytesSource(name: string, bytes: Uint8Array): ByteSource {
  return { name, size: bytes.length, read: async (offset, length) => bytes.subarray(offset, offset + length) };
}

export function blobSource(name: string, blob: Blob): ByteSource {
  return {
    name,
    size: blob.size,
    read: async (offset, length) => new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer()),
  };
}

/** A file system over text, bytes or blobs (a dropped `File` is one), keyed by path. */
export function memoryFiles(contents: Readonly<Record<string, string | Uint8Array | Blob>>): FileSystem {
  const sources = new Map<string, ByteSource>();
  for (const [path, content] of Object.entries(contents)) {
    const data = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    sources.set(normalizePath(path), data instanceof Blob ? blobSource(path, data) : bytesSource(path, data));
  }
  return {
    open: async (path) => sources.get(normalizePath(path)),
    list: async (folder) => pathsBelow(sources.keys(), folder),
  };
}

/** Looks in each file system in turn; the first that has the path wins. */
export function stackFiles(systems: readonly FileSystem[]): FileSystem {
  return {
    get stock() {
      return stackFiles(systems.flatMap((system) => system.stock ?? []));
    },
    async open(path) {
      for (const system of systems) {
        const source = await system.open(path);
        if (source) return source;
      }
      return undefined;
    },
    list: async (folder) => [...new Set((await Promise.all(systems.map((system) => system.list(folder)))).flat())],
  };
}

/** The names directly in a folder, sorted, with a slash after each folder's. */
export async function childrenOf(files: FileSystem, folder: string): Promise<string[]> {
  if (files.children) return (await files.children(folder)).sort();
  const skipped = normalizePath(`${folder}/x`).length - 1;
  const paths = await files.list(folder);
  return [...new Set(paths.map((path) => path.slice(skipped).replace(/\/.*/, '/')))].sort();
}

/** One folder as a file system of its own. */
export function filesBelow(files: FileSystem, folder: string): FileSystem {
  const root = normalizePath(`${folder}/x`).slice(0, -1);
  return {
    open: async (path) => (normalizePath(path).startsWith('../') ? undefined : files.open(root + path)),
    list: async (inner) => (await files.list(root + inner)).map((path) => path.slice(root.length)),
    children: (inner) => childrenOf(files, root + inner),
  };
}
