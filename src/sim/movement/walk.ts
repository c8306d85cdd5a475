import { Button } from '../command.ts';
import { accelerate, applyFriction, limitVelocity } from './accelerate.ts';
import { steerArcade } from './arcade.ts';
import { keepToLedge } from './by-axis.ts';
import { findGround, slideWithSteps } from './ground.ts';
import { isHeld, wasPressed, wishLevel } from './input.ts';
import { addDrift, leaveGround, type Move } from './move.ts';
import { slide } from './slide.ts';

/** A crouched jump gets this share of the boost. */
const CROUCHED_BOOST = 0.2;

function jump(move: Move): void {
  const { player, heading } = move;
  const { velocity } = player;
  const { settings } = move.space;
  leaveGround(player);
  velocity.y = settings.jumpSpeed;

  const boost = player.crouched ? settings.jumpBoost * CROUCHED_BOOST : settings.jumpBoost;
  const room = move.topSpeed * (1 + boost) - Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
  const added = Math.max(0, Math.min(Math.abs(move.forwardInput) * move.topSpeed * boost, room));
  const along = move.forwardInput < 0 ? -added : added;
  velocity.x += heading.x * along;
  velocity.z += heading.z * along;
}

function walkOnGround(move: Move): void {
  const { velocity } = move.player;
  velocity.y = 0;
  if (move.space.settings.arcade > 0) {
    steerArcade(move);
  } else {
    applyFriction(move, 'ground');
    accelerate(move, 'ground');
  }
  limitVelocity(move);
  if (move.space.settings.byAxis > 0 && isHeld(move, Button.crouch)) keepToLedge(move);
  addDrift(move.player, 1);
  slideWithSteps(move);
  addDrift(move.player, -1);
  velocity.y = 0;
}

/** One tick on foot or in the air. Half of gravity before the move and half after makes a jump an exact parabola. */
export function walk(move: Move): void {
  const { player } = move;
  const { settings, tick } = move.space;
  const halfFall = (settings.gravity * player.gravityScale * tick) / 2;
  if (player.grounded && (player.crouched || isHeld(move, Button.crouch))) move.topSpeed *= settings.crouchScale;
  wishLevel(move);
  if (player.grounded && (settings.autoJump > 0 ? isHeld(move, Button.jump) : wasPressed(move, Button.jump)))
    jump(move);

  if (player.grounded) {
    walkOnGround(move);
  } else {
    player.velocity.y -= halfFall;
    if (settings.arcade > 0) steerArcade(move);
    else accelerate(move, 'air');
    limitVelocity(move);
    addDrift(player, 1);
    slide(move);
    addDrift(player, -1);
  }
  findGround(move);
  if (player.grounded) return;
  player.velocity.y -= halfFall;
  limitVelocity(move);
}
