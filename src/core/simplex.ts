import { mixBits } from './hash.ts';

// Endless seeded noise from −1 to 1. Worlds are made from it, so its values must never change.

const SKEW = 0.3660254037844386;
const UNSKEW = 0.21132486540518713;
const [SHORT, LONG] = [0.3826834323650898, 0.9238795325112867];
const GRADIENTS_X = Float64Array.of(LONG, SHORT, -SHORT, -LONG, -LONG, -SHORT, SHORT, LONG);
const GRADIENTS_Y = Float64Array.of(SHORT, LONG, LONG, SHORT, -SHORT, -LONG, -LONG, -SHORT);

function corner2(seed: number, i: number, j: number, x: number, y: number): number {
  const falloff = 0.5 - x * x - y * y;
  if (falloff <= 0) return 0;
  const gradient = mixBits(seed ^ Math.imul(i, 0x27d4eb2d) ^ Math.imul(j, 0x165667b1)) & 7;
  return falloff * falloff * falloff * falloff * (GRADIENTS_X[gradient] * x + GRADIENTS_Y[gradient] * y);
}

export function simplex2(seed: number, x: number, y: number): number {
  const skew = (x + y) * SKEW;
  const i = Math.floor(x + skew);
  const j = Math.floor(y + skew);
  const u = x - i + (i + j) * UNSKEW;
  const v = y - j + (i + j) * UNSKEW;
  const di = u > v ? 1 : 0;
  return (
    99 *
    (corner2(seed, i, j, u, v) +
      corner2(seed, i + di, j + 1 - di, u - di + UNSKEW, v - 1 + di + UNSKEW) +
      corner2(seed, i + 1, j + 1, u - 1 + 2 * UNSKEW, v - 1 + 2 * UNSKEW))
  );
}

/** Its gradient points at one of a cube's corners. */
function corner3(seed: number, i: number, j: number, k: number, x: number, y: number, z: number): number {
  const falloff = 0.5 - x * x - y * y - z * z;
  if (falloff <= 0) return 0;
  const bits = mixBits(seed ^ Math.imul(i, 0x27d4eb2d) ^ Math.imul(j, 0x165667b1) ^ Math.imul(k, 0x3c6ef372));
  return falloff * falloff * falloff * falloff * ((bits & 1 ? x : -x) + (bits & 2 ? y : -y) + (bits & 4 ? z : -z));
}

export function simplex3(seed: number, x: number, y: number, z: number): number {
  const skew = (x + y + z) / 3;
  const i = Math.floor(x + skew);
  const j = Math.floor(y + skew);
  const k = Math.floor(z + skew);
  const unskew = (i + j + k) / 6;
  const u = x - i + unskew;
  const v = y - j + unskew;
  const w = z - k + unskew;
  // The path through the simplex takes the axes in order of how far along each the point lies.
  const rankU = Number(u >= v) + Number(u >= w);
  const rankV = Number(v > u) + Number(v >= w);
  const rankW = 3 - rankU - rankV;
  let sum = 0;
  for (let step = 0; step < 4; step++) {
    const di = Number(rankU + step > 2);
    const dj = Number(rankV + step > 2);
    const dk = Number(rankW + step > 2);
    sum += corner3(seed, i + di, j + dj, k + dk, u - di + step / 6, v - dj + step / 6, w - dk + step / 6);
  }
  return 62 * sum;
}

/** Octaves of `simplex2`, each twice as fine and half as strong as the last. */
export function fbm2(seed: number, x: number, y: number, octaves: number): number {
  let sum = 0;
  let total = 0;
  for (let octave = 0, scale = 1; octave < octaves; octave++, scale *= 2) {
    sum += simplex2(seed + octave, x * scale, y * scale) / scale;
    total += 1 / scale;
  }
  return sum / total;
}
