import type { Quat } from '../core/quat.ts';
import type { Vec3 } from '../core/vec3.ts';

/** Three rows of four: a row of the rotation, then the offset. */
export type Affine = Float64Array;

export const AFFINE_SIZE = 12;

export function createAffine(): Affine {
  return Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0);
}

export function composeAffine(out: Affine, position: Readonly<Vec3>, { x, y, z, w }: Readonly<Quat>): Affine {
  out[0] = 1 - 2 * (y * y + z * z);
  out[1] = 2 * (x * y - w * z);
  out[2] = 2 * (x * z + w * y);
  out[3] = position.x;
  out[4] = 2 * (x * y + w * z);
  out[5] = 1 - 2 * (x * x + z * z);
  out[6] = 2 * (y * z - w * x);
  out[7] = position.y;
  out[8] = 2 * (x * z - w * y);
  out[9] = 2 * (y * z + w * x);
  out[10] = 1 - 2 * (x * x + y * y);
  out[11] = position.z;
  return out;
}

const _product = createAffine();

/** Applies `b`, then `a`. */
export function multiplyAffine(out: Affine, a: Affine, b: Affine): Affine {
  for (let row = 0; row < AFFINE_SIZE; row += 4) {
    for (let column = 0; column < 4; column++)
      _product[row + column] = a[row] * b[column] + a[row + 1] * b[4 + column] + a[row + 2] * b[8 + column];
    _product[row + 3] += a[row + 3];
  }
  out.set(_product);
  return out;
}

/** For one that only turns and shifts. */
export function invertAffine(m: Affine): Affine {
  const out = createAffine();
  for (let row = 0; row < 3; row++) {
    for (let column = 0; column < 3; column++) out[row * 4 + column] = m[column * 4 + row];
    out[row * 4 + 3] = -(m[row] * m[3] + m[4 + row] * m[7] + m[8 + row] * m[11]);
  }
  return out;
}

export function transformPoint(out: Vec3, m: Affine, { x, y, z }: Readonly<Vec3>): Vec3 {
  out.x = m[0] * x + m[1] * y + m[2] * z + m[3];
  out.y = m[4] * x + m[5] * y + m[6] * z + m[7];
  out.z = m[8] * x + m[9] * y + m[10] * z + m[11];
  return out;
}

/** Points, three numbers each, in a new array. */
export function transformPoints(m: Affine, points: ArrayLike<number>): Float64Array {
  const out = new Float64Array(points.length);
  for (let at = 0; at < points.length; at += 3) {
    for (let row = 0; row < 3; row++) {
      out[at + row] =
        m[row * 4] * points[at] + m[row * 4 + 1] * points[at + 1] + m[row * 4 + 2] * points[at + 2] + m[row * 4 + 3];
    }
  }
  return out;
}
