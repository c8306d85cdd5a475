import { findSpan, outerHull } from '../../../assets/fit/outer-hull.ts';
import type { Model, ModelShape } from '../../../assets/model.ts';
import { type Bounds, emptyBounds, growBounds } from '../../../core/bounds.ts';
import { clamp } from '../../../core/math.ts';
import { fromSourcePoint } from '../../../core/units.ts';
import { add, addScaled, dot, readVec3, scale, subtract, toTriple, type Vec3, vec3 } from '../../../core/vec3.ts';
import type { Mdl } from '../formats/mdl.ts';

const MOST_HULL_POINTS = 64;
/** A hull made from the drawn vertices needs no more. */
export const FITTED_HULL_POINTS = 32;
/** In metres. The rigid-body engine cannot use a flat piece. */
const LEAST_THICKNESS = 0.004;
/** Kilograms for each cubic metre of hull, where no file gives a mass: most things are hollow. */
const GUESSED_DENSITY = 250;
const MASS = { least: 0.1, most: 50_000 };

export function toPoints(coordinates: ArrayLike<number>): Vec3[] {
  return Array.from({ length: coordinates.length / 3 }, (_, n) => readVec3(vec3(), coordinates, n * 3));
}

export function boundsOf(points: Iterable<Vec3>): Bounds {
  const bounds = emptyBounds();
  for (const point of points) growBounds(bounds, point);
  return bounds;
}

export function cornersOf({ min, max }: Bounds): Vec3[] {
  return Array.from({ length: 8 }, (_, n) => vec3(n & 1 ? max.x : min.x, n & 2 ? max.y : min.y, n & 4 ? max.z : min.z));
}

/** The corners of the box that the model's file gives for it. */
export function hullBox({ hull }: Mdl): Vec3[] {
  return cornersOf(hull).map((corner) => fromSourcePoint(corner, corner.x, corner.y, corner.z));
}

function thicken(flat: Vec3[]): Vec3[] {
  return findSpan(flat).directions.reduce((points, direction) => {
    const heights = points.map((point) => dot(point, direction));
    const lack =
      LEAST_THICKNESS - (heights.reduce((a, b) => Math.max(a, b)) - heights.reduce((a, b) => Math.min(a, b)));
    return lack > 0
      ? points.flatMap((point) => [-0.5, 0.5].map((side) => addScaled(vec3(), point, direction, side * lack)))
      : points;
  }, flat);
}

export interface Body extends Pick<Model, 'size' | 'shapes' | 'material' | 'body'> {
  center: Vec3;
}

/** Centres convex pieces, each given as points. A `mass` of 0 is guessed. */
export function bodyOf(pieces: readonly Vec3[][], material: string, mass: number, mostPoints = MOST_HULL_POINTS): Body {
  const hulls = pieces.map((points) => outerHull(thicken(points), mostPoints));
  const { min, max } = boundsOf(hulls.flatMap(({ corners }) => corners));
  const center = scale(vec3(), add(vec3(), min, max), 0.5);
  const shapes = hulls.map(({ corners }): ModelShape => {
    return {
      type: 'hull',
      points: Float64Array.from(corners.flatMap((corner) => toTriple(subtract(vec3(), corner, center)))),
    };
  });
  const volume = hulls.reduce((sum, hull) => sum + Math.abs(hull.volume), 0);
  const body = { mass: clamp(mass || volume * GUESSED_DENSITY, MASS.least, MASS.most), bounce: 0.05, friction: 0.8 };
  return { center, size: subtract(vec3(), max, min), shapes, material: material || 'default', body };
}
