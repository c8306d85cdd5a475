import type { Pose } from '../../collision/touch-posed.ts';
import { DEGREE } from '../../core/math.ts';
import { quat, quatFromAngles, rotate } from '../../core/quat.ts';
import { add, addScaled, distance, fromTriple, subtract, type Triple, type Vec3, vec3 } from '../../core/vec3.ts';
import type { EntityDefinition } from '../../world/entity-definition.ts';

// A mover's pose is a pure function of one number in its state, so it can be worked out for any tick.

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

function lengthOf(stops: readonly Triple[]): number {
  return stops.slice(1).reduce((sum, stop, i) => sum + distance(fromTriple(stops[i]), fromTriple(stop)), 0);
}

/** `time` is how long it has been running, in seconds. */
export function platformPose(
  { at, path, loop, speed, wait, yaw, spin }: EntityDefinition<'platform'>,
  time: number,
): Pose {
  const stops = [at, ...path, ...(loop ? [] : path.slice(0, -1).reverse()), at];
  const period = lengthOf(stops) / speed + wait * (stops.length - 1);
  return {
    position: along(stops, period > 0 ? time % period : 0, speed, wait),
    rotation: quatFromAngles(quat(), ((yaw + spin * time) % 720) * DEGREE),
  };
}

/** `open` runs from 0 to 1. */
export function doorPose({ at, path, yaw, turn, pivot = at }: EntityDefinition<'door'>, open: number): Pose {
  const stops = [at, ...path];
  const swing = quatFromAngles(quat(), turn * open * DEGREE);
  const arm = subtract(vec3(), fromTriple(at), fromTriple(pivot));
  const position = along(stops, open * lengthOf(stops), 1, 0);
  return {
    position: add(position, position, subtract(vec3(), rotate(vec3(), arm, swing), arm)),
    rotation: quatFromAngles(quat(), (yaw + turn * open) * DEGREE),
  };
}
