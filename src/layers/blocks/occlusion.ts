import { cos, sin, TWO_PI } from '../../core/math.ts';
import type { Triple } from '../../core/vec3.ts';
import type { Block } from './blocks.ts';
import { dot3, type Face } from './faces.ts';

/** How far a block shades its surroundings, in metres. */
export const OCCLUSION_REACH = 1.1;
/** The brightness of a point that is wholly shut in. */
const DARKEST = 0.42;
const STRENGTH = 0.8;
/** A ray that spends less than this inside a block only grazes it, in metres. */
const GRAZE = 0.002;

/** Two rings of eight, turned so that none runs along an axis. */
const HEMISPHERE = Array.from({ length: 16 }, (_, n): Triple => {
  const angle = ((n >> 1) + 0.5) * (TWO_PI / 8);
  const elevation = n & 1 ? 0.95 : 0.35;
  return [cos(angle) * cos(elevation), sin(angle) * cos(elevation), sin(elevation)];
});

export function raysFrom({ right, up, normal }: Face): Triple[] {
  return HEMISPHERE.map(([u, v, out]) => [
    right[0] * u + up[0] * v + normal[0] * out,
    right[1] * u + up[1] * v + normal[1] * out,
    right[2] * u + up[2] * v + normal[2] * out,
  ]);
}

/** How far a ray goes before it enters the block, or `limit` if that is less. */
function distanceTo({ min, max, slope }: Block, from: Triple, ray: Triple, limit: number): number {
  let enter = 0;
  let leave = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    const a = (min[axis] - from[axis]) / ray[axis];
    const b = (max[axis] - from[axis]) / ray[axis];
    enter = Math.max(enter, Math.min(a, b));
    leave = Math.min(leave, Math.max(a, b));
  }
  if (slope) {
    const approach = dot3(slope, ray);
    const crossing = (slope[3] - dot3(slope, from)) / approach;
    if (approach < 0) enter = Math.max(enter, crossing);
    else leave = Math.min(leave, crossing);
  }
  return leave - enter > GRAZE && enter < limit ? enter : limit;
}

/** Ambient occlusion: 1 in the open, and less the more of the `rays` that soon meet a block. */
export function openness(point: Triple, rays: readonly Triple[], blocks: readonly Block[]): number {
  if (blocks.length === 0) return 1;
  let shut = 0;
  for (const ray of rays) {
    let free = OCCLUSION_REACH;
    for (const block of blocks) free = distanceTo(block, point, ray, free);
    shut += 1 - free / OCCLUSION_REACH;
  }
  return Math.max(DARKEST, 1 - (STRENGTH * shut) / rays.length);
}
