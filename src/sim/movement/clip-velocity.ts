import { copyVec3, cross, type Vec3, vec3 } from '../../core/vec3.ts';

/** Speed into a plane below this, in m/s, is rounding error. */
const NEGLIGIBLE = 1e-10;

const _crease = vec3();

function leavesAll(velocity: Readonly<Vec3>, normals: readonly Vec3[], count: number): boolean {
  for (let i = 0; i < count; i++) {
    const normal = normals[i];
    if (velocity.x * normal.x + velocity.y * normal.y + velocity.z * normal.z < -NEGLIGIBLE) return false;
  }
  return true;
}

/** The velocity nearest to `wanted` that enters none of the planes: along one, along the crease of two, or nothing. */
export function clipVelocity(out: Vec3, wanted: Readonly<Vec3>, normals: readonly Vec3[], count: number): void {
  if (leavesAll(copyVec3(out, wanted), normals, count)) return;
  for (let i = count - 1; i >= 0; i--) {
    const normal = normals[i];
    const into = wanted.x * normal.x + wanted.y * normal.y + wanted.z * normal.z;
    if (into >= 0) continue;
    out.x = wanted.x - normal.x * into;
    out.y = wanted.y - normal.y * into;
    out.z = wanted.z - normal.z * into;
    if (leavesAll(out, normals, count)) return;
  }
  for (let i = count - 1; i > 0; i--) {
    for (let j = 0; j < i; j++) {
      const { x, y, z } = cross(_crease, normals[i], normals[j]);
      const squared = x * x + y * y + z * z;
      if (squared === 0) continue;
      const along = (wanted.x * x + wanted.y * y + wanted.z * z) / squared;
      out.x = x * along;
      out.y = y * along;
      out.z = z * along;
      if (leavesAll(out, normals, count)) return;
    }
  }
  out.x = out.y = out.z = 0;
}
