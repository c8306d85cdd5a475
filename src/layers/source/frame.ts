import { cos, DEGREE, sin } from '../../core/math.ts';
import * as units from '../../core/units.ts';
import type { Triple } from '../../core/vec3.ts';

// V8 treats a module's own constants as fixed, but reads and checks an import each time.
const { SOURCE_UNIT } = units;

/**
 * The border between the two spaces: from a model's own coordinates (inches, Z up) to ours (metres, Y up).
 * Three rows of four, each a row of the rotation and then the offset in inches.
 */
export type Frame = Float64Array;

/** Exact at right angles, so that a turned box stays a box. */
function turn(degrees: number): [sine: number, cosine: number] {
  if (degrees === 0) return [0, 1];
  const [sine, cosine] = [sin(degrees * DEGREE), cos(degrees * DEGREE)];
  return degrees % 90 === 0 ? [Math.round(sine), Math.round(cosine)] : [sine, cosine];
}

/** `angles` are pitch, yaw and roll in degrees. */
export function createFrame(origin: Triple, angles: Triple): Frame {
  const [sp, cp] = turn(angles[0]);
  const [sy, cy] = turn(angles[1]);
  const [sr, cr] = turn(angles[2]);
  // biome-ignore format: X, Z and −Y, a row each
  return new Float64Array([
    cy * cp, cy * sp * sr - sy * cr, cy * sp * cr + sy * sr, origin[0],
    -sp, cp * sr, cp * cr, origin[2],
    -sy * cp, -sy * sp * sr - cy * cr, cy * sr - sy * sp * cr, -origin[1],
  ]);
}

type Floats = Float32Array | Float64Array;

export function placePoint(out: Floats, at: number, frame: Frame, x: number, y: number, z: number): void {
  out[at] = (frame[0] * x + frame[1] * y + frame[2] * z + frame[3]) * SOURCE_UNIT;
  out[at + 1] = (frame[4] * x + frame[5] * y + frame[6] * z + frame[7]) * SOURCE_UNIT;
  out[at + 2] = (frame[8] * x + frame[9] * y + frame[10] * z + frame[11]) * SOURCE_UNIT;
}

/** Writes the unit normal and `d` of the plane that starts at `from` in `planes`. False if it has no normal. */
export function placePlane(out: Float64Array, at: number, frame: Frame, planes: Float32Array, from: number): boolean {
  const x = planes[from];
  const y = planes[from + 1];
  const z = planes[from + 2];
  const size = Math.sqrt(x * x + y * y + z * z);
  let distance = planes[from + 3] / size;
  for (let row = 0; row < 3; row++) {
    const part = (frame[row * 4] * x + frame[row * 4 + 1] * y + frame[row * 4 + 2] * z) / size;
    // Adding zero turns −0 into 0, which hashes and prints the same everywhere.
    out[at + row] = part + 0;
    distance += part * frame[row * 4 + 3];
  }
  out[at + 3] = distance * SOURCE_UNIT;
  return size > 0.5;
}

/** Writes the bounds of a box given as its least x, y, z, then its greatest. */
export function placeBox(out: Float64Array, at: number, frame: Frame, box: Float64Array): void {
  for (let row = 0; row < 3; row++) {
    let low = frame[row * 4 + 3];
    let high = low;
    for (let axis = 0; axis < 3; axis++) {
      const a = frame[row * 4 + axis] * box[axis];
      const b = frame[row * 4 + axis] * box[3 + axis];
      low += Math.min(a, b);
      high += Math.max(a, b);
    }
    out[at + row] = low * SOURCE_UNIT;
    out[at + 3 + row] = high * SOURCE_UNIT;
  }
}
