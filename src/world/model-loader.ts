import type { ModelBundle } from '../assets/model.ts';
import { InputError } from '../core/errors.ts';
import { type ByteSource, baseName, type FileSystem, normalizePath } from '../core/files.ts';
import type { JobRunner } from '../core/jobs.ts';
import type { MissingAsset } from './layer-assets.ts';
import { splitModelName } from './model-name.ts';
import { type ModelFormat, type ModelReader, modelEnding, modelFormats } from './registries.ts';
import { UsedFiles } from './used-files.ts';

export type OpenFile = (path: string) => Promise<ByteSource | undefined>;

export function noSuchFile(path: string): InputError {
  return new InputError(`There is no file ${JSON.stringify(path)} beside the world file or in a mount.`);
}

export function formatOf(name: string, file = name): ModelFormat {
  const ending = modelEnding(name);
  if (ending) return modelFormats.get(ending);
  throw new InputError(`This is not a model. A model's file ends in: ${modelFormats.names().join(', ')}.`, { file });
}

/** A host may refuse to look where the world does not point, and for a file that may not exist that is a no. */
async function lookFor(open: OpenFile, path: string): Promise<ByteSource | undefined> {
  try {
    return await open(path);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Finds models' files and has them read. A world's own are noted for its saves; a mounted game's are not. */
export class ModelLoader {
  readonly used = new UsedFiles();
  readonly mounts: FileSystem;
  readonly #openOwn: OpenFile;
  readonly #runJob: JobRunner;
  readonly #mountReaders = new Map<ModelFormat, Promise<ModelReader>>();
  readonly #readers = new Set<ModelReader>();

  constructor(openOwn: OpenFile, mounts: FileSystem, runJob: JobRunner) {
    this.#openOwn = openOwn;
    this.mounts = mounts;
    this.#runJob = runJob;
  }

  /** One that has read nothing yet. */
  fresh(): ModelLoader {
    return new ModelLoader(this.#openOwn, this.mounts, this.#runJob);
  }

  missing(): MissingAsset[] {
    return [...this.#readers].flatMap((reader) => reader.missing?.() ?? []);
  }

  /** Beside the world file first, then in the mounts. `source` is the main file of one that is the world's own. */
  async read(name: string): Promise<{ bundle: ModelBundle; source?: ByteSource }> {
    const { path, options } = splitModelName(name);
    const format = formatOf(name);
    const source = format.mounted
      ? await lookFor(this.#openOwn, path)
      : ((await this.#openOwn(path)) ?? (await this.mounts.open(path)));
    if (source) return { bundle: await this.readOwn(name, source, this.#openOwn), source };
    if (!format.mounted) throw noSuchFile(path);
    if (!this.#mountReaders.has(format)) this.#mountReaders.set(format, format.createReader(this.mounts, this.#runJob));
    const reader = await this.#mountReaders.get(format)!;
    this.#readers.add(reader);
    const bundle = await reader.read(normalizePath(path), options);
    if (!bundle) throw noSuchFile(path);
    return { bundle };
  }

  /** Its other files are beside it, or in a game's layout around it, or else in the mounts. */
  async readOwn(name: string, source: ByteSource, open: OpenFile): Promise<ModelBundle> {
    const { path, options } = splitModelName(name);
    const format = formatOf(name, source.name);
    const main = normalizePath(baseName(path));
    const folder = path.slice(0, path.length - baseName(path).length);
    const parts = folder.split(/(?<=[\\/])/);
    const top = parts.findLastIndex((part) => normalizePath(part) === format.mounted?.folder);
    const root = top < 0 ? folder : parts.slice(0, top).join('');

    // Nothing is noted for a model that turns out to be broken.
    const opened = new Map([[path, source]]);
    let note = (own: string, found: ByteSource) => void opened.set(own, found);
    const files: FileSystem = {
      list: async () => [],
      open: async (wanted) => {
        if (wanted === main) return source;
        const own = (wanted.includes('/') ? root : folder) + wanted;
        const found = await lookFor(open, own);
        if (found) note(own, found);
        return found ?? this.mounts.open(wanted);
      },
    };
    const reader = await format.createReader(files, this.#runJob);
    const bundle = (await reader.read(main, options))!;
    this.#readers.add(reader);
    note = (own, found) => void this.used.add(own, found);
    for (const [own, found] of opened) note(own, found);
    return bundle;
  }
}
