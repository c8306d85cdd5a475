import { blame, check, type Document } from '../core/document.ts';
import { isRecord } from '../core/schema.ts';
import { fromTriple } from '../core/vec3.ts';
import type { WorldCatalog } from './catalog.ts';
import type { EntityDefinition } from './entity-definition.ts';
import { checkProp } from './prop-definition.ts';
import { layerKinds, modelEnding } from './registries.ts';
import { type WorldDefinition, worldFileSchema } from './world-file.ts';

export { checkConnections } from './check-entities.ts';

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
