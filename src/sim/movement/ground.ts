import { SOURCE_UNIT } from '../../core/units.ts';
import { copyVec3, vec3 } from '../../core/vec3.ts';
import { leaveGround, type Move, SKIN } from './move.ts';
import { slide } from './slide.ts';

/** A falling player lands when ground is this near, in metres. */
const LANDING_REACH = 2 * SOURCE_UNIT;
/** Sliding up a slope faster than this, in m/s, is not standing on it. */
const MAX_LANDING_RISE = 140 * SOURCE_UNIT;

const _vertical = vec3();
const _start = vec3();
const _startVelocity = vec3();
const _flat = vec3();
const _flatVelocity = vec3();

/** Puts the player on the ground below them, if any. On foot that reaches a whole step, so stairs are not falls. */
export function findGround(move: Move): void {
  const { player } = move;
  const { position, velocity, grounded: walking } = player;
  leaveGround(player);
  if (!walking && velocity.y > MAX_LANDING_RISE) return;

  _vertical.y = walking ? -Math.max(move.space.settings.stepHeight + 2 * SKIN, LANDING_REACH) : -LANDING_REACH;
  const { normal, prop } = move.sweep(position, _vertical);
  if (!move.metGround()) return;
  const leaving = velocity.x * normal.x + velocity.y * normal.y + velocity.z * normal.z > 1e-6;
  if (!walking && velocity.y > 0 && leaving) return;

  move.follow(position);
  player.grounded = true;
  player.groundProp = prop;
  if (player.mode !== 'ladder') copyVec3(player.surfaceNormal, normal);
  velocity.y = 0;
}

/** Slides along the ground. If anything is in the way, also tries up, across and down, and keeps what went further. */
export function slideWithSteps(move: Move): void {
  const { position, velocity } = move.player;
  copyVec3(_start, position);
  copyVec3(_startVelocity, velocity);
  if (!slide(move)) return;
  copyVec3(_flat, position);
  copyVec3(_flatVelocity, velocity);
  const pushed = move.push.prop;
  move.push.prop = '';

  copyVec3(position, _start);
  copyVec3(velocity, _startVelocity);
  _vertical.y = move.space.settings.stepHeight;
  move.sweep(position, _vertical);
  move.follow(position);
  slide(move);

  const flatX = _flat.x - _start.x;
  const flatZ = _flat.z - _start.z;
  const steppedX = position.x - _start.x;
  const steppedZ = position.z - _start.z;
  const further = steppedX * steppedX + steppedZ * steppedZ > flatX * flatX + flatZ * flatZ + 1e-10;
  if (further) {
    _vertical.y = _start.y - position.y;
    const { hit } = move.sweep(position, _vertical);
    move.follow(position);
    if (!hit || move.metGround()) return;
  }
  copyVec3(position, _flat);
  copyVec3(velocity, _flatVelocity);
  move.push.prop = pushed;
}
