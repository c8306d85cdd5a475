import { copyVec3, vec3 } from '../../core/vec3.ts';
import type { Move } from './move.ts';
import { notePush } from './push.ts';

/** A normal with this much of its length on one axis belongs to a face that is square to it. */
const SQUARE = 0.9999;

const _start = vec3();
const _startVelocity = vec3();
const _delta = vec3();
const _next = vec3();
const _down = vec3();

/**
 * Moves the player by one tick along Y, X and Z in turn, and stops each axis that meets a face. A slope has no axis
 * to stop, so on meeting one this puts everything back and leaves the move to the general slide.
 */
export function slideByAxis(move: Move): 'free' | 'blocked' | 'slope' {
  const { position, velocity } = move.player;
  const { tick } = move.space;
  copyVec3(_start, position);
  copyVec3(_startVelocity, velocity);
  let isBlocked = false;
  for (let axis = 0; axis < 3; axis++) {
    _delta.y = axis === 0 ? velocity.y * tick : 0;
    _delta.x = axis === 1 ? velocity.x * tick : 0;
    _delta.z = axis === 2 ? velocity.z * tick : 0;
    if (_delta.x + _delta.y + _delta.z === 0) continue;
    const { hit, normal, prop } = move.sweep(position, _delta);
    move.follow(position);
    if (!hit) continue;
    if (Math.abs(axis === 0 ? normal.y : axis === 1 ? normal.x : normal.z) < SQUARE) {
      copyVec3(position, _start);
      copyVec3(velocity, _startVelocity);
      return 'slope';
    }
    if (prop !== '') notePush(move);
    if (axis === 0) velocity.y = 0;
    else if (axis === 1) velocity.x = 0;
    else velocity.z = 0;
    isBlocked = true;
  }
  return isBlocked ? 'blocked' : 'free';
}

/** Stops each level axis that would take the player off their ledge, so that they can lean out and build on its side. */
export function keepToLedge(move: Move): void {
  const { position, velocity } = move.player;
  const { tick, settings } = move.space;
  _down.y = -settings.stepHeight;
  copyVec3(_next, position).x += velocity.x * tick;
  if (!hasFooting(move)) {
    velocity.x = 0;
    _next.x = position.x;
  }
  _next.z += velocity.z * tick;
  if (!hasFooting(move)) velocity.z = 0;
}

function hasFooting(move: Move): boolean {
  const { overlapped } = move;
  const { hit, depth } = move.sweep(_next, _down);
  // The player is not there yet, so a wall around that place is nothing to be freed from.
  move.overlapped = overlapped;
  return hit || depth > 0;
}
