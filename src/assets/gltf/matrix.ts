import { normalizeQuat, quat, rotate } from '../../core/quat.ts';
import { cross, dot, readVec3, scale, toTriple, type Vec3, vec3 } from '../../core/vec3.ts';
import type { Description } from './description.ts';

/** Sixteen numbers, column by column, as glTF has them. */
export type Matrix = readonly number[];

export const IDENTITY: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export function localMatrix(node: Description['nodes'][number]): Matrix {
  const { matrix, translation = [0, 0, 0], rotation = [], scale: stretch = [1, 1, 1] } = node;
  if (matrix) return matrix;
  const turn = rotation.some((part) => part !== 0) ? normalizeQuat(quat(), quat(...rotation)) : quat();
  const axes = stretch.map((factor, axis) =>
    scale(vec3(), rotate(vec3(), readVec3(vec3(), IDENTITY, 4 * axis), turn), factor),
  );
  return [...axes.flatMap((axis) => [...toTriple(axis), 0]), ...translation, 1];
}

/** Applies `b`, then `a`. */
export function multiplyMatrix(a: Matrix, b: Matrix): Matrix {
  return IDENTITY.map((_, n) => {
    const [row, column] = [n & 3, n & 12];
    return a[row] * b[column] + a[row + 4] * b[column + 1] + a[row + 8] * b[column + 2] + a[row + 12] * b[column + 3];
  });
}

export function transformPoint(point: Vec3, m: Matrix): Vec3 {
  const { x, y, z } = point;
  point.x = m[0] * x + m[4] * y + m[8] * z + m[12];
  point.y = m[1] * x + m[5] * y + m[9] * z + m[13];
  point.z = m[2] * x + m[6] * y + m[10] * z + m[14];
  return point;
}

const [_x, _y, _z, _product] = [vec3(), vec3(), vec3(), vec3()];

/** Whether it turns a shape into its mirror image, which reverses the winding of triangles. */
export function mirrors(m: Matrix): boolean {
  return dot(readVec3(_x, m, 0), cross(_product, readVec3(_y, m, 4), readVec3(_z, m, 8))) < 0;
}

/** Keeps a normal square to its surface under uneven scale. Its length is not kept. */
export function transformNormal(normal: Vec3, m: Matrix): Vec3 {
  const { x, y, z } = scale(normal, normal, mirrors(m) ? -1 : 1);
  cross(_product, readVec3(_y, m, 4), readVec3(_z, m, 8));
  readVec3(_x, m, 0);
  cross(_z, _z, _x);
  cross(_x, _x, _y);
  normal.x = x * _product.x + y * _z.x + z * _x.x;
  normal.y = x * _product.y + y * _z.y + z * _x.y;
  normal.z = x * _product.z + y * _z.z + z * _x.z;
  return normal;
}
