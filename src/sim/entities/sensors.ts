import { type Bounds, boundsOverlap, emptyBounds, growBounds } from '../../core/bounds.ts';
import { DEGREE, wrapAngle } from '../../core/math.ts';
import { copyVec3, fromTriple, type Triple, vec3 } from '../../core/vec3.ts';
import { damagePlayer, damageProp, FULL_HEALTH } from '../health.ts';
import { leaveGround } from '../movement/move.ts';
import { teleport } from '../players.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState, PropState } from '../state.ts';
import type { Behaviour, Entity } from './entity.ts';
import { addEntityProp } from './entity-prop.ts';
import { fireOutput } from './signals.ts';

/** How near a pickup's centre a player's box must come, in metres. */
const PICKUP_REACH = 0.4;
const HEALTH_AMOUNT = 25;

function boundsOf(...corners: Triple[]): Bounds {
  const bounds = emptyBounds();
  for (const corner of corners) growBounds(bounds, fromTriple(corner));
  return bounds;
}

/** The living, solid players whose box touches `bounds`. */
function playersIn({ state: { players, movement } }: Stage, bounds: Bounds): PlayerState[] {
  const reach = movement.hullWidth / 2;
  return players.filter(({ position: { x, y, z }, crouched, mode, respawnIn }) => {
    const top = y + (crouched ? movement.crouchHeight : movement.standHeight);
    const box = { min: vec3(x - reach, y, z - reach), max: vec3(x + reach, top, z + reach) };
    return mode !== 'noclip' && respawnIn === 0 && boundsOverlap(bounds, box);
  });
}

/** The ids of what is in it: players' as text. */
type TriggerData = { players: string[]; props: string[] };

function admitPlayer(stage: Stage, { definition }: Entity<'trigger'>, player: PlayerState): void {
  if (definition.teleport) {
    const { at, yaw } = definition.teleport;
    if (yaw !== undefined) player.yaw = wrapAngle(yaw * DEGREE);
    teleport(stage, player, fromTriple(at));
  }
  if (definition.launch && player.mode !== 'seated') {
    leaveGround(player);
    copyVec3(player.velocity, fromTriple(definition.launch));
  }
  stage.rules.trigger?.(stage.game, player, definition.id);
}

function admitProp(stage: Stage, { definition: { teleport, launch } }: Entity<'trigger'>, prop: PropState): void {
  if (teleport) {
    copyVec3(prop.position, fromTriple(teleport.at));
    stage.region.followState(prop.id);
    stage.events.push({ type: 'move', prop: prop.id });
  }
  if (launch && !prop.frozen) stage.region.setMotion(prop.id, fromTriple(launch), prop.spin);
}

export const trigger: Behaviour<'trigger', TriggerData> = {
  data: () => ({ players: [], props: [] }),
  tick(stage, entity) {
    const { definition, state } = entity;
    const { senses, once, hurt } = definition;
    const bounds = boundsOf(definition.min, definition.max);
    const players = senses === 'props' ? [] : playersIn(stage, bounds);
    const isInside = ({ role, position }: PropState) =>
      role === 'prop' && boundsOverlap(bounds, { min: position, max: position });
    const props = senses === 'players' ? [] : stage.state.props.filter(isInside);
    const before = state.data;
    state.data = { players: players.map(({ id }) => String(id)), props: props.map(({ id }) => id) };

    const staying = new Set(state.data.props);
    for (const id of before.players)
      if (!state.data.players.includes(id)) fireOutput(stage, entity, 'leave', Number(id));
    for (const id of before.props) if (!staying.has(id)) fireOutput(stage, entity, 'leave', 0);
    const enter = (activator: number): boolean => {
      if (!state.enabled) return false;
      state.enabled = !once;
      fireOutput(stage, entity, 'enter', activator);
      return true;
    };
    for (const player of players) {
      if (!before.players.includes(String(player.id)) && enter(player.id)) admitPlayer(stage, entity, player);
      if (hurt !== 0) damagePlayer(stage, player, hurt * stage.world.tick);
    }
    const known = new Set(before.props);
    for (const prop of props) {
      if (!known.has(prop.id) && stage.props.find(prop.id) && enter(0)) admitProp(stage, entity, prop);
      if (hurt !== 0) damageProp(stage, prop, hurt * stage.world.tick);
    }
  },
};

function restorePickup(stage: Stage, { definition, state }: Entity<'pickup', { backIn: number }>): void {
  state.data.backIn = 0;
  if (!stage.props.find(definition.id)) addEntityProp(stage, definition);
}

/** It is there while its prop is. `backIn` counts ticks until it returns, or is 0 if it will not. */
export const pickup: Behaviour<'pickup', { backIn: number }> = {
  data: () => ({ backIn: 0 }),
  start: restorePickup,
  input: restorePickup,
  tick(stage, entity) {
    const {
      definition,
      state: { data },
    } = entity;
    const { id, at, item, amount = item === 'health' ? HEALTH_AMOUNT : 1, respawn } = definition;
    if (data.backIn > 0 && --data.backIn === 0) restorePickup(stage, entity);
    if (!stage.props.find(id)) return;

    const corner = (sign: number): Triple => [
      at[0] + sign * PICKUP_REACH,
      at[1] + sign * PICKUP_REACH,
      at[2] + sign * PICKUP_REACH,
    ];
    const player = playersIn(stage, boundsOf(corner(-1), corner(1))).find(
      ({ health }) => item !== 'health' || health < FULL_HEALTH,
    );
    if (!player) return;
    stage.remove([id]);
    data.backIn = respawn === undefined ? 0 : Math.max(1, stage.ticksIn(respawn));
    if (item === 'health') damagePlayer(stage, player, -amount);
    stage.events.push({ type: 'pickup', player: player.id, entity: id, item, position: fromTriple(at) });
    fireOutput(stage, entity, 'taken', player.id);
    stage.rules.pickup?.(stage.game, player, item, amount);
  },
};
