import type { RigidBodySet } from '@dimforge/rapier3d-deterministic-compat';

/** A body's numbers: position (3), rotation (4), velocity (3) and spin (3). */
export const MOTION_SIZE = 13;

const [_place, _turn, _velocity, _spin] = [0, 1, 2, 3].map(() => new Float32Array(16));
let _handles = new Float64Array(64);
let _motions = new Float32Array(_handles.length * MOTION_SIZE);

/**
 * The poses and velocities of bodies, one after another. The list lasts until the next call.
 * A step leaves our objects out of the cache, and the processor fetches many at once only in loops that call nothing.
 * So this asks Rapier in a pass of its own, and asks the set, since a body's methods add an object to visit.
 */
export function readMotions({ raw }: RigidBodySet, bodies: readonly { handle: number }[]): Float32Array {
  const count = bodies.length;
  if (count > _handles.length) {
    _handles = new Float64Array(2 * count);
    _motions = new Float32Array(2 * count * MOTION_SIZE);
  }
  const [handles, motions] = [_handles, _motions];
  for (let index = 0; index < count; index++) handles[index] = bodies[index].handle;
  for (let index = 0, at = 0; index < count; index++, at += MOTION_SIZE) {
    const handle = handles[index];
    raw.rbTranslation(handle, _place);
    raw.rbRotation(handle, _turn);
    raw.rbLinvel(handle, _velocity);
    raw.rbAngvel(handle, _spin);
    for (let axis = 0; axis < 3; axis++) {
      motions[at + axis] = _place[axis];
      motions[at + 3 + axis] = _turn[axis];
      motions[at + 7 + axis] = _velocity[axis];
      motions[at + 10 + axis] = _spin[axis];
    }
    motions[at + 6] = _turn[3];
  }
  return motions;
}
