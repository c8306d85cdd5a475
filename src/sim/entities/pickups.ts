import { fromTriple } from '../../core/vec3.ts';
import { type EntityDefinition, pickupModel } from '../../world/entity-definition.ts';
import { damagePlayer, FULL_HEALTH } from '../health.ts';
import { createPropState } from '../props/prop-state.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import { armsModel, hasRoomFor, takeArms } from '../weapons/pickups.ts';
import type { Behaviour, Entity } from './entity.ts';
import { fireOutput } from './signals.ts';

/** How near a pickup's centre a player's box must come, in metres. */
const REACH = 0.4;
const HEALTH_AMOUNT = 25;

type Pickup = Entity<'pickup', { backIn: number }>;

type Placed = Pick<EntityDefinition<'pickup'>, 'id' | 'at' | 'item' | 'model' | 'color'>;

export const usualAmount = (item: string) => (item === 'health' ? HEALTH_AMOUNT : 1);

function canTake(stage: Stage, { at, item }: Pick<Placed, 'at' | 'item'>, player: PlayerState): boolean {
  const { movement } = stage.state;
  const { position, crouched, mode, respawnIn, health } = player;
  const half = (crouched ? movement.crouchHeight : movement.standHeight) / 2;
  return (
    Math.max(Math.abs(position.x - at[0]), Math.abs(position.z - at[2])) <= movement.hullWidth / 2 + REACH &&
    Math.abs(position.y + half - at[1]) <= half + REACH &&
    mode !== 'noclip' &&
    respawnIn === 0 &&
    (item !== 'health' || health < FULL_HEALTH) &&
    hasRoomFor(stage, player, item)
  );
}

export function findTaker(stage: Stage, placed: Pick<Placed, 'at' | 'item'>): PlayerState | undefined {
  return stage.state.players.find((player) => canTake(stage, placed, player));
}

export function showPickup(stage: Stage, { id, at, item, color, model: given }: Placed): void {
  if (stage.props.find(id)) return;
  const model = given ?? armsModel(stage, item) ?? pickupModel(item);
  const prop = createPropState(stage.world.catalog, id, { model, at, color, frozen: false });
  prop.role = 'pickup';
  stage.add({ props: [prop] });
}

export function handOver(
  stage: Stage,
  player: PlayerState,
  { id, at, item, amount }: Pick<Placed, 'id' | 'at' | 'item'> & { amount: number },
): void {
  stage.remove([id]);
  if (item === 'health') damagePlayer(stage, player, -amount);
  else takeArms(stage, player, item, amount);
  stage.events.push({ type: 'pickup', player: player.id, entity: id, item, position: fromTriple(at) });
}

function restore(stage: Stage, { definition, state }: Pickup): void {
  state.data.backIn = 0;
  showPickup(stage, definition);
}

/** It is there while its prop is. `backIn` counts ticks until it returns, or is 0 if it will not. */
export const pickup: Behaviour<'pickup', { backIn: number }> = {
  data: () => ({ backIn: 0 }),
  start: restore,
  input: restore,
  tick(stage, entity) {
    const { data } = entity.state;
    const { id, at, item, amount = usualAmount(item), respawn } = entity.definition;
    if (data.backIn > 0 && --data.backIn === 0) restore(stage, entity);
    if (!stage.props.find(id)) return data.backIn > 0;

    const player = findTaker(stage, entity.definition);
    if (!player) return true;
    data.backIn = respawn === undefined ? 0 : Math.max(1, stage.ticksIn(respawn));
    handOver(stage, player, { id, at, item, amount });
    fireOutput(stage, entity, 'taken', player.id);
    stage.rules.pickup?.(stage.game, player, item, amount);
    return true;
  },
};
