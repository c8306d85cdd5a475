import { type Matrix, transformPoint } from '../../assets/gltf/matrix.ts';
import type { Gathered } from '../../assets/gltf/merge-mesh.ts';
import { type Bounds, emptyBounds, growBounds } from '../../core/bounds.ts';
import { atan2 } from '../../core/math.ts';
import { normalize, readVec3, type Vec3, vec3 } from '../../core/vec3.ts';

export const originOf = (matrix: Matrix): Vec3 => readVec3(vec3(), matrix, 12);

/** A node's −Z, which is Blender's +Y. Lights shine along it. */
export const forwardOf = (matrix: Matrix): Vec3 => normalize(vec3(), vec3(-matrix[8], -matrix[9], -matrix[10]));

export function yawOf(matrix: Matrix): number {
  const { x, z } = forwardOf(matrix);
  return atan2(-x, -z) || 0;
}

export function boundsOf(meshes: readonly Pick<Gathered, 'positions'>[]): Bounds {
  const bounds = emptyBounds();
  const point = vec3();
  for (const { positions } of meshes)
    for (let at = 0; at < positions.length; at += 3) growBounds(bounds, readVec3(point, positions, at));
  return bounds;
}

/** An empty is a cube from −1 to 1, as Blender draws it. */
export function boundsOfEmpty(matrix: Matrix): Bounds {
  const bounds = emptyBounds();
  for (let n = 0; n < 8; n++)
    growBounds(bounds, transformPoint(vec3(n & 1 ? 1 : -1, n & 2 ? 1 : -1, n & 4 ? 1 : -1), matrix));
  return bounds;
}
