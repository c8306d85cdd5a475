import type { EntityDefinition } from '../../world/entity-definition.ts';
import type { Stage } from '../stage.ts';
import type { EntityState, PlayerState, Signal } from '../state.ts';

export type EntityType = EntityDefinition['type'];

/** An entity in play: what the world says of it, and what has happened to it. */
export interface Entity<Type extends EntityType = EntityType, Data extends EntityState['data'] = EntityState['data']> {
  readonly definition: EntityDefinition<Type>;
  readonly state: EntityState & { data: Data };
}

/** What one type of entity does. A disabled entity does not tick, and takes no input but `enable`. */
export interface Behaviour<Type extends EntityType, Data extends EntityState['data']> {
  /** Its state in a new game. */
  data(definition: EntityDefinition<Type>): Data;
  /** Once, in a new game. */
  start?(stage: Stage, entity: Entity<Type, Data>): void;
  tick?(stage: Stage, entity: Entity<Type, Data>): void;
  input?(stage: Stage, entity: Entity<Type, Data>, signal: Signal): void;
  /** A player pressed `use` on its prop. */
  use?(stage: Stage, entity: Entity<Type, Data>, player: PlayerState): void;
}
