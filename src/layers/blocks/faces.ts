import type { Triple } from '../../core/vec3.ts';
import type { Block } from './blocks.ts';

/** A rectangle in a face's own coordinates, in metres. */
export interface Rect {
  u0: number;
  u1: number;
  v0: number;
  v1: number;
}

/** A flat side of a block. Seen from the front, `right` and `up` are what they say, and measure from the origin. */
export interface Face extends Rect {
  normal: Triple;
  right: Triple;
  up: Triple;
  /** The plane's distance from the origin. */
  depth: number;
}

export function dot3(a: readonly number[], b: readonly number[]): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** The least that `direction · p` can be for a point of the block's box. */
export function lowestAlong({ min, max }: Block, direction: Triple): number {
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) sum += Math.min(direction[axis] * min[axis], direction[axis] * max[axis]);
  return sum;
}

export function highestAlong({ min, max }: Block, direction: Triple): number {
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) sum += Math.max(direction[axis] * min[axis], direction[axis] * max[axis]);
  return sum;
}

/** The rectangle that the block's box covers, seen against a face. */
export function outlineOn(block: Block, { right, up }: Pick<Face, 'right' | 'up'>): Rect {
  return {
    u0: lowestAlong(block, right),
    u1: highestAlong(block, right),
    v0: lowestAlong(block, up),
    v1: highestAlong(block, up),
  };
}

export function pointOn({ normal, right, up, depth }: Face, u: number, v: number): Triple {
  return [
    right[0] * u + up[0] * v + normal[0] * depth,
    right[1] * u + up[1] * v + normal[1] * depth,
    right[2] * u + up[2] * v + normal[2] * depth,
  ];
}

function faceOf(block: Block, normal: Triple, depth: number): Face {
  const [x, y, z] = normal;
  const level = Math.sqrt(x * x + z * z);
  const right: Triple = level === 0 ? [1, 0, 0] : [z / level, 0, -x / level];
  const up: Triple = [y * right[2], z * right[0] - x * right[2], -y * right[0]];
  const { u0, u1, v0, v1 } = outlineOn(block, { right, up });
  return { u0, u1, v0, v1, normal, right, up, depth };
}

const SIDES: readonly Triple[] = [
  [0, 1, 0],
  [0, -1, 0],
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
];

/** The two triangular sides of a ramp come as whole rectangles, still to be cut by its slope. */
export function facesOf(block: Block): Face[] {
  const { slope } = block;
  const sides = SIDES.filter((normal) => !slope || dot3(normal, slope) <= 0);
  const faces = sides.map((normal) => faceOf(block, normal, highestAlong(block, normal)));
  return slope ? [...faces, faceOf(block, [slope[0], slope[1], slope[2]], slope[3])] : faces;
}
