import type { Pose } from '../collision/touch-posed.ts';
import { normalizeQuat } from '../core/quat.ts';

/** A pose in a list of numbers: x, y, z, then the quaternion. */
export const POSE_SIZE = 7;
/** Positions are sent in whole steps of a metre over this, and a quaternion's parts in steps of one over `TURN_STEPS`. */
export const METRE_STEPS = 512;
const TURN_STEPS = 1024;
/** A prop that is this many metres on by the next snapshot was put there, and did not travel. */
const LEAP = 15;

export function readPose(out: Float64Array, { position, rotation }: Readonly<Pose>, at = 0): void {
  out[at] = position.x;
  out[at + 1] = position.y;
  out[at + 2] = position.z;
  out[at + 3] = rotation.x;
  out[at + 4] = rotation.y;
  out[at + 5] = rotation.z;
  out[at + 6] = rotation.w;
}

export function writePose({ position, rotation }: Pose, numbers: ArrayLike<number>, at = 0): void {
  position.x = numbers[at];
  position.y = numbers[at + 1];
  position.z = numbers[at + 2];
  rotation.x = numbers[at + 3];
  rotation.y = numbers[at + 4];
  rotation.z = numbers[at + 5];
  rotation.w = numbers[at + 6];
}

export function isPosed(numbers: ArrayLike<number>, { position, rotation }: Readonly<Pose>): boolean {
  return (
    numbers[0] === position.x &&
    numbers[1] === position.y &&
    numbers[2] === position.z &&
    numbers[3] === rotation.x &&
    numbers[4] === rotation.y &&
    numbers[5] === rotation.z &&
    numbers[6] === rotation.w
  );
}

export function quantisePose(out: Float64Array, exact: Float64Array, at = 0): void {
  for (let i = 0; i < POSE_SIZE; i++) out[at + i] = Math.round(exact[i] * (i < 3 ? METRE_STEPS : TURN_STEPS));
}

export function dequantisePose(out: Float64Array, steps: Float64Array, at = 0): void {
  for (let i = 0; i < POSE_SIZE; i++) out[i] = steps[at + i] / (i < 3 ? METRE_STEPS : TURN_STEPS);
}

/** The pose between two that are `span` snapshots apart, or past the second. Servers rewind with it, and clients draw. */
export function blendPose(out: Pose, a: Float64Array, b: Float64Array, share: number, span = 1): void {
  const { position, rotation } = out;
  const leaps = Math.abs(b[0] - a[0]) + Math.abs(b[1] - a[1]) + Math.abs(b[2] - a[2]) > LEAP * span;
  const second = leaps ? Math.min(Math.floor(share), 1) : share;
  position.x = a[0] + (b[0] - a[0]) * second;
  position.y = a[1] + (b[1] - a[1]) * second;
  position.z = a[2] + (b[2] - a[2]) * second;
  const first = a[3] * b[3] + a[4] * b[4] + a[5] * b[5] + a[6] * b[6] < 0 ? second - 1 : 1 - second;
  rotation.x = a[3] * first + b[3] * second;
  rotation.y = a[4] * first + b[4] * second;
  rotation.z = a[5] * first + b[5] * second;
  rotation.w = a[6] * first + b[6] * second;
  normalizeQuat(rotation, rotation);
}
