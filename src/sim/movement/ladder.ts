import { Contents } from '../../collision/contents.ts';
import { SOURCE_UNIT } from '../../core/units.ts';
import { copyVec3, normalize, vec3 } from '../../core/vec3.ts';
import { Button } from '../command.ts';
import { findGround } from './ground.ts';
import { hasInput, wasPressed, wishAlongView, wishLevel } from './input.ts';
import { leaveGround, type Move } from './move.ts';
import { slide } from './slide.ts';

const REACH = 2 * SOURCE_UNIT;
const JUMP_OFF_SPEED = 270 * SOURCE_UNIT;

const _reach = vec3();
const _up = vec3();

/** Whether the player is holding a ladder, or walking into one. Sets `surfaceNormal` to its normal. */
export function findLadder(move: Move): boolean {
  const { player } = move;
  const holding = player.mode === 'ladder';
  if (!holding) {
    if (!hasInput(move)) return false;
    wishLevel(move);
  }
  const toward = normalize(_reach, holding ? player.surfaceNormal : move.wish);
  const distance = holding ? -REACH : REACH;
  toward.x *= distance;
  toward.y *= distance;
  toward.z *= distance;
  const { hit, normal } = move.sweepLayers(player.position, toward, Contents.Ladder);
  if (!hit || Math.abs(normal.y) > 0.95) return false;
  copyVec3(player.surfaceNormal, normal);
  return true;
}

/** The part of the wish that points into the ladder becomes climbing, so looking up while walking forward is fastest. */
export function climb(move: Move): void {
  const { player, wish } = move;
  const { velocity, surfaceNormal: normal, grounded } = player;
  const { ladderSpeed } = move.space.settings;
  leaveGround(player);

  if (wasPressed(move, Button.jump)) {
    player.mode = 'walk';
    velocity.x = normal.x * JUMP_OFF_SPEED;
    velocity.y = normal.y * JUMP_OFF_SPEED;
    velocity.z = normal.z * JUMP_OFF_SPEED;
  } else {
    move.topSpeed = ladderSpeed;
    wishAlongView(move);
    const away = wish.x * normal.x + wish.y * normal.y + wish.z * normal.z;
    _up.x = -normal.x * normal.y;
    _up.y = 1 - normal.y * normal.y;
    _up.z = -normal.z * normal.y;
    normalize(_up, _up);
    // At the foot of a ladder, backing away walks off it.
    const outward = (grounded && away > 0 ? ladderSpeed : 0) - away;
    velocity.x = wish.x + normal.x * outward - _up.x * away;
    velocity.y = wish.y + normal.y * outward - _up.y * away;
    velocity.z = wish.z + normal.z * outward - _up.z * away;
  }
  slide(move);
  findGround(move);
}
