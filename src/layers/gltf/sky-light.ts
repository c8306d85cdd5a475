import { cos, sin } from '../../core/math.ts';
import { dot, type Vec3, vec3 } from '../../core/vec3.ts';

const RAYS = 32;
const GOLDEN_ANGLE = 2.399963229728653;
/** Metres that the sky is looked for. */
const REACH = 40;

/** Evenly over the upper half of a sphere. */
const DIRECTIONS = Array.from({ length: RAYS }, (_, index) => {
  const y = (index + 0.5) / RAYS;
  const level = Math.sqrt(1 - y * y);
  return vec3(level * cos(index * GOLDEN_ANGLE), y, level * sin(index * GOLDEN_ANGLE));
});

export type IsClear = (from: Vec3, way: Readonly<Vec3>, reach: number) => boolean;

/**
 * Gives the share of the sky that a point on a surface sees, of all that it faces. Points within about `spacing` of
 * each other that face alike share one answer, so the cost follows a level's area and not its count of triangles.
 */
export function createSkyGauge(isClear: IsClear, spacing: number): (point: Vec3, normal: Vec3) => number {
  const known = new Map<string, number>();
  return (point, normal) => {
    const key = [point.x / spacing, point.y / spacing, point.z / spacing, normal.x, normal.y, normal.z]
      .map(Math.round)
      .join();
    let share = known.get(key);
    if (share !== undefined) return share;
    let [faced, open] = [0, 0];
    for (const direction of DIRECTIONS) {
      const slant = dot(direction, normal);
      if (slant <= 0) continue;
      faced += slant;
      if (isClear(point, direction, REACH)) open += slant;
    }
    share = open / (faced || 1);
    known.set(key, share);
    return share;
  };
}
