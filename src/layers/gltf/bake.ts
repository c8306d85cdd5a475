import { packLight } from '../../assets/lightmap.ts';
import type { Lightmap, Mesh } from '../../assets/surface.ts';
import { Contents } from '../../collision/contents.ts';
import { packBrushes } from '../../collision/solid-data.ts';
import { createSolids } from '../../collision/solids.ts';
import { createTrace, resetTrace } from '../../collision/trace.ts';
import { clamp, lerp } from '../../core/math.ts';
import {
  addScaled,
  copyVec3,
  distance,
  dot,
  length,
  normalize,
  readVec3,
  scale,
  setVec3,
  subtract,
  type Vec3,
  vec3,
} from '../../core/vec3.ts';
import type { Environment } from '../../world/environment.ts';
import type { Lamp } from './lights.ts';
import { createSkyGauge, type IsClear } from './sky-light.ts';

/** Texels to light in all, and the most along a triangle's side. Larger levels get coarser light. */
const [BUDGET, MOST_ACROSS] = [250_000, 128];
const FINEST = 0.2;
/** Metres that a point is lifted off its surface. */
const LIFT = 0.02;
/** The share of the sky's light that reaches everywhere, and of a lamp's that comes from all sides, in place of bounces. */
const [SKY_LEAK, LAMP_BOUNCE] = [0.3, 0.15];
/** The sky's light changes slowly and takes many rays, so it is found at every so many texels and blended. */
const SKY_STRIDE = 3;
/** A level with more triangles than this is left to the sun and the sky. */
export const MOST_BAKED_TRIANGLES = 300_000;

function createSight(meshes: readonly Mesh[]): IsClear {
  const blocking = meshes.filter(
    ({ material }) => !material.blend && material.shading !== 'water' && material.shading !== 'unlit',
  );
  const patches = blocking.map(({ positions, indices }) => ({
    positions,
    indices,
    contents: Contents.Solid,
    material: 0,
  }));
  const solids = createSolids({ brushes: packBrushes([]), patches, materials: [''] });
  const trace = createTrace();
  return (from, way, reach) => {
    resetTrace(trace);
    copyVec3(trace.from, from);
    scale(trace.delta, way, reach);
    solids.trace(trace);
    return !trace.hit;
  };
}

function createLighter(isClear: IsClear, lamps: readonly Lamp[], { sun, ambient }: Environment) {
  const toward = vec3();
  const light = [0, 0, 0];
  const shine = (color: readonly number[], share: number) => {
    for (let channel = 0; channel < 3; channel++) light[channel] += color[channel] * share;
  };
  return (point: Vec3, normal: Vec3, open: number): number => {
    const sky = SKY_LEAK + (1 - SKY_LEAK) * open;
    light.fill(0);
    shine(ambient.above, (sky * (1 + normal.y)) / 2);
    shine(ambient.below, (sky * (1 - normal.y)) / 2);
    if (sun && dot(sun.direction, normal) > 0 && isClear(point, sun.direction, 1000))
      shine(sun.color, dot(sun.direction, normal));
    for (const { at, color, range, spot } of lamps) {
      const far = length(subtract(toward, at, point));
      if (far >= range || far === 0) continue;
      const slant = dot(scale(toward, toward, 1 / far), normal);
      const cone = spot
        ? clamp((-dot(toward, spot.direction) - spot.outer) / Math.max(spot.inner - spot.outer, 1e-3), 0, 1)
        : 1;
      const fade = 1 - (far / range) * (far / range);
      if (slant > 0 && cone > 0 && isClear(point, toward, far - 0.1))
        shine(color, (cone * fade * (LAMP_BOUNCE + slant)) / (far * far + 0.25));
    }
    return packLight(light[0], light[1], light[2]);
  };
}

/** Each triangle's corners, with the one opposite its longest side first. */
function cornersOf({ positions, indices }: Mesh): { corners: number[]; legs: number[] }[] {
  return Array.from({ length: indices.length / 3 }, (_, triangle) => {
    const all = [0, 1, 2].map((n) => indices[3 * triangle + n]);
    const points = all.map((vertex) => readVec3(vec3(), positions, 3 * vertex));
    const sides = [0, 1, 2].map((n) => distance(points[(n + 1) % 3], points[(n + 2) % 3]));
    const first = sides.indexOf(Math.max(...sides));
    return {
      corners: [0, 1, 2].map((n) => all[(first + n) % 3]),
      legs: [sides[(first + 2) % 3], sides[(first + 1) % 3]],
    };
  });
}

