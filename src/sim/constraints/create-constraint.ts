import type { Pose } from '../../collision/touch-posed.ts';
import { invertQuat, multiplyQuat, normalizeQuat, quat, quatBetween, rotate, UP, unrotate } from '../../core/quat.ts';
import { cross, dot, normalize, type Vec3, vec3 } from '../../core/vec3.ts';
import { toLocal } from '../props/pose.ts';
import type { ConstraintState, Motor } from '../state.ts';

type End = Readonly<Pose & { id: string }>;

export const HINGE_AXIS: Readonly<Vec3> = vec3(1, 0, 0);

/** A wheel within this many metres of the frame's middle line takes no part in steering. */
const MIDDLE = 0.05;

/** Joins two things as they stand now, at a point and about an axis in the world. It has no id yet. */
export function createConstraint(
  type: ConstraintState['type'],
  a: End,
  b: End,
  at: Readonly<Vec3>,
  axis: Readonly<Vec3>,
): ConstraintState {
  const frame = quatBetween(quat(), HINGE_AXIS, normalize(vec3(), axis));
  const frameIn = ({ rotation }: End) =>
    normalizeQuat(quat(), multiplyQuat(quat(), invertQuat(quat(), rotation), frame));
  return {
    id: '',
    type,
    a: a.id,
    b: b.id,
    anchorA: toLocal(vec3(), at, a),
    anchorB: toLocal(vec3(), at, b),
    frameA: frameIn(a),
    frameB: frameIn(b),
    length: 0,
    limits: null,
    swing: null,
    motor: null,
    owner: 0,
  };
}

/**
 * A motor that drives its frame, `b`, along the frame's own −Z, or else −X or −Y. So wheels on both sides of a cart
 * pull the same way, whichever way their hinges point.
 */
export function createMotor(
  { frameB, anchorB }: ConstraintState,
  b: End,
  { speed, torque }: { speed: number; torque: number },
): Motor {
  const up = unrotate(vec3(), UP, b.rotation);
  const rolls = cross(vec3(), rotate(vec3(), HINGE_AXIS, frameB), up);
  const main = [rolls.z, rolls.x, rolls.y].reduce((most, part) =>
    Math.abs(part) > Math.abs(most) + 0.01 ? part : most,
  );
  const sign = main > 0 ? -1 : 1;
  const toRight = dot(anchorB, cross(vec3(), rolls, up)) * sign;
  return {
    owner: 0,
    speed: speed * sign,
    torque,
    side: b.id === '' || Math.abs(toRight) < MIDDLE ? 0 : Math.sign(toRight),
    throttle: 0,
  };
}
