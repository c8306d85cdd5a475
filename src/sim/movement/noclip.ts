import { Button } from '../command.ts';
import { isHeld, wishAlongView } from './input.ts';
import type { Move } from './move.ts';

/** In top speeds per second. A short run-up lets a tap move a short way. */
const ACCELERATION = 5;

/** Flies through everything, turning and stopping at once. */
export function fly(move: Move): void {
  const { player, wish } = move;
  const { position, velocity } = player;
  const { settings, tick } = move.space;
  move.topSpeed *= settings.noclipScale;
  wishAlongView(move);
  wish.y += ((isHeld(move, Button.jump) ? 1 : 0) - (isHeld(move, Button.crouch) ? 1 : 0)) * move.topSpeed;

  const wishSpeed = Math.sqrt(wish.x * wish.x + wish.y * wish.y + wish.z * wish.z);
  const speed = Math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y + velocity.z * velocity.z);
  const share =
    wishSpeed === 0 ? 0 : Math.min(wishSpeed, move.topSpeed, speed + move.topSpeed * ACCELERATION * tick) / wishSpeed;
  velocity.x = wish.x * share;
  velocity.y = wish.y * share;
  velocity.z = wish.z * share;
  position.x += velocity.x * tick;
  position.y += velocity.y * tick;
  position.z += velocity.z * tick;
  player.crouched = false;
  player.eyeHeight = settings.standEyeHeight;
}
