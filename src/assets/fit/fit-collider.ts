import { clamp } from '../../core/math.ts';
import { addScaled, dot, length, readVec3, scale, toTriple, type Vec3, vec3 } from '../../core/vec3.ts';
import type { ModelShape } from '../model.ts';
import { decompose } from './decompose.ts';
import { findSpan, outerHull } from './outer-hull.ts';
import { coordinateOf, Fill, isSolid, type Triangles, type Voxels, voxelize } from './voxels.ts';

export interface FitLimits {
  /** In metres: the least that a piece measures in any direction. */
  thickness: number;
  hulls: number;
  hullPoints: number;
}

export interface FittedCollider {
  shapes: ModelShape[];
  /** Of the model itself, in cubic metres. */
  volume: number;
}

/** A primitive is used if the model fills this share of it, and sticks out by no more than this share of its radius. */
const LEAST_FILL = 0.96;
const MOST_OVERHANG = 0.05;
/** The share of each side, at either end, that need not be filled. */
const SKIN = 0.04;
/** Corners that stick out of a hull by less than this share of the model's diagonal are dropped. */
const HULL_TOLERANCE = 0.003;

/** A point given in cells from the model's low corner, in metres from its middle. */
function toMetres({ counts, sides }: Voxels, point: Vec3): Vec3 {
  return vec3(...toTriple(point).map((value, axis) => (value - counts[axis] / 2) * sides[axis]));
}

function pointIn(voxels: Voxels, cell: number, offset: (axis: number) => number): Vec3 {
  return toMetres(voxels, vec3(...[0, 1, 2].map((axis) => coordinateOf(voxels, cell, axis) + offset(axis))));
}

function fitPrimitive(meshes: readonly Triangles[], voxels: Voxels, size: Readonly<Vec3>): FittedCollider | undefined {
  // Shallow panels, such as a crate's, do not count against a shape.
  const isCore = (cell: number) =>
    voxels.counts.every(
      (count, axis) => Math.abs(coordinateOf(voxels, cell, axis) + 0.5 - count / 2) < count * (0.5 - SKIN),
    );
  const cells = [...voxels.fills.keys()].filter(isCore);
  const centers = cells.map((cell) => pointIn(voxels, cell, () => 0.5));
  /** `reach` is 1 on the primitive's surface, and less inside. */
  const fits = (reach: (point: Vec3) => number): boolean => {
    const point = vec3();
    for (const { positions } of meshes) {
      for (let at = 0; at < positions.length; at += 3)
        if (reach(readVec3(point, positions, at)) > 1 + MOST_OVERHANG) return false;
    }
    const within = cells.filter((_, n) => reach(centers[n]) <= 1);
    return within.filter((cell) => isSolid(voxels, cell)).length >= LEAST_FILL * within.length;
  };
  const half = scale(vec3(), size, 0.5);
  const center = vec3();
  const isRound = (radius: number, ...others: number[]) =>
    others.every((other) => other > radius * (1 - MOST_OVERHANG));

  const ball = Math.max(half.x, half.y, half.z);
  if (isRound(ball, half.x, half.y, half.z) && fits((point) => length(point) / ball)) {
    return { shapes: [{ type: 'sphere', center, radius: ball }], volume: (4 / 3) * Math.PI * ball * ball * ball };
  }
  const radius = Math.max(half.x, half.z);
  if (isRound(radius, half.x, half.z) && fits(({ x, z }) => Math.sqrt(x * x + z * z) / radius)) {
    return {
      shapes: [{ type: 'cylinder', center, radius, halfHeight: half.y }],
      volume: Math.PI * radius * radius * size.y,
    };
  }
  return fits(() => 0) ? { shapes: [{ type: 'box', center, half }], volume: size.x * size.y * size.z } : undefined;
}

/** Spreads points that are flat, or in a line, until they have some bulk. */
function thicken(points: Vec3[], thickness: number): Vec3[] {
  for (const direction of findSpan(points).directions) {
    let [low, high] = [Infinity, -Infinity];
    for (const point of points) {
      low = Math.min(low, dot(point, direction));
      high = Math.max(high, dot(point, direction));
    }
    const lack = thickness - (high - low);
    if (lack > 0)
      points = points.flatMap((point) => [-0.5, 0.5].map((side) => addScaled(vec3(), point, direction, side * lack)));
  }
  return points;
}

/** The hull of the true surface in some cells, which fits closer than the cells do. */
function hullOver(voxels: Voxels, cells: number[], size: Readonly<Vec3>, limits: FitLimits): ModelShape {
  const members = new Set(cells);
  const points: Vec3[] = [];
  for (const cell of cells) {
    const isSurface = voxels.fills[cell] === Fill.surface;
    if (!isSurface && voxels.strides.every((stride) => members.has(cell + stride) && members.has(cell - stride)))
      continue;
    for (let corner = 0; corner < 8; corner++) {
      if (isSurface) points.push(toMetres(voxels, readVec3(vec3(), voxels.extremes, 3 * (8 * cell + corner))));
      else points.push(pointIn(voxels, cell, (axis) => (corner >> axis) & 1));
    }
  }
  const { corners } = outerHull(thicken(points, limits.thickness), limits.hullPoints, HULL_TOLERANCE * length(size));
  const half = toTriple(size).map((side) => side / 2);
  const numbers = corners.flatMap((corner) =>
    toTriple(corner).map((value, axis) => clamp(value, -half[axis], half[axis])),
  );
  return { type: 'hull', points: Float64Array.from(numbers) };
}

/** Collision for meshes that lie within `size`, around the origin: one primitive if it fits, or else convex hulls. */
export function fitCollider(meshes: readonly Triangles[], size: Readonly<Vec3>, limits: FitLimits): FittedCollider {
  const voxels = voxelize(meshes, size, limits.thickness);
  const primitive = fitPrimitive(meshes, voxels, size);
  if (primitive) return primitive;
  const solid = [...voxels.fills.keys()].filter((cell) => isSolid(voxels, cell));
  const shapes = decompose(voxels, solid, limits.hulls).map((cells) => hullOver(voxels, cells, size, limits));
  // The surface halves the cells that it passes through, but for those at the bounds, where it runs along their edge.
  const atBounds = (cell: number) =>
    voxels.strides.some((step) => [step, -step].some((way) => voxels.fills[cell + way] === Fill.border));
  const halved = solid.filter((cell) => voxels.fills[cell] === Fill.surface && !atBounds(cell));
  return {
    shapes,
    volume: (solid.length - halved.length / 2) * voxels.sides.reduce((product, side) => product * side),
  };
}
