import type { EntityDefinition, EntityType } from '../../world/entity-definition.ts';
import type { Stage } from '../stage.ts';
import type { Activator, EntityState, PlayerState, Signal } from '../state.ts';

type AnyData = EntityState['data'];

/** An entity in play: what the world says of it, and what has happened to it. */
export interface Entity<Type extends EntityType = EntityType, Data extends AnyData = AnyData> {
  readonly definition: EntityDefinition<Type>;
  readonly state: EntityState & { data: Data };
  /** Its place in the world's list. */
  readonly index: number;
  /** The nearest of its ancestors that has a prop, and the entities that it is that for. */
  carrier?: Entity;
  readonly carried: Entity[];
}

export type UseAction = 'open' | 'shut' | 'press' | 'locked' | 'strike' | 'use' | 'sit' | 'stand';

/** What one type of entity does. A disabled one does not tick, and of its own inputs takes only those named `set…`. */
export interface Behaviour<Type extends EntityType, Data extends AnyData> {
  /** Its state in a new game. */
  data(definition: EntityDefinition<Type>): Data;
  /** When it enters the world: in a new game, and after `reset`. */
  start?(stage: Stage, entity: Entity<Type, Data>): void;
  /** Gives false if it has nothing to do until it is next given an input, used or touched. */
  tick?(stage: Stage, entity: Entity<Type, Data>): boolean;
  input?(stage: Stage, entity: Entity<Type, Data>, signal: Signal): void;
  /** It has been enabled or disabled. */
  switched?(stage: Stage, entity: Entity<Type, Data>): void;
  /** What `use` on its prop would do now, if anything. */
  offers?(entity: Entity<Type, Data>): UseAction | undefined;
  use?(stage: Stage, entity: Entity<Type, Data>, player: PlayerState): void;
  /** A player has run into its prop, or stands on it. */
  touch?(stage: Stage, entity: Entity<Type, Data>, player: PlayerState): void;
}

export function findActivator({ state }: Stage, activator: Activator): PlayerState | undefined {
  return state.players.find(({ id }) => id === activator);
}

/** Text that is a number counts as one. */
export function numberIn({ value }: Pick<Signal, 'value'>, fallback = 0): number {
  const number = typeof value === 'string' ? Number.parseFloat(value) : value;
  return typeof number === 'number' && Math.abs(number) <= 1e9 ? number : fallback;
}

export function textIn({ value }: Pick<Signal, 'value'>): string {
  return typeof value === 'object' ? '' : String(value);
}
