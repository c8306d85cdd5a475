import { packLight } from '../../../assets/lightmap.ts';
import type { Lightmap } from '../../../assets/surface.ts';
import { clamp } from '../../../core/math.ts';
import { dot3, type Face, pointOn } from './faces.ts';
import { BOUNCE, GLOOM, type Lighting } from './lighting.ts';

/** Points to light in all. Larger levels get fewer along each face. */
const BUDGET = 900_000;
const MOST_ACROSS = 7;
/** Metres that a point is kept clear of its own face and of those that meet it. */
const CLEARANCE = 0.02;
/** A face's flat light comes first, and then that from three directions in its own axes, for its normal map. */
const PAGES = [
  [0, 0, 1],
  [0.8165, 0, 0.5774],
  [-0.4082, Math.SQRT1_2, 0.5774],
  [-0.4082, -Math.SQRT1_2, 0.5774],
];

export interface Baked {
  lightmap: Lightmap;
  /** Texels along a face. */
  across: number;
  /** Where a point of the face with that index lies in the lightmap. */
  uvOf(face: number, across: number, down: number): [number, number];
}

export function bakeLight(faces: readonly Face[], lighting: Lighting): Baked {
  const across = clamp(Math.floor(Math.sqrt(BUDGET / faces.length)), 2, MOST_ACROSS);
  const columns = Math.max(1, Math.ceil(Math.sqrt(faces.length / PAGES.length)));
  const [width, height] = [columns * across * PAGES.length, Math.max(1, Math.ceil(faces.length / columns)) * across];
  const data = new Uint32Array(width * height);
  const cornerOf = (face: number) => [(face % columns) * across * PAGES.length, Math.floor(face / columns) * across];
  const sums = new Float64Array(PAGES.length * 3);

  faces.forEach((face, index) => {
    const { normal, u, v } = face.facing;
    const [left, top] = cornerOf(index);
    const plane = dot3(face.origin, normal);
    const lights = lighting.near(...pointOn(face, 0.5, 0.5)).filter(({ at }) => dot3(at, normal) > plane);
    const inset = (step: number, size: number) => clamp(step / (across - 1), CLEARANCE / size, 1 - CLEARANCE / size);
    for (let texel = 0; texel < across * across; texel++) {
      const [column, row] = [texel % across, Math.floor(texel / across)];
      const point = pointOn(face, inset(column, face.width), inset(row, face.height));
      const x = point[0] + normal[0] * CLEARANCE;
      const y = point[1] + normal[1] * CLEARANCE;
      const z = point[2] + normal[2] * CLEARANCE;
      // The gloom comes a little from above, so that unlit stone keeps its relief.
      for (let n = 0; n < sums.length; n++) sums[n] = GLOOM[n % 3] * (1 - PAGES[Math.floor(n / 3)][1] * 0.6);
      for (const light of lights) {
        const dx = light.at[0] - x;
        const dy = light.at[1] - y;
        const dz = light.at[2] - z;
        const squared = dx * dx + dy * dy + dz * dz;
        const strength = lighting.strength(squared);
        if (strength === 0 || !lighting.sees(x, y, z, light)) continue;
        const right = dx * u[0] + dz * u[2];
        const down = dy * v[1] + dz * v[2];
        const out = dx * normal[0] + dy * normal[1] + dz * normal[2];
        for (let page = 0; page < PAGES.length; page++) {
          const way = PAGES[page];
          const share =
            strength * (BOUNCE + Math.max(0, way[0] * right + way[1] * down + way[2] * out) / Math.sqrt(squared));
          for (let channel = 0; channel < 3; channel++) sums[page * 3 + channel] += light.color[channel] * share;
        }
      }
      for (let page = 0; page < PAGES.length; page++)
        data[(top + row) * width + left + page * across + column] = packLight(
          sums[page * 3],
          sums[page * 3 + 1],
          sums[page * 3 + 2],
        );
    }
  });
  return {
    lightmap: { width, height, data },
    across,
    uvOf(face, right, down) {
      const [left, top] = cornerOf(face);
      return [(left + 0.5 + right * (across - 1)) / width, (top + 0.5 + down * (across - 1)) / height];
    },
  };
}
