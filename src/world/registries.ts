import type { Model } from '../assets/model.ts';
import type { ByteSource } from '../core/files.ts';
import type { JobRunner } from '../core/jobs.ts';
import { Registry } from '../core/registry.ts';
import type { LayerKind } from './layer.ts';

export interface LayerKindEntry {
  /** Called when a world first needs the kind, so its code can be a dynamic import. */
  load(): LayerKind | Promise<LayerKind>;
  /** Endings such as `.bsp` of the files that it opens as worlds, through `optionsForFile`. */
  worldFiles?: readonly string[];
  /** Endings of the other files that its `inspect` knows. */
  otherFiles?: readonly string[];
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

/** Readers of model files, by ending. */
export const modelFormats = new Registry<(source: ByteSource, runJob: JobRunner) => Promise<Model>>('model format');

export function modelEnding(path: string): string | undefined {
  return modelFormats.names().find((ending) => path.trim().toLowerCase().endsWith(ending));
}
