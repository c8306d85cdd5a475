import type { EntityDefinition, EntityType } from '../../world/entity-definition.ts';
import { GOO_BEHAVIOURS } from '../goo/goo-entities.ts';
import type { EntityState } from '../state.ts';
import { button, door } from './doors.ts';
import { light, marker, message, sound } from './effects.ts';
import type { Behaviour, Entity } from './entity.ts';
import { body, fixture } from './fixtures.ts';
import { choice, comparison, counter, filter, relay, timer } from './logic.ts';
import { platform, rotor, train, waypoint } from './movers.ts';
import { pickup } from './pickups.ts';
import { trigger } from './triggers.ts';

type AnyBehaviour = Behaviour<EntityType, EntityState['data']>;

const BEHAVIOURS = {
  ...GOO_BEHAVIOURS,
  ...{ platform, door, button, rotor, train, waypoint, fixture, body },
  ...{ trigger, pickup, marker, message, light, sound },
  ...{ filter, relay, timer, counter, choice, comparison },
} satisfies Record<EntityType, unknown> as unknown as Record<EntityType, AnyBehaviour>;

export function behaviourOf({ definition }: Pick<Entity, 'definition'>): AnyBehaviour {
  return BEHAVIOURS[definition.type];
}

export function createEntityState(definition: EntityDefinition): EntityState {
  const { id, name = '', enabled, present } = definition;
  return {
    id,
    name,
    enabled,
    removed: !present,
    fired: {},
    wires: [],
    data: behaviourOf({ definition }).data(definition),
  };
}
