import { cos, HALF_PI, sin } from '../core/math.ts';
import { rotate } from '../core/quat.ts';
import { add, setVec3, type Vec3 } from '../core/vec3.ts';
import type { Grip, MoveState, PropState } from './state.ts';

/** The furthest a player can look up or down. */
export const MAX_PITCH = HALF_PI;

export function eyePosition(out: Vec3, { position, eyeHeight }: Readonly<MoveState>): Vec3 {
  return setVec3(out, position.x, position.y + eyeHeight, position.z);
}

export function viewDirection(out: Vec3, { yaw, pitch }: Readonly<{ yaw: number; pitch: number }>): Vec3 {
  const level = cos(pitch);
  return setVec3(out, -sin(yaw) * level, sin(pitch), -cos(yaw) * level);
}

/** Where the held point of a prop is now. */
export function gripPoint(
  out: Vec3,
  grip: Readonly<Grip>,
  prop: Readonly<Pick<PropState, 'position' | 'rotation'>>,
): Vec3 {
  return add(out, rotate(out, grip.anchor, prop.rotation), prop.position);
}
