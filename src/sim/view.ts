import { atan2, cos, HALF_PI, sin } from '../core/math.ts';
import { setVec3, type Vec3 } from '../core/vec3.ts';
import type { MoveState } from './state.ts';

/** The furthest a player can look up or down. */
export const MAX_PITCH = HALF_PI;

export function eyePosition(out: Vec3, { position, eyeHeight }: Readonly<MoveState>): Vec3 {
  return setVec3(out, position.x, position.y + eyeHeight, position.z);
}

export function viewDirection(out: Vec3, { yaw, pitch }: Readonly<{ yaw: number; pitch: number }>): Vec3 {
  const level = cos(pitch);
  return setVec3(out, -sin(yaw) * level, sin(pitch), -cos(yaw) * level);
}

/** The view that looks along a way of any length. */
export function anglesAlong({ x, y, z }: Readonly<Vec3>): { yaw: number; pitch: number } {
  return { yaw: atan2(-x, -z), pitch: atan2(y, Math.sqrt(x * x + z * z)) };
}
