import { check, type Document, documentOf } from '../core/document.ts';
import { InputError } from '../core/errors.ts';
import type { KeyPath } from '../core/schema.ts';
import type { WorldCatalog } from './catalog.ts';
import { addEntityModels, checkConnections, checkProps, type checkWorld } from './check-world.ts';
import { type EntityDefinition, entitySchema, moveEntity } from './entity-definition.ts';
import type { LayerContext } from './layer.ts';
import { LayerStack } from './layer-stack.ts';
import { modelEnding } from './registries.ts';
import { UsedFiles } from './used-files.ts';
import type { PlacedLayer } from './world.ts';

export interface WorldRequest {
  name: string;
  document: Document;
  checked: Awaited<ReturnType<typeof checkWorld>>;
  /** Holding whatever the world's rules bring. */
  catalog: WorldCatalog;
}

function entitiesOf({ id, layer, offset }: PlacedLayer): EntityDefinition[] {
  return (layer.entities ?? []).map((written, index) => {
    const entity = moveEntity(check(documentOf(written, `layer ${id}, entity ${index}`), entitySchema), offset);
    return { ...entity, id: entity.id ?? `${id}-${entity.type}-${index}` };
  });
}

/** Opens the files that a checked world names, and puts its layers together. */
export async function loadWorld(
  { name, document, checked, catalog }: WorldRequest,
  host: LayerContext,
): Promise<LayerStack> {
  const { definition } = checked;
  const files = new UsedFiles();
  const openFile = async (path: string) => {
    const source = await host.openFile(path);
    files.add(path, source);
    return source;
  };
  const at = <Result>(path: KeyPath, loading: Promise<Result>) =>
    loading.catch((error) => {
      throw error instanceof InputError && !error.file ? document.error(path, error.problem) : error;
    });

  const loadModel = async (path: string) => catalog.hasFile(path) || catalog.load(path, await openFile(path));
  for (const [index, path] of definition.models.entries()) await at(['models', index], loadModel(path));
  for (const list of ['props', 'entities'] as const) {
    for (const [index, item] of definition[list].entries()) {
      if ('model' in item && item.model && modelEnding(item.model))
        await at([list, index, 'model'], loadModel(item.model));
    }
  }
  checkProps(document, definition, catalog);

  const layers: PlacedLayer[] = [];
  try {
    for (const [index, { id, name: kindName, kind, options, offset }] of checked.layers.entries()) {
      const onProgress: LayerContext['onProgress'] = ({ label, fraction }) =>
        host.onProgress({ label, fraction: (index + fraction) / checked.layers.length });
      const layer = await at(['layers', index], kind.load(options, { ...host, openFile, onProgress }));
      layers.push({ id, kind: kindName, offset, layer });
    }
    const entities = [...checked.entities, ...layers.flatMap(entitiesOf)];
    if (new Set(entities.map(({ id }) => id)).size < entities.length) {
      throw document.error(['layers'], "One of a layer's entities has the id of another entity.");
    }
    addEntityModels(document, entities, catalog);
    checkConnections(document, entities, checked.entities.length);
    return new LayerStack(name, definition, { layers, entities, catalog, files });
  } catch (error) {
    for (const { layer } of layers) layer.dispose?.();
    throw error;
  }
}
