import { DEGREE, HALF_PI, wrapAngle } from './math.ts';
import { setVec3, type Vec3 } from './vec3.ts';

/** Metres in one Source unit, an inch. */
export const SOURCE_UNIT = 0.0254;

/** A Source point (X forward, Y left, Z up, inches) in our space (+Y up, metres). */
export function fromSourcePoint(out: Vec3, x: number, y: number, z: number): Vec3 {
  return setVec3(out, x * SOURCE_UNIT, z * SOURCE_UNIT, -y * SOURCE_UNIT);
}

export function toSourcePoint(point: Readonly<Vec3>): [number, number, number] {
  return [point.x / SOURCE_UNIT, -point.z / SOURCE_UNIT, point.y / SOURCE_UNIT];
}

/** Source's yaw 0 faces +X; ours faces −Z. */
export function fromSourceYaw(degrees: number): number {
  return wrapAngle(degrees * DEGREE - HALF_PI);
}

export function toSourceYaw(yaw: number): number {
  return wrapAngle(yaw + HALF_PI) / DEGREE;
}
