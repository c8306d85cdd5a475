import { clamp } from '../core/math.ts';
import { addScaled, dot, subtract, type Vec3, vec3 } from '../core/vec3.ts';

/** All points within `radius` of the line from `a` to `b`. */
export interface Capsule {
  a: Vec3;
  b: Vec3;
  radius: number;
}

const _axis = vec3();
const _from = vec3();
const _across = vec3();
const _drift = vec3();

/** The point of the capsule's own line that is nearest to `point`. */
export function nearestOnAxis(out: Vec3, { a, b }: Readonly<Capsule>, point: Readonly<Vec3>): Vec3 {
  subtract(_axis, b, a);
  const share = dot(subtract(_from, point, a), _axis) / (dot(_axis, _axis) || 1);
  return addScaled(out, a, _axis, clamp(share, 0, 1));
}

/** When a point at `offset`, moving by `drift`, first comes within `radius` of the origin from outside. */
function entry(offset: Readonly<Vec3>, drift: Readonly<Vec3>, radius: number): number {
  const closing = -dot(offset, drift);
  const outside = dot(offset, offset) - radius * radius;
  const radicand = closing * closing - dot(drift, drift) * outside;
  return outside < 0 || closing <= 0 || radicand < 0 ? Infinity : outside / (closing + Math.sqrt(radicand));
}

/**
 * How far a ray goes along its unit `direction` before it meets the capsule: 0 from inside, and Infinity for a miss.
 * With `thickness`, it is a ball of that radius that travels.
 */
export function rayCapsule(
  from: Readonly<Vec3>,
  direction: Readonly<Vec3>,
  capsule: Readonly<Capsule>,
  thickness = 0,
): number {
  const { a, b } = capsule;
  const radius = capsule.radius + thickness;
  subtract(_across, from, nearestOnAxis(_across, capsule, from));
  if (dot(_across, _across) <= radius * radius) return 0;

  const toB = entry(subtract(_from, from, b), direction, radius);
  const toEnds = Math.min(toB, entry(subtract(_from, from, a), direction, radius));
  const squared = dot(subtract(_axis, b, a), _axis);
  if (squared === 0) return toEnds;
  const start = dot(_from, _axis) / squared;
  const climb = dot(direction, _axis) / squared;
  const toSide = entry(addScaled(_across, _from, _axis, -start), addScaled(_drift, direction, _axis, -climb), radius);
  const along = start + climb * toSide;
  return along >= 0 && along <= 1 ? Math.min(toSide, toEnds) : toEnds;
}