/** Gives each triangle a rectangle of its own, in rows of like height. */
function layOut(legs: readonly number[][]) {
  const area = legs.reduce((sum, [across, down]) => sum + (across * down) / 2, 0);
  const texel = Math.max(FINEST, Math.sqrt(area / BUDGET));
  const cells = legs.map((sides) => {
    const [width, height] = sides.map((side) => clamp(Math.round(side / texel) + 1, 2, MOST_ACROSS));
    return { width, height, x: 0, y: 0 };
  });
  const width = Math.max(
    MOST_ACROSS,
    Math.ceil(Math.sqrt(cells.reduce((sum, cell) => sum + cell.width * cell.height, 0))),
  );
  let [x, y, rowHeight] = [0, 0, 0];
  for (const cell of cells.toSorted((a, b) => b.height - a.height)) {
    if (x + cell.width > width) [x, y, rowHeight] = [0, y + rowHeight, 0];
    Object.assign(cell, { x, y });
    x += cell.width;
    rowHeight = Math.max(rowHeight, cell.height);
  }
  return { cells, texel, width, height: y + rowHeight };
}

function blend(grid: readonly number[][], x: number, y: number): number {
  const [column, row] = [Math.min(Math.floor(x), grid[0].length - 2), Math.min(Math.floor(y), grid.length - 2)];
  const along = (line: number[]) => lerp(line[column], line[column + 1], x - column);
  return lerp(along(grid[row]), along(grid[row + 1]), y - row);
}

function unshare(values: Float32Array, size: number, vertices: readonly number[]): Float32Array {
  const copy = new Float32Array(vertices.length * size);
  vertices.forEach((vertex, index) => void copy.set(values.subarray(vertex * size, (vertex + 1) * size), index * size));
  return copy;
}

/** The `lit` meshes come back with the lamps, the sun and the sky in a lightmap, shadows and all. */
export function bakeLamps(meshes: readonly Mesh[], lamps: readonly Lamp[], environment: Environment): Mesh[] {
  const isClear = createSight(meshes);
  const lightAt = createLighter(isClear, lamps, environment);
  const triangles = new Map(
    meshes.filter(({ material }) => material.shading === 'lit').map((mesh) => [mesh, cornersOf(mesh)]),
  );
  const { cells, texel, width, height } = layOut([...triangles.values()].flat().map(({ legs }) => legs));
  const lightmap: Lightmap = { width, height, data: new Uint32Array(width * height) };
  const skyAt = createSkyGauge(isClear, texel);
  const [point, normal, corner] = [vec3(), vec3(), vec3()];
  let next = 0;

  function fill({ positions, normals }: Mesh, corners: number[], cell: (typeof cells)[number]): void {
    const mix = (out: Vec3, values: Float32Array, weights: number[]) => {
      setVec3(out, 0, 0, 0);
      for (let n = 0; n < 3; n++) addScaled(out, out, readVec3(corner, values, 3 * corners[n]), weights[n]);
      return out;
    };
    const [stepU, stepV] = [1 / (cell.width - 1), 1 / (cell.height - 1)];
    // Edges are lit a little inside, where a wall that meets them does not hide the light.
    const inset = Math.min(0.3, 0.15 * Math.min(stepU, stepV));
    const visit = (across: number, down: number) => {
      const over = Math.max(1, across + down);
      const [u, v] = [across / over, down / over];
      const weights = [1 - u - v, u, v].map((weight) => weight + (1 / 3 - weight) * inset);
      normalize(normal, mix(normal, normals, weights));
      addScaled(point, mix(point, positions, weights), normal, LIFT);
    };
    const [spansU, spansV] = [cell.width, cell.height].map((side) => Math.ceil((side - 1) / SKY_STRIDE));
    const sky = Array.from({ length: spansV + 1 }, (_, row) =>
      Array.from({ length: spansU + 1 }, (_, column) => {
        visit(column / spansU, row / spansV);
        return skyAt(point, normal);
      }),
    );
    for (let row = 0; row < cell.height; row++) {
      // Texels just past the long side are still blended in.
      for (let column = 0; column < cell.width && column * stepU + row * stepV <= 1 + stepU + stepV; column++) {
        const open = blend(sky, column * stepU * spansU, row * stepV * spansV);
        visit(column * stepU, row * stepV);
        lightmap.data[(cell.y + row) * width + cell.x + column] = lightAt(point, normal, open);
      }
    }
  }

  return meshes.map((mesh) => {
    const own = triangles.get(mesh);
    if (!own) return mesh;
    const vertices = own.flatMap(({ corners }) => corners);
    const lightmapUvs = own.flatMap(({ corners }) => {
      const cell = cells[next++];
      fill(mesh, corners, cell);
      const [left, top] = [(cell.x + 0.5) / width, (cell.y + 0.5) / height];
      return [left, top, left + (cell.width - 1) / width, top, left, top + (cell.height - 1) / height];
    });
    return {
      positions: unshare(mesh.positions, 3, vertices),
      normals: unshare(mesh.normals, 3, vertices),
      uvs: unshare(mesh.uvs, 2, vertices),
      colors: mesh.colors && unshare(mesh.colors, 3, vertices),
      indices: Uint32Array.from(vertices.keys()),
      lightmapUvs: Float32Array.from(lightmapUvs),
      lightmap,
      material: { ...mesh.material, shading: 'baked' },
    };
  });
}
