import type { Listing, ModelBundle } from '../assets/model.ts';
import type { ByteSource, FileSystem } from '../core/files.ts';
import type { JobRunner } from '../core/jobs.ts';
import { Registry } from '../core/registry.ts';
import type { LayerKind } from './layer.ts';
import type { MissingAsset } from './layer-assets.ts';
import { type ModelOptions, splitModelName } from './model-name.ts';

/** What it makes and is given are types of `propyard/three`, which this entry point must not need. */
type LayerViewSource = { create(context: never): unknown };

export interface LayerKindEntry {
  /** Called when a world first needs the kind, so its code can be a dynamic import. */
  load(): LayerKind | Promise<LayerKind>;
  /** Gives a `LayerViewKind`, as `registerLayerView` would take. Only hosts that draw call it, so a game's module can bring one. */
  view?(): LayerViewSource | Promise<LayerViewSource>;
  /** Endings such as `.bsp` of the files that it opens as worlds, through `optionsForFile`. */
  worldFiles?: readonly string[];
  /** Endings of the other files that its `inspect` knows. */
  otherFiles?: readonly string[];
  /** Whether a `.yaml` or `.json` file is one of its own, and not a world file. */
  recognises?(source: ByteSource): Promise<boolean>;
}

export const layerKinds = new Registry<LayerKindEntry>('layer kind');

/** Makes `kind: name` available to world files. */
export function registerLayerKind(name: string, entry: LayerKindEntry): void {
  layerKinds.add(name, entry);
}

/** The name of the kind that lists the file's ending under `list`. */
export function kindForFile(path: string, list: 'worldFiles' | 'otherFiles'): string | undefined {
  const name = path.trim().toLowerCase();
  return layerKinds.names().find((kind) => layerKinds.get(kind)[list]?.some((ending) => name.endsWith(ending)));
}

/** The name of the kind that opens a file as a world: by its ending, or else by what it holds. */
export async function kindForSource(source: ByteSource): Promise<string | undefined> {
  const byEnding = kindForFile(source.name, 'worldFiles');
  if (byEnding || !/\.(ya?ml|json)\s*$/i.test(source.name)) return byEnding;
  for (const kind of layerKinds.names()) if (await layerKinds.get(kind).recognises?.(source)) return kind;
  return undefined;
}

export interface ModelReader {
  /** Undefined if there is no such file. Throws `InputError` for a broken one. */
  read(path: string, options: ModelOptions): Promise<ModelBundle | undefined>;
  /** What the models that it has read had to do without. */
  missing?(): MissingAsset[];
}

export interface ModelFormat {
  /** Called when a model first needs it, so its code can be a dynamic import. */
  createReader(files: FileSystem, runJob: JobRunner): Promise<ModelReader>;
  /** For a format that games ship: the folder of a mount that is listed, and how each file in it is. */
  mounted?: { folder: string; listing(path: string): Listing };
  /** Endings of the other files that a model is made of. */
  companions?: readonly string[];
  /** Facts about a file, whose folder is `files`. */
  inspect?(source: ByteSource, files: FileSystem): Promise<Record<string, unknown>>;
}

/** By ending. */
export const modelFormats = new Registry<ModelFormat>('model format');

/** For the name of a model's file, with or without options. */
export function modelEnding(name: string): string | undefined {
  const path = splitModelName(name).path.trim().toLowerCase();
  return modelFormats.names().find((ending) => path.endsWith(ending));
}

/** Whether a file of this name may be a part of a model, other than its main file. */
export function isCompanionFile(name: string): boolean {
  const path = name.trim().toLowerCase();
  return modelFormats
    .names()
    .some((format) => modelFormats.get(format).companions?.some((ending) => path.endsWith(ending)));
}
