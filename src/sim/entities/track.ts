import type { Pose } from '../../collision/touch-posed.ts';
import { atan2 } from '../../core/math.ts';
import { quat, quatFromAngles } from '../../core/quat.ts';
import { addScaled, distance, fromTriple, isZero, subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import type { Stage } from '../stage.ts';
import type { Entity } from './entity.ts';
import { restPose, turnedPose } from './mover-paths.ts';

/** It is `along` metres from the waypoint `from` towards `to`, which is chosen as it leaves. `waits` counts ticks. */
export type TrainData = {
  throttle: number;
  way: number;
  from: string;
  to: string;
  along: number;
  waits: number;
  blocked: number;
};

export type Train = Entity<'train', TrainData>;
type Waypoint = Entity<'waypoint'>;

/** Waypoints looked at in one go. A loop of them in one place has no end. */
const MOST_LEGS = 64;

const pointOf = ({ definition }: Waypoint) => fromTriple(definition.at);
const gap = (a: Waypoint, b: Waypoint) => distance(pointOf(a), pointOf(b));

function waypointOf({ entities }: Stage, id: string): Waypoint | undefined {
  const entity = entities.get(id);
  return entity?.definition.type === 'waypoint' ? (entity as Waypoint) : undefined;
}

function after({ entities }: Stage, { definition: { next, branch = next }, state }: Waypoint): Waypoint | undefined {
  return entities.first(state.data.branched ? branch : next, 'waypoint');
}

/** The point `along` metres past a waypoint. Beyond the end of the track it is the end. */
function pointOnTrack(stage: Stage, first: Waypoint, second: Waypoint | undefined, along: number): Vec3 {
  let [from, to, left] = [first, second, along];
  for (let legs = 0; to && !to.definition.jump && legs < MOST_LEGS; legs++) {
    const length = gap(from, to);
    if (left < length)
      return addScaled(vec3(), pointOf(from), subtract(vec3(), pointOf(to), pointOf(from)), left / length);
    left -= length;
    [from, to] = [to, after(stage, to)];
  }
  return pointOf(from);
}

export function trainPose(stage: Stage, { definition, state: { data } }: Train): Pose {
  const from = waypointOf(stage, data.from);
  if (!from) return restPose(definition);
  const { steers, lookAhead, at, pivot = at } = definition;
  const to = waypointOf(stage, data.to) ?? after(stage, from);
  const place = pointOnTrack(stage, from, to, data.along);
  const turn = quat();
  if (steers !== 'never') {
    const ahead = subtract(vec3(), pointOnTrack(stage, from, to, data.along + lookAhead), place);
    const before = isZero(ahead) && stage.entities.before(from);
    if (before) subtract(ahead, place, pointOf(before));
    const { x, y, z } = ahead;
    const level = Math.sqrt(x * x + z * z);
    if (level > 1e-9) quatFromAngles(turn, atan2(-z, x), 0, steers === 'fully' ? atan2(y, level) : 0);
  }
  return turnedPose(definition, turn, subtract(place, place, fromTriple(pivot)));
}

/** Where one tick takes a train, and the waypoints that it reaches on the way. It changes nothing. */
export function advanceOnTrack(stage: Stage, { definition: { speed }, state: { data } }: Train) {
  const change = { ...data };
  const passed: Waypoint[] = [];
  const isOpen = (waypoint: Waypoint | undefined): waypoint is Waypoint => waypoint?.state.enabled === true;
  let jumped = false;
  let left = data.throttle * speed * stage.world.tick;
  for (let legs = 0; left > 0 && change.waits === 0 && legs < MOST_LEGS; legs++) {
    let from = waypointOf(stage, change.from);
    let to = waypointOf(stage, change.to);
    if (from && change.along === 0) {
      [from, to] = data.way > 0 ? [from, after(stage, from)] : [stage.entities.before(from), from];
      if (!isOpen(data.way > 0 ? to : from)) from = undefined;
      if (from && to && data.way < 0) change.along = gap(from, to);
    }
    if (!from || !to) {
      change.throttle = 0;
      break;
    }
    jumped ||= to.definition.jump;
    const rest = to.definition.jump ? 0 : data.way > 0 ? gap(from, to) - change.along : change.along;
    if (left < rest) {
      Object.assign(change, { from: from.state.id, to: to.state.id, along: change.along + left * data.way });
      break;
    }
    const reached = data.way > 0 ? to : from;
    const { speed: wanted, wait } = reached.definition;
    left -= rest;
    Object.assign(change, { from: reached.state.id, to: '', along: 0, waits: stage.ticksIn(wait) });
    if (wanted !== undefined) change.throttle = Math.min(1, wanted / speed);
    passed.push(reached);
    // What the waypoint sends, such as `stop`, must find the train still there.
    if (reached.definition.on?.passed?.length) break;
  }
  return { change, passed, jumped };
}
