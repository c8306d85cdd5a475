import { cos, powerOfTwo, sin } from '../../../core/math.ts';
import type { Quat } from '../../../core/quat.ts';
import { setVec3, type Vec3 } from '../../../core/vec3.ts';
import type { ModelBytes } from './mdl-bytes.ts';

/** The part that makes a quaternion's length 1. */
function remainder(a: number, b: number, c: number, isNegative: number): number {
  return Math.sqrt(Math.max(0, 1 - a * a - b * b - c * c)) * (isNegative ? -1 : 1);
}

export function readQuat48(out: Quat, data: ModelBytes, at: number): void {
  const last = data.u16(at + 4);
  out.x = (data.u16(at) - 32768) / 32768;
  out.y = (data.u16(at + 2) - 32768) / 32768;
  out.z = ((last & 0x7fff) - 16384) / 16384;
  out.w = remainder(out.x, out.y, out.z, last & 0x8000);
}

const PARTS = ['x', 'y', 'z', 'w'] as const;

/** The three smallest parts, and two bits that say which they are. */
export function readQuat48Smallest(out: Quat, data: ModelBytes, at: number): void {
  const first = (data.u16(at) >> 15) * 2 + (data.u16(at + 2) >> 15);
  const [a, b, c] = [0, 2, 4].map((offset) => ((data.u16(at + offset) & 0x7fff) - 16384) / 23168);
  out[PARTS[first]] = a;
  out[PARTS[(first + 1) % 4]] = b;
  out[PARTS[(first + 2) % 4]] = c;
  out[PARTS[(first + 3) % 4]] = remainder(a, b, c, data.u16(at + 4) & 0x8000);
}

export function readQuat64(out: Quat, data: ModelBytes, at: number): void {
  const low = data.i32(at);
  const high = data.i32(at + 4);
  out.x = ((low & 0x1fffff) - 1048576) / 1048576.5;
  out.y = (((low >>> 21) | ((high & 0x3ff) << 11)) - 1048576) / 1048576.5;
  out.z = (((high >>> 10) & 0x1fffff) - 1048576) / 1048576.5;
  out.w = remainder(out.x, out.y, out.z, high >>> 31);
}

function halfFloat(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const size = exponent === 0 ? (bits & 1023) * powerOfTwo(-24) : (1024 + (bits & 1023)) * powerOfTwo(exponent - 25);
  return bits & 0x8000 ? -size : size;
}

export function readHalfVector(out: Vec3, data: ModelBytes, at: number): void {
  setVec3(out, halfFloat(data.u16(at)), halfFloat(data.u16(at + 2)), halfFloat(data.u16(at + 4)));
}

/** One axis of the three whose offsets are at `at`. Each run holds some values, and repeats the last of them. */
export function readTrack(data: ModelBytes, at: number, axis: number, frame: number): number {
  const offset = data.i16(at + axis * 2);
  if (offset <= 0) return 0;
  let left = frame;
  for (let run = at + offset; ; run += 2 + data.u8(run) * 2) {
    const total = data.u8(run + 1);
    if (total === 0) return 0;
    if (left < total) return data.i16(run + 2 * Math.min(left + 1, data.u8(run)));
    left -= total;
  }
}

/** About X, then Y, then Z, in radians. */
export function quatFromEuler(out: Quat, x: number, y: number, z: number): Quat {
  const [sx, cx, sy, cy, sz, cz] = [sin(x / 2), cos(x / 2), sin(y / 2), cos(y / 2), sin(z / 2), cos(z / 2)];
  out.x = sx * cy * cz - cx * sy * sz;
  out.y = cx * sy * cz + sx * cy * sz;
  out.z = cx * cy * sz - sx * sy * cz;
  out.w = cx * cy * cz + sx * sy * sz;
  return out;
}
