import * as THREE from 'three';
import { clamp, wrapAngle } from '../../core/math.ts';
import type { Slime } from '../../sim/goo/goo-state.ts';
import { SLIME_SEAT } from '../../sim/goo/measures.ts';
import type { Member } from './clusters.ts';
import { type Easing, ease, type Track } from './tracks.ts';

/** The places in a slime's look. */
const [RADIUS, YAW, STRETCH, STRETCH_RATE, RISE, HURT] = [0, 1, 2, 3, 4, 5];

export const SLIME_EASING: Easing<Slime> = {
  start: ({ radius, yaw, velocity, hurt }, isNew) => [isNew ? radius * 0.6 : radius, yaw, 0, 0, velocity.y, hurt],
  advance({ item, look, goneFor }, seconds) {
    const { radius, yaw, velocity, grounded, hurt } = item;
    look[RADIUS] = ease(look[RADIUS], goneFor > 0 ? 0 : radius, 14, seconds);
    look[YAW] += ease(0, wrapAngle(yaw - look[YAW]), 12, seconds);
    // A spring, which a landing or a blow sets ringing. Large slimes ring slowly.
    const stiffness = 150 / Math.sqrt(Math.max(radius, 0.3));
    if (grounded) look[STRETCH_RATE] += clamp(look[RISE], -6, 0) * 1.1;
    if (hurt > look[HURT]) look[STRETCH_RATE] -= 2.5;
    const goal = grounded ? 0 : Math.min(Math.abs(velocity.y) * 0.055, 0.22);
    const step = Math.min(seconds, 1 / 30);
    look[STRETCH_RATE] += ((goal - look[STRETCH]) * stiffness - look[STRETCH_RATE] * 7) * step;
    look[STRETCH] = clamp(look[STRETCH] + look[STRETCH_RATE] * step, -0.38, 0.3);
    look[RISE] = velocity.y;
    look[HURT] = hurt;
  },
};

export function slimeMember(track: Track<Slime>, alpha: number, time: number): Member {
  const { id, color, chases, wounds } = track.item;
  const middle = new THREE.Vector3();
  const look = track.blend(middle, alpha);
  const radius = Math.max(look[RADIUS], 0.01);
  // It grows and shrinks from its seat.
  if (track.goneFor === 0) middle.y += (radius - track.item.radius) * SLIME_SEAT;
  const tall = 1 + look[STRETCH] + 0.025 * Math.sin(time * 2.6 + id);
  const wide = radius * (1.1 / Math.sqrt(tall) + 0.14);
  const box = new THREE.Box3(
    new THREE.Vector3(-wide, -radius * (SLIME_SEAT + 0.16), -wide),
    new THREE.Vector3(wide, radius * ((1 + SLIME_SEAT) * tall - SLIME_SEAT + 0.14), wide),
  ).translate(middle);
  const pose = [tall, Math.cos(look[YAW]), Math.sin(look[YAW]), (id * 1.618) % 7];
  const holes = wounds.flatMap(({ direction: { x, y, z }, size }) => [x * 1.03, y * 1.03, z * 1.03, size]);
  return { box, kind: 'slime', row: [...middle, radius, ...color, Number(chases), ...pose, ...holes.slice(0, 16)] };
}
