import { slabModel } from '../assets/slab-model.ts';
import { blame, check, type Document } from '../core/document.ts';
import { isRecord } from '../core/schema.ts';
import { describeUnknown } from '../core/suggest.ts';
import { fromTriple } from '../core/vec3.ts';
import type { WorldCatalog } from './catalog.ts';
import { type Connection, ENTITY_INPUTS, type EntityDefinition, entityModel } from './entity-definition.ts';
import { checkProp, propSize } from './prop-definition.ts';
import { layerKinds, modelEnding } from './registries.ts';
import { type WorldDefinition, worldFileSchema } from './world-file.ts';

type IdPlace = readonly [list: string, index: number, id: string | undefined];

function refuseRepeatedIds(document: Document, places: readonly IdPlace[]): void {
  const seen = new Set<string>();
  for (const [list, index, id] of places) {
    if (id === undefined) continue;
    if (seen.has(id)) throw document.error([list, index, 'id'], `The id "${id}" is used twice. Give each its own.`);
    seen.add(id);
  }
}

const idsOf = (list: string, items: readonly { id?: string }[]) =>
  items.map(({ id }, index): IdPlace => [list, index, id]);

/** Checks a world file's keys, its layers' among them, without opening the files that it names. */
export async function checkWorld(document: Document) {
  if (isRecord(document.data) && 'steps' in document.data) {
    throw document.error([], 'This is a script, not a world. Pass it with --script.');
  }
  const definition: WorldDefinition = check(document, worldFileSchema);
  const entities = definition.entities.map(
    (entity, index): EntityDefinition => ({ ...entity, id: entity.id ?? `${entity.type}-${index}` }),
  );
  // A door's prop has the door's id, so the two lists share one set of names.
  refuseRepeatedIds(document, [...idsOf('entities', entities), ...idsOf('props', definition.props)]);

  const layers = [];
  for (const [index, { kind: written, id, at, ...rest }] of definition.layers.entries()) {
    const kind = await blame(document, ['layers', index, 'kind'], () => layerKinds.get(written)).load();
    const name = written.toLowerCase();
    const options = check(document, kind.schema, rest, ['layers', index]);
    layers.push({ id: id ?? `${name}-${index}`, name, kind, options, offset: fromTriple(at ?? [0, 0, 0]) });
  }
  refuseRepeatedIds(document, idsOf('layers', layers));
  return { definition, layers, entities };
}

/** Checks that the catalog can make each prop. One from a file that has not been read is let through. */
export function checkProps(document: Document, { props }: WorldDefinition, catalog: WorldCatalog): void {
  props.forEach((prop, index) => {
    if (modelEnding(prop.model) && !catalog.hasFile(prop.model)) return;
    if (!catalog.assembly(prop.model)) blame(document, ['props', index, 'model'], () => catalog.model(prop.model));
    blame(document, ['props', index, 'size'], () => checkProp(catalog, prop));
  });
}

/** Puts each solid entity's slab in the catalog, and checks the models that others name. */
export function addEntityModels(
  document: Document,
  entities: readonly EntityDefinition[],
  catalog: WorldCatalog,
): void {
  entities.forEach((entity, index) => {
    if (!('at' in entity)) return;
    const name = entityModel(entity);
    if (entity.model === undefined && 'size' in entity)
      catalog.addModel(name, slabModel(fromTriple(entity.size), entity.material));
    blame(document, ['entities', index, 'model'], () => propSize(catalog.model(name), 'size' in entity ? entity : {}));
  });
}

/** Checks that the outputs of the first `count` entities, the world file's own, lead somewhere. */
export function checkConnections(document: Document, entities: readonly EntityDefinition[], count: number): void {
  const types = new Map<string, keyof typeof ENTITY_INPUTS>(entities.map(({ id, type }) => [id, type]));
  types.set('!activator', '!activator');
  entities.slice(0, count).forEach(({ on = {} }, index) => {
    for (const [output, connections] of Object.entries<Connection[] | undefined>(on)) {
      connections?.forEach(({ to, input }, place) => {
        const path = ['entities', index, 'on', output, place];
        const type = types.get(to);
        if (!type) throw document.error([...path, 'to'], describeUnknown('entity', to, [...types.keys()]));
        const inputs: readonly string[] = ENTITY_INPUTS[type];
        if (!inputs.includes(input.toLowerCase()))
          throw document.error([...path, 'input'], describeUnknown(`input of a ${type}`, input, inputs));
      });
    }
  });
}
