import type { Pose } from '../../collision/touch-posed.ts';
import { quat, rotate, unrotate } from '../../core/quat.ts';
import { add, subtract, type Vec3, vec3 } from '../../core/vec3.ts';

/** Stands in for a prop where something is fixed to the world. */
export const WORLD_POSE: Readonly<Pose & { id: string }> = { id: '', position: vec3(), rotation: quat() };

export function toWorld(out: Vec3, point: Readonly<Vec3>, { position, rotation }: Readonly<Pose>): Vec3 {
  return add(out, rotate(out, point, rotation), position);
}

export function toLocal(out: Vec3, point: Readonly<Vec3>, { position, rotation }: Readonly<Pose>): Vec3 {
  return unrotate(out, subtract(out, point, position), rotation);
}
