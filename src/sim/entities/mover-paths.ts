import type { Pose } from '../../collision/touch-posed.ts';
import { DEGREE } from '../../core/math.ts';
import { multiplyQuat, type Quat, quat, quatFromAngles, quatFromAxisAngle, rotate } from '../../core/quat.ts';
import {
  add,
  addScaled,
  distance,
  fromTriple,
  normalize,
  subtract,
  type Triple,
  type Vec3,
  vec3,
} from '../../core/vec3.ts';
import type { EntityDefinition, SolidType } from '../../world/entity-definition.ts';

// A mover's pose is a pure function of its state. Poses here leave out whatever a parent adds.

type Placed = Pick<EntityDefinition<SolidType>, 'at' | 'rotate'> & { yaw?: number };

/** Where the world puts it. */
export function restPose({ at, yaw = 0, rotate: [x, y, z] = [0, yaw, 0] }: Placed): Pose {
  return { position: fromTriple(at), rotation: quatFromAngles(quat(), y * DEGREE, x * DEGREE, z * DEGREE) };
}

/** The rest pose, turned about `pivot` and then shifted. */
export function turnedPose(placed: Placed & { pivot?: Triple }, turn: Readonly<Quat>, shift: Readonly<Vec3>): Pose {
  const { position, rotation } = restPose(placed);
  const arm = subtract(vec3(), position, fromTriple(placed.pivot ?? placed.at));
  add(position, position, subtract(arm, rotate(vec3(), arm, turn), arm));
  return { position: add(position, position, shift), rotation: multiplyQuat(rotation, turn, rotation) };
}

export function turnAbout(axis: Triple, degrees: number): Quat {
  return quatFromAxisAngle(quat(), normalize(vec3(), fromTriple(axis)), (degrees % 720) * DEGREE);
}

/** The place `time` into a round that stays `wait` at each stop and travels between them at `speed`. */
function along(stops: readonly Triple[], time: number, speed: number, wait: number): Vec3 {
  let left = time;
  for (let i = 0; i + 1 < stops.length; i++) {
    const [from, to] = [fromTriple(stops[i]), fromTriple(stops[i + 1])];
    const travel = distance(from, to) / speed;
    left -= wait;
    if (left < travel) return left <= 0 ? from : addScaled(from, from, subtract(to, to, from), left / travel);
    left -= travel;
  }
  return fromTriple(stops[stops.length - 1]);
}

export function lengthOf(stops: readonly Triple[]): number {
  return stops.slice(1).reduce((sum, stop, i) => sum + distance(fromTriple(stops[i]), fromTriple(stop)), 0);
}

/** `time` is how long it has been running, in seconds. */
export function platformPose(definition: EntityDefinition<'platform'>, time: number): Pose {
  const { at, path, loop, speed, wait, spin } = definition;
  const stops = [at, ...path, ...(loop ? [] : path.slice(0, -1).reverse()), at];
  const period = lengthOf(stops) / speed + wait * (stops.length - 1);
  const { rotation } = restPose(definition);
  return {
    position: along(stops, period > 0 ? time % period : 0, speed, wait),
    rotation: multiplyQuat(rotation, turnAbout([0, 1, 0], spin * time), rotation),
  };
}

/** `open` runs from 0 to 1. `side` is −1 for a door that has turned the other way. */
export function strokePose(definition: EntityDefinition<'door' | 'button'>, open: number, side = 1): Pose {
  const { at, path, turn, axis } = definition;
  const share = definition.type === 'door' && definition.reversed ? 1 - open : open;
  const stops = [at, ...path];
  const shift = along(stops, share * lengthOf(stops), 1, 0);
  return turnedPose(definition, turnAbout(axis, turn * share * side), subtract(shift, shift, fromTriple(at)));
}
