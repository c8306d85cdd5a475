import { blobSource, type FileSystem, memoryFiles, normalizePath } from '../../core/files.ts';

/** A folder that the player dropped or picked. */
export interface GivenFolder {
  name: string;
  files: FileSystem;
}

type Entries = Map<string, FileSystemEntry>;

async function readEntries(folder: FileSystemEntry): Promise<Entries> {
  const entries: Entries = new Map();
  const reader = (folder as FileSystemDirectoryEntry).createReader();
  for (;;) {
    // They come a hundred at a time.
    const batch = await new Promise<FileSystemEntry[]>((resolve) => reader.readEntries(resolve, () => resolve([])));
    if (batch.length === 0) return entries;
    for (const entry of batch) entries.set(normalizePath(entry.name), entry);
  }
}

/** Reads each folder when it is first looked into, so that a whole game is there at once. */
function entryFiles(root: FileSystemEntry): FileSystem {
  const read = new Map<FileSystemEntry, Promise<Entries>>();
  async function entriesOf(entry: FileSystemEntry | undefined): Promise<Entries> {
    if (!entry?.isDirectory) return new Map();
    if (!read.has(entry)) read.set(entry, readEntries(entry));
    return read.get(entry)!;
  }
  async function find(path: string): Promise<FileSystemEntry | undefined> {
    let entry: FileSystemEntry | undefined = root;
    for (const part of normalizePath(path).split('/').filter(Boolean)) entry = (await entriesOf(entry)).get(part);
    return entry;
  }
  async function list(folder: string): Promise<string[]> {
    const lists = [...(await entriesOf(await find(folder)))].map(async ([name, { isFile }]) =>
      isFile ? [normalizePath(`${folder}/${name}`)] : list(`${folder}/${name}`),
    );
    return (await Promise.all(lists)).flat();
  }
  return {
    list,
    children: async (folder) =>
      [...(await entriesOf(await find(folder)))].map(([name, { isFile }]) => (isFile ? name : `${name}/`)),
    async open(path) {
      const entry = await find(path);
      if (!entry?.isFile) return undefined;
      return new Promise((resolve) =>
        (entry as FileSystemFileEntry).file(
          (file) => resolve(blobSource(normalizePath(path), file)),
          () => resolve(undefined),
        ),
      );
    },
  };
}

/** Must be called while the drop event is handled. */
export function sortDrop({ items }: DataTransfer): { files: File[]; folders: GivenFolder[] } {
  const sorted = { files: [] as File[], folders: [] as GivenFolder[] };
  for (const item of items) {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) sorted.folders.push({ name: entry.name, files: entryFiles(entry) });
    else if (file) sorted.files.push(file);
  }
  return sorted;
}

/** The folder picker gives every file below the folder, by a path that starts with its name. */
export function pickedFolder(files: readonly File[]): GivenFolder {
  const [name] = files[0].webkitRelativePath.split('/');
  const byPath = files.map((file) => [file.webkitRelativePath.slice(name.length + 1), file]);
  return { name, files: memoryFiles(Object.fromEntries(byPath)) };
}
