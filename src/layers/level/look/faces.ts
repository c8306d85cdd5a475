import type { Triple } from '../../../core/vec3.ts';
import { Fill, type Space } from '../space.ts';

/** A side of a box, with its texture's axes: `u` to the right and `v` down, as seen from the front. */
export interface Facing {
  normal: Triple;
  u: Triple;
  v: Triple;
}

export const FACINGS: readonly Facing[] = [
  { normal: [1, 0, 0], u: [0, 0, -1], v: [0, -1, 0] },
  { normal: [-1, 0, 0], u: [0, 0, 1], v: [0, -1, 0] },
  { normal: [0, 1, 0], u: [1, 0, 0], v: [0, 0, 1] },
  { normal: [0, -1, 0], u: [1, 0, 0], v: [0, 0, -1] },
  { normal: [0, 0, 1], u: [1, 0, 0], v: [0, -1, 0] },
  { normal: [0, 0, -1], u: [-1, 0, 0], v: [0, -1, 0] },
];

/** Counter-clockwise from the top left, in `u` and `v`. */
export const CORNERS = [
  [0, 0],
  [0, 1],
  [1, 1],
  [1, 0],
] as const;

export interface Face {
  facing: Facing;
  /** The box that it is a side of. */
  box: number;
  /** Its top left corner, and its size along `u` and `v`. */
  origin: Triple;
  width: number;
  height: number;
  /** For each corner, how many of the three boxes around it shut it in. */
  shut: number[];
}

export const dot3 = (a: Triple, b: Triple) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export function pointOn({ origin, facing: { u, v }, width, height }: Face, across: number, down: number): Triple {
  const [right, below] = [across * width, down * height];
  return [
    origin[0] + u[0] * right + v[0] * below,
    origin[1] + u[1] * right + v[1] * below,
    origin[2] + u[2] * right + v[2] * below,
  ];
}

export function faceOf(facing: Facing, min: Triple, max: Triple, box = 0, shut = [0, 0, 0, 0]): Face {
  const { normal, u, v } = facing;
  const [x, y, z] = [0, 1, 2].map((axis) => (normal[axis] - u[axis] - v[axis] > 0 ? max : min)[axis]);
  const size: Triple = [max[0] - min[0], max[1] - min[1], max[2] - min[2]];
  return { facing, box, origin: [x, y, z], width: Math.abs(dot3(u, size)), height: Math.abs(dot3(v, size)), shut };
}

/** Every drawn side that can be seen from within. Without a roof, those seen from outside too. */
export function listFaces({ edges: [xs, ys, zs], strides, fills, isRoofed }: Space): Face[] {
  const [nx, ny, nz] = [xs.length - 1, ys.length - 1, zs.length - 1];
  const isDrawn = (x: number, y: number, z: number) =>
    x < 0 || y < 0 || z < 0 || x >= nx || y >= ny || z >= nz
      ? isRoofed || y < 0
      : fills[x + y * strides[1] + z * strides[2]] >= Fill.Wall;
  const faces: Face[] = [];
  fills.forEach((fill, box) => {
    if (fill < Fill.Wall) return;
    const [x, y, z] = [box % nx, Math.floor(box / strides[1]), Math.floor(box / nx) % nz];
    for (const facing of FACINGS) {
      const { normal, u, v } = facing;
      if (isDrawn(x + normal[0], y + normal[1], z + normal[2])) continue;
      const beside = (right: number, down: number) =>
        Number(
          isDrawn(
            x + normal[0] + u[0] * right + v[0] * down,
            y + normal[1] + u[1] * right + v[1] * down,
            z + normal[2] + u[2] * right + v[2] * down,
          ),
        );
      const shut = CORNERS.map(([across, down]) => {
        const sides = beside(across * 2 - 1, 0) + beside(0, down * 2 - 1);
        return sides === 2 ? 3 : sides + beside(across * 2 - 1, down * 2 - 1);
      });
      faces.push(faceOf(facing, [xs[x], ys[y], zs[z]], [xs[x + 1], ys[y + 1], zs[z + 1]], box, shut));
    }
  });
  return faces;
}
