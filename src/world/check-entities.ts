import { slabModel } from '../assets/slab-model.ts';
import { inCircles } from '../core/circles.ts';
import { blame, type Document } from '../core/document.ts';
import type { KeyPath } from '../core/schema.ts';
import { describeUnknown } from '../core/suggest.ts';
import { fromTriple } from '../core/vec3.ts';
import type { WorldCatalog } from './catalog.ts';
import { type EntityDefinition, entityModel, isSolidEntity } from './entity-definition.ts';
import { type Connection, inputsOf, matchesName, PLAYER_INPUTS, SPECIAL_TARGETS } from './entity-wiring.ts';
import { checkProp, propSize } from './prop-definition.ts';

/** Puts each solid entity's slab in the catalog, and checks the models that others name. */
export function addEntityModels(
  document: Document,
  entities: readonly EntityDefinition[],
  catalog: WorldCatalog,
): void {
  entities.forEach((entity, index) => {
    if (entity.type === 'body') blame(document, ['entities', index, 'prop'], () => checkProp(catalog, entity.prop));
    if (!isSolidEntity(entity) && entity.type !== 'pickup') return;
    const name = entityModel(entity);
    if (entity.model === undefined && 'size' in entity)
      catalog.addModel(name, slabModel(fromTriple(entity.size), entity.material));
    blame(document, ['entities', index, 'model'], () => propSize(catalog.model(name), 'size' in entity ? entity : {}));
  });
}

/** The keys of an entity that name another, with the type that it must have. */
function referencesOf(entity: EntityDefinition): [KeyPath, string | undefined, string?][] {
  const references: ReturnType<typeof referencesOf> = [[['parent'], entity.parent]];
  if (entity.type === 'train') references.push([['track'], entity.track, 'waypoint']);
  if (entity.type === 'waypoint')
    references.push([['next'], entity.next, 'waypoint'], [['branch'], entity.branch, 'waypoint']);
  if (entity.type === 'filter') {
    for (const key of ['all', 'any'] as const)
      for (const [index, name] of entity[key].entries()) references.push([[key, index], name, 'filter']);
  }
  if (entity.type === 'trigger') {
    const { filter, checkpoint, teleport } = entity;
    references.push([['filter'], filter, 'filter'], [['checkpoint'], checkpoint]);
    references.push([['teleport', 'landmark'], teleport?.landmark]);
    if (teleport?.to !== '!checkpoint') references.push([['teleport', 'to'], teleport?.to]);
  }
  return references;
}

const connectionsOf = ({ on = {} }: EntityDefinition) => Object.entries<Connection[] | undefined>(on);

/** Checks that the names in the first `count` entities, the world file's own, lead somewhere. */
export function checkConnections(document: Document, entities: readonly EntityDefinition[], count: number): void {
  if (count === 0) return;
  const types = new Map<string, Set<EntityDefinition['type']>>();
  const givenNames = new Set<unknown>();
  for (const entity of entities) {
    for (const name of [entity.id, entity.name ?? entity.id])
      types.set(name, (types.get(name) ?? new Set()).add(entity.type));
    for (const [, list = []] of connectionsOf(entity))
      for (const { input, value } of list) if (input === 'rename') givenNames.add(value);
  }

  const byName = new Map(
    entities.toReversed().flatMap((entity) => [entity.id, entity.name].map((name) => [name, entity])),
  );
  const circled = new Set(inCircles(entities, ({ parent }) => (parent === undefined ? undefined : byName.get(parent))));
  entities.slice(0, count).forEach((entity, index) => {
    if (circled.has(entity)) throw document.error(['entities', index, 'parent'], 'Its parents lead round in a circle.');
    for (const [keys, name, type] of referencesOf(entity)) {
      const fits = (known: string) => !type || (types.get(known) as Set<string>).has(type);
      if (name === undefined || (types.has(name) && fits(name))) continue;
      const problem = describeUnknown(type ?? 'entity', name, [...types.keys()].filter(fits));
      throw document.error(['entities', index, ...keys], problem);
    }
    for (const [output, connections] of connectionsOf(entity)) {
      connections?.forEach(({ to, input }, place) => {
        const path = ['entities', index, 'on', output, place];
        // Only a waypoint's activator is surely no player. What is given a name in play may be anything.
        if (givenNames.has(to) || (to === '!activator' && entity.type === 'waypoint')) return;
        const isOwn = to === '!self' || to === '!caller';
        const names = to.endsWith('*') ? [...types.keys()].filter((name) => matchesName(to, name)) : [to];
        const found = isOwn ? [entity.type] : names.flatMap((name) => [...(types.get(name) ?? [])]);
        if (found.length === 0 && !SPECIAL_TARGETS.includes(to))
          throw document.error([...path, 'to'], describeUnknown('entity', to, [...types.keys(), ...SPECIAL_TARGETS]));
        const maybeProp = to === '!activator' && !(entity.type === 'trigger' && entity.senses === 'players');
        const inputs =
          found.length > 0
            ? [...new Set(found)].flatMap(inputsOf)
            : [...PLAYER_INPUTS, ...(maybeProp ? ['remove'] : [])];
        if (inputs.includes(input.toLowerCase())) return;
        const problem = describeUnknown(`input of a ${found[0] ?? 'player'}`, input, inputs);
        throw document.error([...path, 'input'], problem);
      });
    }
  });
}
