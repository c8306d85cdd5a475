import type { Rgb } from '../../../core/color.ts';
import type { Triple } from '../../../core/vec3.ts';
import { Fill, formAt, PILLAR_HALF, type Space, sliceAt } from '../space.ts';

export interface Light {
  at: Triple;
  color: Rgb;
}

/** What is left where no light reaches: cool, against the torches' warmth. */
export const GLOOM: Rgb = [0.075, 0.095, 0.15];
/** The share of a light that arrives from all sides, as if off the walls around. */
export const BOUNCE = 0.2;
/** Metres that a light reaches, where cells are of the usual size. */
const REACH = 10;

/** Point lights in a space, with the shadows of its walls and pillars. */
export class Lighting {
  readonly reach: number;
  readonly #space: Space;
  readonly #buckets = new Map<number, Light[]>();
  /** For each column of boxes, a bit for each of the lowest floors that has a pillar there. */
  readonly #pillars: Uint8Array;

  constructor(space: Space) {
    const { level, strides } = space;
    this.#space = space;
    this.reach = REACH * Math.max(1, level.cell / 2.5);
    this.#pillars = new Uint8Array(strides[1]).map((_, column) => {
      const [x, y] = [(column % strides[2]) - 1, Math.floor(column / strides[2]) - 1];
      return level.view === 'side'
        ? 0
        : [0, 1, 2, 3, 4, 5, 6, 7].reduce(
            (bits, storey) => bits | (Number(formAt(level, x, y, storey) === 'pillar') << storey),
            0,
          );
    });
  }

  #slot(coordinate: number): number {
    return Math.floor((coordinate * 2) / this.reach) + 8;
  }

  add(light: Light): void {
    const [x, y, z] = light.at.map((coordinate) => this.#slot(coordinate));
    for (let n = 0; n < 125; n++) {
      const key = ((x + (n % 5) - 2) * 1024 + y + (Math.floor(n / 5) % 5) - 2) * 1024 + z + Math.floor(n / 25) - 2;
      if (!this.#buckets.get(key)?.push(light)) this.#buckets.set(key, [light]);
    }
  }

  /** All the lights that may reach a point, and some more. */
  near(x: number, y: number, z: number): readonly Light[] {
    return this.#buckets.get((this.#slot(x) * 1024 + this.#slot(y)) * 1024 + this.#slot(z)) ?? [];
  }

  /** How strong a light is from this far, squared. It is gentler than the real law, which would burn out its wall. */
  strength(distanceSquared: number): number {
    const share = distanceSquared / (this.reach * this.reach);
    return share >= 1 ? 0 : ((1 - share) * (1 - share)) / (1 + share * 16);
  }

  /** Whether nothing lies between a point and a light. It steps from box to box. */
  sees(x: number, y: number, z: number, { at }: Light): boolean {
    const {
      edges: [xs, ys, zs],
      strides,
      fills,
      level,
    } = this.#space;
    const [dx, dy, dz] = [at[0] - x, at[1] - y, at[2] - z];
    let i = sliceAt(xs, x);
    let j = sliceAt(ys, y);
    let k = sliceAt(zs, z);
    const radius = level.cell * PILLAR_HALF * 0.75;
    for (;;) {
      if (i < 0 || j < 0 || k < 0 || fills[i + j * strides[1] + k * strides[2]] >= Fill.Wall) return false;
      if ((this.#pillars[i + k * strides[2]] >> Math.floor((j - 2) / 3)) & 1) {
        const [toX, toZ] = [xs[i] + level.cell / 2 - x, zs[k] + level.cell / 2 - z];
        const [ahead, aside] = [toX * dx + toZ * dz, toX * dz - toZ * dx];
        const isOutside = toX * toX + toZ * toZ > radius * radius;
        if (isOutside && ahead > 0 && aside * aside < radius * radius * (dx * dx + dz * dz)) return false;
      }
      const alongX = dx === 0 ? 2 : (xs[dx > 0 ? i + 1 : i] - x) / dx;
      const alongY = dy === 0 ? 2 : (ys[dy > 0 ? j + 1 : j] - y) / dy;
      const alongZ = dz === 0 ? 2 : (zs[dz > 0 ? k + 1 : k] - z) / dz;
      if (!(Math.min(alongX, alongY, alongZ) < 1)) return true;
      if (alongX <= alongY && alongX <= alongZ) i += dx > 0 ? 1 : -1;
      else if (alongY <= alongZ) j += dy > 0 ? 1 : -1;
      else k += dz > 0 ? 1 : -1;
    }
  }

  /** Whether a light within that share of its reach shines on the point. */
  isLit([x, y, z]: Triple, share: number): boolean {
    const most = share * this.reach * share * this.reach;
    return this.near(x, y, z).some((light) => {
      const [dx, dy, dz] = [light.at[0] - x, light.at[1] - y, light.at[2] - z];
      return dx * dx + dy * dy + dz * dz < most && this.sees(x, y, z, light);
    });
  }

  /** The light that arrives from +X, −X, +Y, −Y, +Z and −Z. */
  fillCube(cube: Float32Array, x: number, y: number, z: number): void {
    for (let n = 0; n < 18; n++) cube[n] = GLOOM[n % 3] * (n >= 6 && n < 9 ? 1.7 : 1.3);
    for (const light of this.near(x, y, z)) {
      const toward = [light.at[0] - x, light.at[1] - y, light.at[2] - z];
      const squared = toward[0] * toward[0] + toward[1] * toward[1] + toward[2] * toward[2] + 1e-6;
      const strength = this.strength(squared);
      if (strength === 0 || !this.sees(x, y, z, light)) continue;
      for (let side = 0; side < 6; side++) {
        const facing = Math.max(0, (toward[side >> 1] * (side & 1 ? -1 : 1)) / Math.sqrt(squared));
        for (let channel = 0; channel < 3; channel++)
          cube[side * 3 + channel] += light.color[channel] * strength * (BOUNCE + facing * 0.8);
      }
    }
  }
}
