import { Contents } from '../../collision/contents.ts';
import { SOURCE_UNIT } from '../../core/units.ts';
import { copyVec3, normalize, vec3 } from '../../core/vec3.ts';
import { Button } from '../command.ts';
import { accelerate, applyFriction, limitVelocity } from './accelerate.ts';
import { findGround, slideWithSteps } from './ground.ts';
import { hasInput, isHeld, wishAlongView, wishLevel } from './input.ts';
import { addDrift, leaveGround, type Move } from './move.ts';
import { slide } from './slide.ts';

const SINK_SPEED = 60 * SOURCE_UNIT;
const PADDLE_SPEED = 100 * SOURCE_UNIT;
const HOP_SPEED = 256 * SOURCE_UNIT;
const HOP_FORWARD_SPEED = 100 * SOURCE_UNIT;
const HOP_SECONDS = 2;
/** How near a ledge must be, and how far above the feet at most, to be hopped onto. */
const LEDGE_REACH = 8 * SOURCE_UNIT;
const LEDGE_HEIGHT = 72 * SOURCE_UNIT;
/** Among blocks a bank is often a whole metre above the water. */
const BLOCK_LEDGE_HEIGHT = 2.1;

const _point = vec3();
const _ahead = vec3();
const _wall = vec3();
const _vertical = vec3();

export function measureWater({ player, space: { layers, settings } }: Move): void {
  const { position } = player;
  copyVec3(_point, position).y += SOURCE_UNIT;
  player.waterLevel = 0;
  if (!(layers.contentsAt(_point, Contents.Water) & Contents.Water)) return;
  player.waterLevel = 1;
  _point.y = position.y + (player.crouched ? settings.crouchHeight : settings.standHeight) / 2;
  if (!(layers.contentsAt(_point, Contents.Water) & Contents.Water)) return;
  _point.y = position.y + player.eyeHeight;
  player.waterLevel = layers.contentsAt(_point, Contents.Water) & Contents.Water ? 3 : 2;
}

/** Starts a hop if a swimmer at the surface is pressing against a wall with somewhere to stand on top. */
export function tryWaterHop(move: Move): void {
  const { player } = move;
  if (player.waterLevel !== 2 || !hasInput(move)) return;
  wishLevel(move);
  normalize(_ahead, move.wish);
  _ahead.x *= LEDGE_REACH;
  _ahead.z *= LEDGE_REACH;
  if (!move.sweep(player.position, _ahead).hit || move.metGround()) return;
  copyVec3(_wall, move.trace.normal).y = 0;
  move.follow(copyVec3(_point, player.position));

  _vertical.y = move.space.settings.byAxis > 0 ? BLOCK_LEDGE_HEIGHT : LEDGE_HEIGHT;
  move.sweep(_point, _vertical);
  move.follow(_point);
  if (move.sweep(_point, _ahead).hit) return;
  move.follow(_point);
  _vertical.y = -_vertical.y;
  move.sweep(_point, _vertical);
  if (!move.metGround()) return;
  move.follow(_point);
  const rise = _point.y - player.position.y;
  const { stepHeight, gravity } = move.space.settings;
  if (player.grounded && rise <= stepHeight) return;

  leaveGround(player);
  normalize(player.surfaceNormal, _wall);
  player.waterHop = HOP_SECONDS;
  // Never less than clears the ledge, whatever the gravity.
  player.velocity.y = Math.max(HOP_SPEED, Math.sqrt(Math.max(0, 2 * gravity * (rise + LEDGE_REACH / 2))));
}

/** Carries the player up the wall and onto the ledge, whatever the keys say. */
export function hopOutOfWater(move: Move): void {
  const { player } = move;
  const { velocity, surfaceNormal } = player;
  const { settings, tick } = move.space;
  velocity.x = -surfaceNormal.x * HOP_FORWARD_SPEED;
  velocity.z = -surfaceNormal.z * HOP_FORWARD_SPEED;
  velocity.y -= (settings.gravity * tick) / 2;
  slide(move);
  velocity.y -= (settings.gravity * tick) / 2;
  findGround(move);
  player.waterHop = player.grounded || velocity.y <= 0 ? 0 : Math.max(0, player.waterHop - tick);
}

export function swim(move: Move): void {
  const { player, wish } = move;
  const { velocity } = player;
  move.topSpeed *= move.space.settings.swimScale;
  wishAlongView(move);
  applyFriction(move, 'water');
  const paddling = isHeld(move, Button.jump);
  if (!paddling && !hasInput(move)) wish.y = -SINK_SPEED;
  accelerate(move, 'water');
  if (paddling) velocity.y = Math.max(velocity.y, PADDLE_SPEED);
  limitVelocity(move);

  // Never "on foot", which would pull a swimmer down each sunken step.
  leaveGround(player);
  addDrift(player, 1);
  slideWithSteps(move);
  addDrift(player, -1);
  findGround(move);
}
