import { check, type Document, documentOf } from '../core/document.ts';
import { InputError } from '../core/errors.ts';
import type { ByteSource } from '../core/files.ts';
import type { KeyPath } from '../core/schema.ts';
import { add, fromTriple, toTriple, vec3 } from '../core/vec3.ts';
import type { WorldCatalog } from './catalog.ts';
import { addEntityModels, checkConnections } from './check-entities.ts';
import { checkProps, type checkWorld } from './check-world.ts';
import { type EntityDefinition, entitySchema, moveEntity } from './entity-definition.ts';
import type { LayerContext } from './layer.ts';
import { LayerStack } from './layer-stack.ts';
import { type PropDefinition, propSchema } from './prop-definition.ts';
import { modelEnding } from './registries.ts';
import type { UsedFiles } from './used-files.ts';
import { readWeaponFile, type WrittenWeapon, weaponsIn } from './weapon-files.ts';
import type { PlacedLayer } from './world.ts';

export interface WorldRequest {
  name: string;
  document: Document;
  checked: Awaited<ReturnType<typeof checkWorld>>;
  /** Holding whatever the world's rules bring. */
  catalog: WorldCatalog;
  /** Where it notes the files that it opens. */
  files: UsedFiles;
}

function entitiesOf({ id, layer, offset }: PlacedLayer): EntityDefinition[] {
  return (layer.entities ?? []).map((written, index) => {
    const entity = moveEntity(check(documentOf(written, `layer ${id}, entity ${index}`), entitySchema), offset);
    return { ...entity, id: entity.id ?? `${id}-${entity.type}-${index}` };
  });
}

function propsOf({ id, layer, offset }: PlacedLayer): PropDefinition[] {
  return (layer.props ?? []).map((written, index) => {
    const prop = check(documentOf(written, `layer ${id}, prop ${index}`), propSchema);
    return { ...prop, at: toTriple(add(vec3(), fromTriple(prop.at), offset)) };
  });
}

/** Opens the files that a checked world names, and puts its layers together. */
export async function loadWorld(
  { name, document, checked, catalog, files }: WorldRequest,
  host: LayerContext,
): Promise<{ world: LayerStack; weapons: WrittenWeapon[] }> {
  const { definition } = checked;
  const openFile = async (path: string) => files.add(path, await host.openFile(path));
  const at = <Result>(path: KeyPath, loading: Promise<Result>) =>
    loading.catch((error) => {
      throw error instanceof InputError && !error.file ? document.error(path, error.problem) : error;
    });

  const loadModel = (path: string) => catalog.require(path);
  for (const [index, path] of definition.models.entries()) await at(['models', index], loadModel(path));
  for (const list of ['props', 'entities'] as const) {
    for (const [index, item] of definition[list].entries()) {
      const { model } = 'prop' in item ? item.prop : 'model' in item ? item : { model: undefined };
      if (model && modelEnding(model)) await at([list, index, 'model'], loadModel(model));
    }
  }
  checkProps(document, definition, catalog);
  const weapons = await weaponsIn(document, definition, async (file, path) =>
    readWeaponFile(await at(path, openFile(file))),
  );
  const sounds = new Map<string, ByteSource>();
  for (const [index, entity] of definition.entities.entries()) {
    if (entity.type === 'sound')
      sounds.set(entity.sound, await at(['entities', index, 'sound'], openFile(entity.sound)));
  }

  const layers: PlacedLayer[] = [];
  try {
    for (const [index, { id, name: kindName, kind, options, offset }] of checked.layers.entries()) {
      const onProgress: LayerContext['onProgress'] = ({ label, fraction }) =>
        host.onProgress({ label, fraction: (index + fraction) / checked.layers.length });
      const layer = await at(
        ['layers', index],
        kind.load(options, { ...host, openFile, openUnsaved: host.openFile, layerId: id, onProgress }),
      );
      layers.push({ id, kind: kindName, offset, layer });
      for (const [name, model] of Object.entries(layer.models ?? {})) catalog.addModel(name, model);
      for (const [name, assembly] of Object.entries(layer.assemblies ?? {})) catalog.addAssembly(name, assembly);
    }
    const entities = [...checked.entities, ...layers.flatMap(entitiesOf)];
    if (new Set(entities.map(({ id }) => id)).size < entities.length) {
      throw document.error(['layers'], "One of a layer's entities has the id of another entity.");
    }
    addEntityModels(document, entities, catalog);
    checkConnections(document, entities, checked.entities.length);
    const readSound = async (path: string) => {
      const own = sounds.get(path);
      let bytes = await own?.read(0, own.size);
      for (const { layer } of layers) bytes ??= await layer.readSound?.(path);
      return bytes;
    };
    const props = layers.flatMap(propsOf);
    const context = { ...host, onProgress() {} };
    const world = new LayerStack(name, definition, { layers, entities, props, catalog, files, context, readSound });
    if (world.tool === 'blocks') {
      await world.blocks.prepare();
      world.blocks.layer();
    }
    if (world.tool === 'clay') {
      await world.clay.prepare();
      world.clay.layer();
    }
    return { world, weapons };
  } catch (error) {
    for (const { layer } of layers) layer.dispose?.();
    throw error;
  }
}
