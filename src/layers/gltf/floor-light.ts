import { unpackLight } from '../../assets/lightmap.ts';
import type { Mesh } from '../../assets/surface.ts';
import { clamp } from '../../core/math.ts';
import { distance, readVec3, type Vec3, vec3 } from '../../core/vec3.ts';
import type { LightProbe } from '../../world/environment.ts';

/** Metres along a cell's side, and cells that are searched downwards for a floor. */
const [CELL, DEPTH] = [1.5, 8];
/** What each side of a thing gets of the light on the floor below it: +X, −X, +Y, −Y, +Z, −Z. */
const SIDES = [0.8, 0.65, 1, 0.4, 0.75, 0.7];

/** For each cell with a floor in it: summed red, green and blue, and how many. */
export type FloorLight = Map<string, number[]>;

const keyOf = (x: number, y: number, z: number) =>
  `${Math.floor(x / CELL)} ${Math.floor(y / CELL)} ${Math.floor(z / CELL)}`;

/** Things that move are lit as the floor under them is, so that they belong in a level with baked light. */
export function gatherFloorLight(meshes: readonly Mesh[]): FloorLight {
  const cells: FloorLight = new Map();
  for (const { positions, normals, indices, lightmap, lightmapUvs } of meshes) {
    for (let at = 0; lightmap && lightmapUvs && at < indices.length; at += 3) {
      const corners = [indices[at], indices[at + 1], indices[at + 2]];
      if (normals[3 * corners[0] + 1] < 0.5) continue;
      const [a, b, c] = corners.map((vertex) => readVec3(vec3(), positions, 3 * vertex));
      const steps = clamp(Math.ceil((1.5 * Math.max(distance(a, b), distance(a, c), distance(b, c))) / CELL), 1, 200);
      for (let i = 0; i < steps; i++) {
        for (let j = 0; i + j < steps; j++) {
          const [u, v] = [(i + 1 / 3) / steps, (j + 1 / 3) / steps];
          const mix = (values: Float32Array, size: number, part: number) =>
            [1 - u - v, u, v].reduce((sum, weight, n) => sum + weight * values[size * corners[n] + part], 0);
          const [column, row] = [lightmap.width, lightmap.height].map((side, part) =>
            clamp(Math.floor(mix(lightmapUvs, 2, part) * side), 0, side - 1),
          );
          const key = keyOf(mix(positions, 3, 0), mix(positions, 3, 1), mix(positions, 3, 2));
          const light = [...unpackLight(lightmap.data[row * lightmap.width + column]), 1];
          cells.set(key, cells.get(key)?.map((sum, channel) => sum + light[channel]) ?? light);
        }
      }
    }
  }
  return cells;
}

export function lightFromFloor(out: LightProbe, cells: FloorLight, { x, y, z }: Readonly<Vec3>): boolean {
  const sum = [0, 0, 0, 0];
  // The four nearest columns are blended, so that walking shows no steps.
  const [left, back] = [x, z].map((part) => Math.floor(part / CELL - 0.5) + 0.5);
  for (let n = 0; n < 4; n++) {
    const [column, row] = [left + (n & 1), back + (n >> 1)];
    const weight = (1 - Math.abs(x / CELL - column)) * (1 - Math.abs(z / CELL - row)) + 1e-3;
    let cell: number[] | undefined;
    for (let down = 0; !cell && down < DEPTH; down++)
      cell = cells.get(keyOf(column * CELL, y - down * CELL, row * CELL));
    for (let channel = 0; cell && channel < 4; channel++) sum[channel] += (weight * cell[channel]) / cell[3];
  }
  if (sum[3] === 0) return false;
  for (let n = 0; n < 18; n++) out.cube[n] = (SIDES[Math.floor(n / 3)] * sum[n % 3]) / sum[3];
  out.sun = 0;
  return true;
}
