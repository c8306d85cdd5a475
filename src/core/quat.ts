import { atan2, cos, sin } from './math.ts';
import { cross, dot, scale, type Vec3, vec3 } from './vec3.ts';

/** A rotation, as a unit quaternion. */
export interface Quat {
  x: number;
  y: number;
  z: number;
  w: number;
}

export const UP: Readonly<Vec3> = vec3(0, 1, 0);
const RIGHT: Readonly<Vec3> = vec3(1, 0, 0);
const BACK: Readonly<Vec3> = vec3(0, 0, 1);

// Not a literal, for the reason given at `vec3`.
function Quaternion(this: Quat, x: number, y: number, z: number, w: number): void {
  this.x = x;
  this.y = y;
  this.z = z;
  this.w = w;
}
Quaternion.prototype = Object.prototype;

export function quat(x = 0, y = 0, z = 0, w = 1): Quat {
  return new (Quaternion as unknown as new (x: number, y: number, z: number, w: number) => Quat)(x, y, z, w);
}

export function copyQuat(out: Quat, q: Readonly<Quat>): Quat {
  out.x = q.x;
  out.y = q.y;
  out.z = q.z;
  out.w = q.w;
  return out;
}

export function invertQuat(out: Quat, q: Readonly<Quat>): Quat {
  out.x = -q.x;
  out.y = -q.y;
  out.z = -q.z;
  out.w = q.w;
  return out;
}

export function normalizeQuat(out: Quat, q: Readonly<Quat>): Quat {
  const size = Math.sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
  out.x = q.x / size;
  out.y = q.y / size;
  out.z = q.z / size;
  out.w = q.w / size;
  return out;
}

/** Rotates by `b`, then by `a`. */
export function multiplyQuat(out: Quat, a: Readonly<Quat>, b: Readonly<Quat>): Quat {
  const x = a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y;
  const y = a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z;
  const z = a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x;
  out.w = a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z;
  out.x = x;
  out.y = y;
  out.z = z;
  return out;
}

export function quatFromAxisAngle(out: Quat, axis: Readonly<Vec3>, angle: number): Quat {
  const sine = sin(angle / 2);
  out.x = axis.x * sine;
  out.y = axis.y * sine;
  out.z = axis.z * sine;
  out.w = cos(angle / 2);
  return out;
}

const _part = quat();

/** Rolls about Z, pitches about X, then yaws about Y: the order of a first-person camera. */
export function quatFromAngles(out: Quat, yaw: number, pitch = 0, roll = 0): Quat {
  quatFromAxisAngle(out, UP, yaw);
  multiplyQuat(out, out, quatFromAxisAngle(_part, RIGHT, pitch));
  return multiplyQuat(out, out, quatFromAxisAngle(_part, BACK, roll));
}

/** The axis times the angle, the short way round. */
export function rotationVector(out: Vec3, q: Readonly<Quat>): Vec3 {
  const sine = Math.sqrt(q.x * q.x + q.y * q.y + q.z * q.z);
  const factor = sine === 0 ? 0 : (2 * atan2(sine, Math.abs(q.w))) / sine;
  out.x = q.x;
  out.y = q.y;
  out.z = q.z;
  return scale(out, out, q.w < 0 ? -factor : factor);
}

export function rotate(out: Vec3, v: Readonly<Vec3>, q: Readonly<Quat>): Vec3 {
  const x = 2 * (q.y * v.z - q.z * v.y);
  const y = 2 * (q.z * v.x - q.x * v.z);
  const z = 2 * (q.x * v.y - q.y * v.x);
  out.x = v.x + q.w * x + q.y * z - q.z * y;
  out.y = v.y + q.w * y + q.z * x - q.x * z;
  out.z = v.z + q.w * z + q.x * y - q.y * x;
  return out;
}

const _inverse = quat();

export function unrotate(out: Vec3, v: Readonly<Vec3>, q: Readonly<Quat>): Vec3 {
  return rotate(out, v, invertQuat(_inverse, q));
}

/** The shortest rotation that takes one unit vector to another. */
export function quatBetween(out: Quat, from: Readonly<Vec3>, to: Readonly<Vec3>): Quat {
  const w = 1 + dot(from, to);
  // Opposite vectors: half a turn about any axis across them.
  const axis = cross(vec3(), from, w < 1e-9 ? (Math.abs(from.y) < 0.9 ? UP : RIGHT) : to);
  return normalizeQuat(out, quat(axis.x, axis.y, axis.z, w < 1e-9 ? 0 : w));
}

/** The yaw, pitch and roll that `quatFromAngles` takes. Looking straight up or down, roll is 0. */
export function anglesOfQuat({ x, y, z, w }: Readonly<Quat>): [yaw: number, pitch: number, roll: number] {
  const [rollSine, rollCosine] = [2 * (x * y + w * z), 1 - 2 * (x * x + z * z)];
  const level = Math.sqrt(rollSine * rollSine + rollCosine * rollCosine);
  const pitch = atan2(2 * (w * x - y * z), level);
  if (level < 1e-4) return [atan2(2 * (w * y - x * z), 1 - 2 * (y * y + z * z)), pitch, 0];
  return [atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y)), pitch, atan2(rollSine, rollCosine)];
}
