import { LIMITS } from '../../core/limits.ts';
import { describeUnknown } from '../../core/suggest.ts';
import { ENTITY_INPUTS, type EntityDefinition } from '../../world/entity-definition.ts';
import { damagePlayer, FULL_HEALTH } from '../health.ts';
import { respawn } from '../players.ts';
import type { Stage } from '../stage.ts';
import type { EntityState, PlayerState, Signal } from '../state.ts';
import type { Behaviour, EntityType } from './entity.ts';
import { restMover } from './entity-prop.ts';
import { counter, relay, timer } from './logic.ts';
import { button, door, platform } from './movers.ts';
import { pickup, trigger } from './sensors.ts';

type AnyBehaviour = Behaviour<EntityType, EntityState['data']>;

const BEHAVIOURS = { platform, door, button, trigger, pickup, relay, timer, counter } as unknown as Record<
  EntityType,
  AnyBehaviour
>;

export function createEntityState(definition: EntityDefinition): EntityState {
  return {
    id: definition.id,
    enabled: definition.enabled,
    fired: {},
    data: BEHAVIOURS[definition.type].data(definition),
  };
}

/** Pairs the world's entities with their state, which lists them in the same order. A new game also gets their props. */
export function startEntities(stage: Stage, isNew: boolean): void {
  stage.world.entities.forEach((definition, index) => {
    const entity = { definition, state: stage.state.entities[index] };
    stage.entities.set(definition.id, entity);
    if (isNew) BEHAVIOURS[definition.type].start?.(stage, entity);
  });
}

/** A player pressed `use` on a prop. False if the prop is no entity's. */
export function useEntity(stage: Stage, id: string, player: PlayerState): boolean {
  const entity = stage.entities.get(id);
  if (entity?.state.enabled) BEHAVIOURS[entity.definition.type].use?.(stage, entity, player);
  return entity !== undefined;
}

function deliverToPlayer(stage: Stage, { activator, input, value }: Signal): void {
  const player = stage.state.players.find(({ id }) => id === activator);
  const amount = typeof value === 'number' ? value : FULL_HEALTH;
  if (!player) return;
  if (input === 'say') stage.events.push({ type: 'notice', player: player.id, text: String(value ?? '') });
  else if (input === 'respawn') respawn(stage, player);
  else damagePlayer(stage, player, input === 'heal' ? -amount : amount);
}

function deliver(stage: Stage, signal: Signal): void {
  const { to, input } = signal;
  const entity = stage.entities.get(to);
  const inputs: readonly string[] | undefined =
    to === '!activator' ? ENTITY_INPUTS[to] : entity && ENTITY_INPUTS[entity.definition.type];
  if (!inputs) stage.warn(`"${input}" was sent to "${to}", but there is no such entity.`);
  else if (!inputs.includes(input)) stage.warn(describeUnknown(`input of "${to}"`, input, inputs));
  else if (!entity) deliverToPlayer(stage, signal);
  else if (input === 'enable' || input === 'disable') entity.state.enabled = input === 'enable';
  else if (entity.state.enabled) BEHAVIOURS[entity.definition.type].input?.(stage, entity, signal);
}

function deliverSignals(stage: Stage): void {
  const { signals, tick } = stage.state;
  for (let delivered = 0; signals.length > 0 && signals[0].due <= tick; delivered++) {
    if (delivered === LIMITS.signals) {
      stage.warn(
        `Entities keep setting each other off with no delay, "${signals[0].to}" among them. Give one of their outputs a delay.`,
      );
      signals.splice(0, signals.findLastIndex(({ due }) => due <= tick) + 1);
      return;
    }
    deliver(stage, signals.shift()!);
  }
}

export function tickEntities(stage: Stage): void {
  if (stage.entities.size > 0) {
    for (const entity of stage.entities.values()) {
      const { type, id } = entity.definition;
      if (type === 'platform' || type === 'door') restMover(stage, id);
      if (entity.state.enabled) BEHAVIOURS[type].tick?.(stage, entity);
    }
  }
  deliverSignals(stage);
}
