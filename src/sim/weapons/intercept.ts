import { addScaled, dot, normalize, subtract, type Vec3, vec3 } from '../../core/vec3.ts';

export interface InterceptQuery {
  from: Readonly<Vec3>;
  target: Readonly<Vec3>;
  /** The target's, in m/s. */
  velocity?: Readonly<Vec3>;
  /** The shot's, in m/s, and how fast it falls, in m/s². */
  speed: number;
  gravity?: number;
  /** Where there are two ways, takes the slow one: a lob. */
  high?: boolean;
}

export interface Intercept {
  /** Of unit length. */
  direction: Vec3;
  /** Seconds of flight, and where the two meet. */
  time: number;
  point: Vec3;
}

/** Rising. A polynomial is monotonic between the roots of its slope, so each stretch holds one at most. */
function positiveRoots(written: readonly number[]): number[] {
  const terms = written.slice(0, written.findLastIndex((term) => term !== 0) + 1);
  if (terms.length < 2) return [];
  const at = (t: number) => terms.reduceRight((sum, term) => sum * t + term, 0);
  const bound = Math.min(1e9, 1 + Math.max(...terms.map(Math.abs)) / Math.abs(terms[terms.length - 1]));
  const turns = positiveRoots(terms.slice(1).map((term, power) => term * (power + 1)));
  const ends = [0, ...turns.filter((t) => t < bound), bound];
  const roots: number[] = [];
  for (let n = 1; n < ends.length; n++) {
    let [low, high] = [ends[n - 1], ends[n]];
    const sign = Math.sign(at(low));
    if (sign === 0 || at(high) * sign > 0) continue;
    for (let step = 0; step < 100 && high - low > 1e-13 * high; step++) {
      const middle = (low + high) / 2;
      if (at(middle) * sign > 0) low = middle;
      else high = middle;
    }
    roots.push(high);
  }
  return roots;
}

/** Where to aim so that a shot meets a target of constant velocity. Undefined if no aim would. Drag is not counted. */
export function solveIntercept(query: InterceptQuery): Intercept | undefined {
  const { from, target, velocity = vec3(), speed, gravity = 0, high = false } = query;
  const offset = subtract(vec3(), target, from);
  // Seen from the falling shot, the target rises: |offset + velocity·t + up·g·t²/2| = speed·t, squared.
  const terms = [
    dot(offset, offset),
    2 * dot(offset, velocity),
    dot(velocity, velocity) + gravity * offset.y - speed * speed,
    gravity * velocity.y,
    (gravity * gravity) / 4,
  ];
  if (!(speed > 0) || !terms.every(Number.isFinite)) return undefined;
  if (terms[0] === 0) return { direction: vec3(0, 0, -1), time: 0, point: addScaled(vec3(), target, velocity, 0) };
  const time = positiveRoots(terms).at(high ? -1 : 0);
  if (time === undefined) return undefined;
  const direction = addScaled(vec3(), offset, velocity, time);
  direction.y += (gravity * time * time) / 2;
  return { direction: normalize(direction, direction), time, point: addScaled(vec3(), target, velocity, time) };
}
