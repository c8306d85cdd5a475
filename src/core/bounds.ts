import { type Vec3, vec3 } from './vec3.ts';

/** An axis-aligned box. */
export interface Bounds {
  min: Vec3;
  max: Vec3;
}

export function emptyBounds(): Bounds {
  return { min: vec3(Infinity, Infinity, Infinity), max: vec3(-Infinity, -Infinity, -Infinity) };
}

export function growBounds({ min, max }: Bounds, point: Readonly<Vec3>): void {
  min.x = Math.min(min.x, point.x);
  min.y = Math.min(min.y, point.y);
  min.z = Math.min(min.z, point.z);
  max.x = Math.max(max.x, point.x);
  max.y = Math.max(max.y, point.y);
  max.z = Math.max(max.z, point.z);
}

export function isEmptyBounds({ min, max }: Bounds): boolean {
  return !(min.x <= max.x);
}

export function boundsOverlap(a: Bounds, b: Bounds): boolean {
  return (
    a.min.x <= b.max.x &&
    a.max.x >= b.min.x &&
    a.min.y <= b.max.y &&
    a.max.y >= b.min.y &&
    a.min.z <= b.max.z &&
    a.max.z >= b.min.z
  );
}
