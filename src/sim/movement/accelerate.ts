import type { Move } from './move.ts';

export type Medium = 'ground' | 'air' | 'water';

/** Takes speed away in proportion to itself, but on the ground no slower than at `stopSpeed`. */
export function applyFriction({ player: { velocity }, space: { settings, tick } }: Move, medium: Medium): void {
  const speed = Math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y + velocity.z * velocity.z);
  if (speed === 0) return;
  const loss =
    medium === 'water' ? speed * settings.waterFriction : Math.max(speed, settings.stopSpeed) * settings.friction;
  const kept = Math.max(0, 1 - (loss * tick) / speed);
  velocity.x *= kept;
  velocity.y *= kept;
  velocity.z *= kept;
}

/**
 * Adds speed along the wish until the velocity's part in that direction reaches it. In the air that goal is small
 * while the rate is not, so a wish at right angles to the motion keeps adding: air strafing, and surfing.
 */
export function accelerate({ player: { velocity }, wish, space: { settings, tick } }: Move, medium: Medium): void {
  const wishSpeed = Math.sqrt(wish.x * wish.x + wish.y * wish.y + wish.z * wish.z);
  if (wishSpeed === 0) return;
  const goal = medium === 'air' ? Math.min(wishSpeed, settings.airWishSpeed) : wishSpeed;
  const shortfall = goal - (velocity.x * wish.x + velocity.y * wish.y + velocity.z * wish.z) / wishSpeed;
  if (shortfall <= 0) return;
  const rate =
    medium === 'air' ? settings.airAccelerate : medium === 'water' ? settings.waterAccelerate : settings.accelerate;
  const share = Math.min(shortfall / wishSpeed, rate * tick);
  velocity.x += wish.x * share;
  velocity.y += wish.y * share;
  velocity.z += wish.z * share;
}

export function limitVelocity({ player: { velocity }, space: { settings } }: Move): void {
  const most = settings.maxVelocity;
  velocity.x = Math.min(Math.max(velocity.x, -most), most);
  velocity.y = Math.min(Math.max(velocity.y, -most), most);
  velocity.z = Math.min(Math.max(velocity.z, -most), most);
}
