import * as THREE from 'three';
import type { Drip } from '../../sim/goo/goo-state.ts';
import { PUDDLE_DEPTH, spreadOf } from '../../sim/goo/measures.ts';
import type { Member } from './clusters.ts';
import { type Easing, ease, type Track } from './tracks.ts';

/** Room around a drip for the neck that joins it to another, in metres. */
const SEAM = 0.07;

/** Its thickness, the radius of its flat part, and half the length of its streak. */
function restingLook(drip: Readonly<Drip>): number[] {
  const { radius, phase, velocity } = drip;
  if (phase === 'drop')
    return [radius * 0.9, 0, Math.min(Math.hypot(velocity.x, velocity.y, velocity.z) * 0.012, radius)];
  const thickness = Math.min(radius, PUDDLE_DEPTH * 0.7);
  return [thickness, spreadOf(drip) - thickness, 0];
}

export const DRIP_EASING: Easing<Drip> = {
  start: (drip, isNew) => restingLook(drip).map((value) => (isNew ? value * 0.3 : value)),
  advance({ item, look, goneFor }, seconds) {
    const goals = goneFor > 0 ? [0, 0, 0] : restingLook(item);
    for (const n of look.keys()) look[n] = ease(look[n], goals[n], n === 1 ? 7 : 16, seconds);
  },
};

export function dripMember(track: Track<Drip>, alpha: number): Member {
  const { id, liquid, color, phase, normal, velocity } = track.item;
  const middle = new THREE.Vector3();
  const [thickness, spread, streak] = track.blend(middle, alpha);
  const axis = new THREE.Vector3().copy(phase === 'drop' ? velocity : normal);
  if (axis.lengthSq() < 1e-6) axis.set(0, 1, 0);
  axis.normalize();
  // The shader's shore wanders by a seventh of the spread, and is blunter than it is thick.
  const across = spread * 1.15 + thickness * (spread > 0 ? 0.7 : 0);
  const reachAlong = (part: number) =>
    across * Math.sqrt(Math.max(1 - part * part, 0)) + streak * Math.abs(part) + thickness + SEAM;
  const reach = new THREE.Vector3(...axis.toArray().map(reachAlong));
  return {
    box: new THREE.Box3(reach.clone().negate(), reach).translate(middle),
    kind: liquid,
    row: [...middle, thickness, ...axis, spread, ...color, Number(liquid === 'lava'), streak, id % 17],
  };
}
