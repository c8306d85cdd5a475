import { clamp } from '../../core/math.ts';
import { cross, dot, fromTriple, subtract, vec3 } from '../../core/vec3.ts';
import { toLocal } from '../props/pose.ts';
import type { Stage } from '../stage.ts';
import type { Activator } from '../state.ts';
import { carriage } from './carriers.ts';
import { type Behaviour, type Entity, findActivator, numberIn } from './entity.ts';
import { addEntityProp, moveMover } from './entity-prop.ts';
import { lengthOf } from './mover-paths.ts';
import { fireOutput, offerOutput } from './signals.ts';

/**
 * `open` and `goal` run from 0, shut, to 1, which takes `time` seconds. `shutsIn` counts ticks down while it stands
 * open, or is 0 if it will stay. `side` is 1 or −1; `locked` and `blocked` are 0 or 1.
 */
type Stroke = {
  open: number;
  goal: number;
  time: number;
  side: number;
  shutsIn: number;
  locked: number;
  blocked: number;
  activator: Activator;
};

type Door = Entity<'door', Stroke>;
type Button = Entity<'button', Stroke>;

/** Ticks between two `refused` outputs, since a player may lean on a locked door. */
const REFUSAL_TICKS = 64;

function createStroke({ time, locked }: { time: number; locked: boolean }, open: number): Stroke {
  return { open, goal: open, time, side: 1, shutsIn: 0, locked: Number(locked), blocked: 0, activator: 0 };
}

/** Moves it by one tick towards its goal. Gives who is in the way, if anyone. */
function travel(stage: Stage, entity: Door | Button): number | undefined {
  const { open, goal, time } = entity.state.data;
  const step = (stage.world.tick / time) * (1 + 1e-9);
  return moveMover<Stroke>(stage, entity, { open: clamp(goal, open - step, open + step) });
}

/** Fires `refused` if it is locked. */
function refuses(stage: Stage, entity: Door | Button, activator: Activator, isLeaning = false): boolean {
  if (!entity.state.data.locked) return false;
  if (!isLeaning || stage.state.tick % REFUSAL_TICKS === 0) fireOutput(stage, entity, 'refused', activator);
  return true;
}

/** The side on which a door's middle starts to move away from a player. */
function sideAwayFrom(stage: Stage, entity: Door, activator: Activator): number {
  const { at, pivot = at, axis, turn } = entity.definition;
  const player = findActivator(stage, activator);
  if (!player) return 1;
  const by = carriage(stage, entity);
  const place = by ? toLocal(vec3(), player.position, by) : player.position;
  const motion = cross(vec3(), fromTriple(axis), subtract(vec3(), fromTriple(at), fromTriple(pivot)));
  return dot(motion, subtract(vec3(), place, fromTriple(at))) * turn > 0 ? -1 : 1;
}

function sendDoor(stage: Stage, entity: Door, goal: number, activator: Activator): void {
  const { wait, twoWay } = entity.definition;
  const { data } = entity.state;
  data.shutsIn = wait === undefined || goal < 1 ? 0 : Math.max(1, stage.ticksIn(wait));
  if (data.goal === goal) return;
  if (twoWay && data.open === 0) data.side = sideAwayFrom(stage, entity, activator);
  const output = goal > data.goal ? 'opening' : 'closing';
  data.goal = goal;
  data.activator = activator;
  fireOutput(stage, entity, output, activator);
}

export const door: Behaviour<'door', Stroke> = {
  data: (definition) => createStroke(definition, definition.ajar),
  start: addEntityProp,
  tick(stage, entity) {
    const { data } = entity.state;
    if (data.open === data.goal) {
      if (data.shutsIn === 0) return false;
      if (--data.shutsIn === 0) sendDoor(stage, entity, 0, data.activator);
      return true;
    }
    const blocker = travel(stage, entity);
    if (blocker !== undefined) {
      if (!data.blocked) fireOutput(stage, entity, 'blocked', blocker);
      if (entity.definition.yields) sendDoor(stage, entity, Number(data.goal < data.open), blocker);
    } else if (data.open === data.goal && data.open % 1 === 0) {
      fireOutput(stage, entity, data.open ? 'opened' : 'closed', data.activator);
    }
    data.blocked = Number(blocker !== undefined);
    return true;
  },
  input(stage, entity, signal) {
    const { input, activator } = signal;
    const { at, path, turn } = entity.definition;
    const { data } = entity.state;
    if (input === 'lock' || input === 'unlock') data.locked = Number(input === 'lock');
    else if (input === 'close') sendDoor(stage, entity, 0, activator);
    else if (input === 'setposition') sendDoor(stage, entity, clamp(numberIn(signal), 0, 1), activator);
    else if (input === 'setspeed')
      data.time = (lengthOf([at, ...path]) || Math.abs(turn)) / Math.max(numberIn(signal), 1e-6);
    else if (!data.locked) sendDoor(stage, entity, input === 'open' ? 1 : Number(data.goal < 1), activator);
  },
  offers({ definition: { usable, toggles }, state: { data } }) {
    if (!usable || (data.goal === 1 && !toggles)) return undefined;
    return data.locked ? 'locked' : data.goal === 1 ? 'shut' : 'open';
  },
  use(stage, entity, { id }) {
    if (!refuses(stage, entity, id)) sendDoor(stage, entity, Number(entity.state.data.goal < 1), id);
  },
  touch(stage, entity, { id }) {
    const { open, goal } = entity.state.data;
    const isShut = open === 0 && goal === 0;
    if (entity.definition.touchable && isShut && !refuses(stage, entity, id, true)) sendDoor(stage, entity, 1, id);
  },
};

function canBePressed({ definition, state: { data } }: Button): boolean {
  return data.open === data.goal && (data.open === 0 || definition.toggles);
}

function press(stage: Stage, entity: Button, activator: Activator, isLeaning = false): void {
  const { stays, toggles, wait } = entity.definition;
  const { data } = entity.state;
  if (!canBePressed(entity) || refuses(stage, entity, activator, isLeaning)) return;
  data.goal = 1 - data.goal;
  data.shutsIn = stays || toggles ? 0 : Math.max(1, stage.ticksIn(wait));
  data.activator = activator;
  fireOutput(stage, entity, 'pressed', activator);
}

export const button: Behaviour<'button', Stroke> = {
  data: (definition) => createStroke(definition, 0),
  start: addEntityProp,
  tick(stage, entity) {
    const { data } = entity.state;
    if (data.goal === 1 && data.open === 1 && data.shutsIn > 0 && --data.shutsIn === 0) data.goal = 0;
    if (data.open === data.goal) return data.shutsIn > 0;
    travel(stage, entity);
    if (data.open === data.goal) offerOutput(stage, entity, data.open ? 'in' : 'out', data.activator);
    return true;
  },
  input(stage, entity, { input, activator }) {
    const { data } = entity.state;
    if (input === 'press') press(stage, entity, activator);
    else if (input === 'release') data.goal = data.shutsIn = 0;
    else data.locked = Number(input === 'lock');
  },
  offers(entity) {
    if (entity.definition.usable && canBePressed(entity)) return entity.state.data.locked ? 'locked' : 'press';
    return undefined;
  },
  use: (stage, entity, { id }) => press(stage, entity, id),
  touch(stage, entity, { id }) {
    if (entity.definition.touchable && entity.state.data.open === 0) press(stage, entity, id, true);
  },
};
