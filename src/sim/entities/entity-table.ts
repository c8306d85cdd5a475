import { type EntityDefinition, type EntityType, isSolidEntity } from '../../world/entity-definition.ts';
import { matchesName } from '../../world/entity-wiring.ts';
import type { EntityState, PropState } from '../state.ts';
import type { Entity } from './entity.ts';
import { TriggerIndex } from './trigger-index.ts';

/** Longer chains of parents, which only a cycle makes, are cut. */
const DEEPEST_PARENT = 32;

const hasProp = ({ definition }: Entity) => isSolidEntity(definition) || definition.type === 'body';

/** The entities in play, with the indexes that keep thousands of them cheap. All of it follows from the state. */
export class EntityTable {
  readonly all: readonly Entity[];
  readonly triggers: TriggerIndex;
  readonly hasBreakables: boolean;
  /** Per entity, whether it is to be ticked. */
  readonly awake: Uint8Array;
  /** The movers that may have a velocity. */
  readonly moved = new Set<PropState>();
  /** The players whose moves in this tick triggers have seen. */
  readonly sensed = new Set<number>();
  readonly #byId = new Map<string, Entity>();
  readonly #found = new Map<string, Entity[]>();
  #byName: Map<string, Entity[]> | undefined;
  #before: Map<Entity, Entity<'waypoint'>> | undefined;

  constructor(definitions: readonly EntityDefinition[], states: readonly EntityState[]) {
    this.all = definitions.map((definition, index) => ({ definition, state: states[index], index, carried: [] }));
    this.awake = new Uint8Array(definitions.length).fill(1);
    for (const entity of this.all) this.#byId.set(entity.definition.id, entity);
    this.hasBreakables = definitions.some((entity) => entity.type === 'fixture' && entity.health !== undefined);
    this.#linkParents();
    this.triggers = new TriggerIndex(this.all);
  }

  get(id: string): Entity | undefined {
    return this.#byId.get(id);
  }

  /** All with that id or name, or whose name starts with what comes before a final `*`. Removed ones count. */
  find(pattern: string): readonly Entity[] {
    const known = this.#found.get(pattern);
    if (known) return known;
    const found = pattern.endsWith('*')
      ? this.all.filter(({ state }) => matchesName(pattern, state.name || state.id))
      : [...new Set([this.get(pattern) ?? [], this.#named().get(pattern) ?? []].flat())];
    this.#found.set(pattern, found);
    return found;
  }

  first<Type extends EntityType = EntityType>(name: string | undefined, type?: Type): Entity<Type> | undefined {
    const fits = ({ state, definition }: Entity) => !state.removed && (!type || definition.type === type);
    return name ? (this.find(name).find(fits) as Entity<Type> | undefined) : undefined;
  }

  rename({ state }: Entity, name: string): void {
    if (state.name === name) return;
    state.name = name;
    this.#byName = this.#before = undefined;
    this.#found.clear();
  }

  /** The first waypoint that leads to this one. */
  before(waypoint: Entity): Entity<'waypoint'> | undefined {
    if (!this.#before) {
      this.#before = new Map();
      for (const key of ['branch', 'next'] as const) {
        for (const entity of this.all.toReversed() as Entity<'waypoint'>[]) {
          const name = entity.definition.type === 'waypoint' && entity.definition[key];
          if (name) for (const after of this.find(name)) this.#before.set(after, entity);
        }
      }
    }
    return this.#before.get(waypoint);
  }

  #named(): Map<string, Entity[]> {
    if (this.#byName) return this.#byName;
    const byName = new Map<string, Entity[]>();
    for (const entity of this.all) {
      const { name } = entity.state;
      if (name !== '' && !byName.get(name)?.push(entity)) byName.set(name, [entity]);
    }
    this.#byName = byName;
    return byName;
  }

  /** By the names that the world gives, so that a loaded game has the same links. */
  #linkParents(): void {
    const byName = new Map<string | undefined, Entity>();
    for (const entity of this.all.toReversed()) if (entity.definition.name) byName.set(entity.definition.name, entity);
    const parentOf = ({ definition: { parent } }: Entity) =>
      parent === undefined ? undefined : (this.get(parent) ?? byName.get(parent));
    for (const entity of this.all) {
      if (entity.definition.parent === undefined || entity.definition.type === 'body') continue;
      const chain: Entity[] = [];
      for (let up = parentOf(entity); up && chain.length < DEEPEST_PARENT; up = parentOf(up)) chain.push(up);
      if (chain.length < DEEPEST_PARENT) entity.carrier = chain.find(hasProp);
      entity.carrier?.carried.push(entity);
    }
  }
}
