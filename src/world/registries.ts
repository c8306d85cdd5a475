import { BUILT_IN_MODELS } from '../assets/built-in-models.ts';
import type { Model } from '../assets/model.ts';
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

export const models = new Registry<Model>('model');
for (const [name, model] of Object.entries(BUILT_IN_MODELS)) models.add(name, model);
