import { sweptBounds } from '../../collision/box-tree-walk.ts';
import { createTrace, setBoxShape } from '../../collision/trace.ts';
import { emptyBounds } from '../../core/bounds.ts';
import { add, addScaled, copyVec3, fromTriple, setVec3, subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import { damagePlayer, damageProp } from '../health.ts';
import { leaveGround } from '../movement/move.ts';
import type { Stage } from '../stage.ts';
import type { Activator, PlayerState, PropState } from '../state.ts';
import { carriage } from './carriers.ts';
import { type Behaviour, numberIn, textIn } from './entity.ts';
import { passes } from './logic.ts';
import { fireOutput, isConnected, offerOutput } from './signals.ts';
import { arrivalOf, sendPlayer, sendProp } from './teleports.ts';
import type { Trigger, TriggerData } from './trigger-index.ts';

/** A prop is sensed by a box this small at its centre. */
const PROP_HALF = vec3(0.001, 0.001, 0.001);
const NONE: readonly Trigger[] = [];

const _path = createTrace();
const _reach = emptyBounds();
const _vector = vec3();

export const trigger: Behaviour<'trigger', TriggerData> = {
  data: ({ teleport, hurt }) => ({ readyAt: 0, target: teleport?.to ?? '', hurt, props: [] }),
  input(_stage, { state: { data } }, signal) {
    if (signal.input === 'settarget') data.target = textIn(signal);
    else data.hurt = numberIn(signal);
  },
};

/** The working triggers that `_path` touches, in the order that it meets them. */
function findTouched(stage: Stage, kind: 'players' | 'props'): readonly Trigger[] {
  sweptBounds(_reach, _path);
  const near = stage.entities.triggers.near(_reach);
  if (near.length === 0) return NONE;
  const met: { entity: Trigger; fraction: number }[] = [];
  for (const { entity, shape } of near) {
    const { senses } = entity.definition;
    if (!entity.state.enabled || entity.state.removed || (senses !== kind && senses !== 'all')) continue;
    const fraction = shape.meets(_path, carriage(stage, entity));
    if (fraction >= 0) met.push({ entity, fraction });
  }
  return met.sort((a, b) => a.fraction - b.fraction || a.entity.index - b.entity.index).map(({ entity }) => entity);
}

function admits(stage: Stage, { definition, state }: Trigger, who: Activator): boolean {
  return state.enabled && passes(stage, stage.entities.first(definition.filter, 'filter'), who);
}

function isEmpty({ state: { players } }: Stage, { state }: Trigger): boolean {
  return state.data.props.length === 0 && !players.some(({ inside }) => inside.some(({ id }) => id === state.id));
}

/** Call before noting the newcomer. */
function fireEnter(stage: Stage, entity: Trigger, who: Activator): void {
  if (!stage.isAuthority) return;
  fireOutput(stage, entity, 'enter', who);
  if (isConnected(entity, 'occupied') && isEmpty(stage, entity)) fireOutput(stage, entity, 'occupied', who);
  if (entity.definition.once) entity.state.enabled = false;
}

function fireLeave(stage: Stage, entity: Trigger, who: Activator): void {
  if (!stage.isAuthority || entity.state.removed || (entity.definition.once && !entity.state.enabled)) return;
  fireOutput(stage, entity, 'leave', who);
  if (isConnected(entity, 'empty') && isEmpty(stage, entity)) fireOutput(stage, entity, 'empty', who);
}

function fireTouch(stage: Stage, entity: Trigger, who: Activator): void {
  const { data } = entity.state;
  if (!stage.isAuthority || stage.state.tick < data.readyAt || !isConnected(entity, 'touch')) return;
  data.readyAt = stage.state.tick + stage.ticksIn(entity.definition.wait);
  offerOutput(stage, entity, 'touch', who);
}

function launched({ definition: { launch, keeps } }: Trigger, old: Readonly<Vec3>): Vec3 {
  const velocity = fromTriple(launch!);
  if (keeps === 'level' || keeps === 'all') add(velocity, velocity, setVec3(_vector, old.x, 0, old.z));
  if (keeps === 'upright' || keeps === 'all') velocity.y += old.y;
  return velocity;
}

/** What a trigger does in each tick to a player who has been in it for `ticks`. */
function affectPlayer(stage: Stage, entity: Trigger, player: PlayerState, ticks: number): void {
  const { push, gravity, checkpoint, pulse } = entity.definition;
  const { hurt } = entity.state.data;
  fireTouch(stage, entity, player.id);
  if (gravity !== undefined) player.gravityScale = gravity;
  if (checkpoint !== undefined) player.checkpoint = checkpoint;
  if (push && player.mode !== 'seated') {
    player.drift.x += push[0];
    player.drift.z += push[2];
    if (push[1] > 0) leaveGround(player);
    if (!player.grounded) player.velocity.y += push[1] * stage.world.tick;
  }
  const period = Math.max(1, stage.ticksIn(pulse));
  if (hurt !== 0 && ticks % period === 0 && stage.isAuthority)
    damagePlayer(stage, player, hurt * (pulse || stage.world.tick));
}

/** Lets the triggers act on a player who has just come from `from`, so that none is too thin to be missed. */
export function senseTriggers(stage: Stage, player: PlayerState, from: Readonly<Vec3>): void {
  const { entities, state } = stage;
  const { movement, tick } = state;
  let touched = NONE;
  if (player.mode !== 'noclip' && player.respawnIn === 0) {
    const half = (player.crouched ? movement.crouchHeight : movement.standHeight) / 2;
    setBoxShape(_path, setVec3(_vector, movement.hullWidth / 2, half, movement.hullWidth / 2));
    copyVec3(_path.from, from).y += half;
    subtract(_path.delta, player.position, from);
    touched = findTouched(stage, 'players');
  }
  if (touched.length === 0 && player.inside.length === 0) return;

  const before = player.inside;
  player.inside = before.filter(({ id }) => touched.some(({ state }) => state.id === id));
  for (const stay of before) {
    const left = player.inside.includes(stay) ? undefined : entities.get(stay.id);
    if (left?.definition.type === 'trigger') fireLeave(stage, left as Trigger, player.id);
  }

  let sender: Trigger | undefined;
  const entered: Trigger[] = [];
  for (const entity of touched) {
    const { id, teleport } = entity.definition;
    if (!admits(stage, entity, player.id)) continue;
    let stay = player.inside.find((known) => known.id === id);
    if (!stay) {
      fireEnter(stage, entity, player.id);
      stay = { id, since: tick };
      player.inside.push(stay);
      entered.push(entity);
    }
    affectPlayer(stage, entity, player, tick - stay.since);
    const isDue = teleport && tick - stay.since >= stage.ticksIn(teleport.after);
    if (isDue && !sender && arrivalOf(stage, entity, from)) sender = entity;
  }
  if (sender) {
    const arrival = arrivalOf(stage, sender, player.position, player.checkpoint)!;
    sendPlayer(stage, player, arrival, sender.definition.teleport!.keepVelocity);
  }
  for (const entity of entered) {
    if (entity.definition.launch && player.mode !== 'seated') {
      leaveGround(player);
      copyVec3(player.velocity, launched(entity, player.velocity));
    }
    stage.rules.trigger?.(stage.game, player, entity.state.id);
  }
}

function affectProp(stage: Stage, entity: Trigger, prop: PropState, isNew: boolean): void {
  const { teleport, launch, push } = entity.definition;
  const { hurt } = entity.state.data;
  const { region, world } = stage;
  fireTouch(stage, entity, prop.id);
  const arrival = teleport && arrivalOf(stage, entity, prop.position);
  if (arrival) sendProp(stage, prop, arrival.position);
  if (launch && isNew && !prop.frozen) region.setMotion(prop.id, launched(entity, prop.velocity), prop.spin);
  if (push && !prop.frozen)
    region.setMotion(prop.id, addScaled(_vector, prop.velocity, fromTriple(push), world.tick), prop.spin);
  if (hurt !== 0) damageProp(stage, prop, hurt * world.tick);
}

export function senseProps(stage: Stage): void {
  const { holding } = stage.entities.triggers;
  const inside = new Map<Trigger, PropState[]>();
  setBoxShape(_path, PROP_HALF);
  setVec3(_path.delta, 0, 0, 0);
  for (const prop of stage.state.props) {
    if (prop.role !== 'prop') continue;
    copyVec3(_path.from, prop.position);
    for (const entity of findTouched(stage, 'props'))
      if (admits(stage, entity, prop.id) && !inside.get(entity)?.push(prop)) inside.set(entity, [prop]);
  }
  if (inside.size === 0 && holding.size === 0) return;

  const changed = [...new Set([...holding, ...inside.keys()])].sort((a, b) => a.index - b.index);
  holding.clear();
  for (const entity of changed) {
    const { data } = entity.state;
    const props = inside.get(entity) ?? [];
    const [known, staying] = [new Set(data.props), new Set(props.map(({ id }) => id))];
    data.props = data.props.filter((id) => staying.has(id));
    for (const id of known) if (!staying.has(id)) fireLeave(stage, entity, id);
    for (const prop of props) {
      if (!entity.state.enabled || !stage.props.find(prop.id)) continue;
      const isNew = !known.has(prop.id);
      if (isNew) {
        fireEnter(stage, entity, prop.id);
        data.props.push(prop.id);
      }
      affectProp(stage, entity, prop, isNew);
    }
    if (data.props.length > 0) holding.add(entity);
  }
}
