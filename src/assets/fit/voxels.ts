import { clamp, lerp } from '../../core/math.ts';
import { distance, readVec3, toTriple, type Vec3, vec3 } from '../../core/vec3.ts';
import type { Mesh } from '../surface.ts';

export type Triangles = Pick<Mesh, 'positions' | 'indices'>;

export const Fill = { empty: 0, surface: 1, inside: 2, border: 3 } as const;

/** A model's bounds cut into cells, with one more layer all round so that every cell of the model has neighbours. */
export interface Voxels {
  /** Cells across the model on each axis, and what one step along it adds to a cell's index. */
  counts: number[];
  strides: number[];
  /** A cell's sides, in metres. */
  sides: number[];
  fills: Uint8Array;
  /** For each surface cell, the points of the surface that lie furthest towards each of its eight corners. */
  extremes: Float32Array;
}

const MOST_CELLS = 28;
/** In cells, between samples of a triangle. It widens if there would be more samples than the budget. */
const SPACING = 0.35;
const SAMPLE_BUDGET = 6_000_000;

/** Counting from 0 at the model's low side. */
export function coordinateOf({ counts, strides }: Voxels, cell: number, axis: number): number {
  return (Math.floor(cell / strides[axis]) % (counts[axis] + 2)) - 1;
}

/** Calls back with each triangle, in cells, turned so that its first two corners are the closest together. */
function eachTriangle(
  meshes: readonly Triangles[],
  { counts, sides }: Voxels,
  visit: (a: Vec3, b: Vec3, apex: Vec3) => void,
): void {
  const corners = [vec3(), vec3(), vec3()];
  const [a, b, c] = corners;
  for (const { positions, indices } of meshes) {
    for (let first = 0; first < indices.length; first += 3) {
      for (let n = 0; n < 3; n++) {
        const corner = readVec3(corners[n], positions, 3 * indices[first + n]);
        corner.x = corner.x / sides[0] + counts[0] / 2;
        corner.y = corner.y / sides[1] + counts[1] / 2;
        corner.z = corner.z / sides[2] + counts[2] / 2;
      }
      const shortest = Math.min(distance(a, b), distance(b, c), distance(c, a));
      if (shortest === distance(a, b)) visit(a, b, c);
      else if (shortest === distance(b, c)) visit(b, c, a);
      else visit(c, a, b);
    }
  }
}

function markSurface(voxels: Voxels, meshes: readonly Triangles[]): void {
  const { counts, strides, fills, extremes } = voxels;
  const scores = new Float32Array(fills.length * 8).fill(-Infinity);
  const step = (value: number, axis: number) => (clamp(Math.floor(value), 0, counts[axis] - 1) + 1) * strides[axis];
  const mark = (x: number, y: number, z: number) => {
    const cell = step(x, 0) + step(y, 1) + step(z, 2);
    fills[cell] = Fill.surface;
    for (let corner = 0, slot = cell * 8; corner < 8; corner++, slot++) {
      const score = (corner & 1 ? x : -x) + (corner & 2 ? y : -y) + (corner & 4 ? z : -z);
      if (score <= scores[slot]) continue;
      scores[slot] = score;
      extremes[3 * slot] = x;
      extremes[3 * slot + 1] = y;
      extremes[3 * slot + 2] = z;
    }
  };

  let [area, outline] = [0, 0];
  eachTriangle(meshes, voxels, (a, b, apex) => {
    area += (distance(a, b) * distance(a, apex)) / 2;
    outline += 2 * distance(a, apex);
  });
  const spacing = Math.max(SPACING, Math.sqrt(area / SAMPLE_BUDGET), outline / SAMPLE_BUDGET);
  eachTriangle(meshes, voxels, (a, b, apex) => {
    const rows = Math.max(Math.ceil(Math.max(distance(a, apex), distance(b, apex)) / spacing), 1);
    const width = distance(a, b) / spacing;
    for (let row = 0; row <= rows; row++) {
      const down = row / rows;
      const columns = Math.ceil(width * down);
      for (let column = 0; column <= columns; column++) {
        const across = column / (columns || 1);
        mark(
          lerp(apex.x, lerp(a.x, b.x, across), down),
          lerp(apex.y, lerp(a.y, b.y, across), down),
          lerp(apex.z, lerp(a.z, b.z, across), down),
        );
      }
    }
  });
}

/** Whatever cannot be reached from above or the sides is inside: many models leave out the faces that they stand on. */
function emptyFromOutside(voxels: Voxels): void {
  const { counts, strides, fills } = voxels;
  const reached: number[] = [];
  for (let cell = 0; cell < fills.length; cell++) {
    if (counts.every((count, axis) => (coordinateOf(voxels, cell, axis) + 1) % (count + 1) > 0)) continue;
    fills[cell] = Fill.border;
    if (coordinateOf(voxels, cell, 1) >= 0) reached.push(cell);
  }
  const steps = strides.flatMap((stride) => [stride, -stride]);
  for (const cell of reached) {
    for (const step of steps) {
      if (fills[cell + step] !== Fill.inside) continue;
      fills[cell + step] = Fill.empty;
      reached.push(cell + step);
    }
  }
}

/** The meshes lie within `size`, around the origin. A side of about `thickness` is one cell. */
export function voxelize(meshes: readonly Triangles[], size: Readonly<Vec3>, thickness: number): Voxels {
  const extents = toTriple(size);
  const longest = Math.max(...extents);
  const counts = extents.map((side) =>
    side < 1.5 * thickness ? 1 : clamp(Math.round((2 * MOST_CELLS * side) / longest), 4, MOST_CELLS),
  );
  const strides = [1, counts[0] + 2, (counts[0] + 2) * (counts[1] + 2)];
  const fills = new Uint8Array(strides[2] * (counts[2] + 2)).fill(Fill.inside);
  const sides = extents.map((side, axis) => side / counts[axis]);
  const voxels = { counts, strides, sides, fills, extremes: new Float32Array(fills.length * 24) };
  markSurface(voxels, meshes);
  emptyFromOutside(voxels);
  return voxels;
}

export function isSolid({ fills }: Voxels, cell: number): boolean {
  return fills[cell] === Fill.surface || fills[cell] === Fill.inside;
}
