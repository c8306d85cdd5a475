import {
  addScaled,
  cross,
  distance,
  dot,
  length,
  normalize,
  readVec3,
  scale,
  subtract,
  type Vec3,
  vec3,
} from '../core/vec3.ts';
import type { ColliderShape } from './collider.ts';
import type { BrushSet } from './solid-data.ts';

/** A convex polyhedron, in all the forms that the casts need. */
export interface Hull {
  /** Three numbers each. */
  vertices: Float64Array;
  /** Four numbers per face: the outward normal and `d`. */
  planes: Float64Array;
  /** Per face, its vertex indices, counter-clockwise from outside. */
  faces: readonly (readonly number[])[];
  /** Two vertex indices each. */
  edges: Uint16Array;
  /** Three numbers for each distinct direction that an edge runs in. */
  directions: Float64Array;
}

/** Corners closer than this, in metres, are one. Planes stored as 32-bit floats miss each other by about as much. */
const WELD = 1e-5;
/** Unit vectors whose dot product is within this of 1 point the same way. */
export const SAME_DIRECTION = 1e-12;

/** The top comes first: it is the plane that most often rules a box out. */
const BOX_PLANES = [0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, -1, 0, 0, 0, 0, 0, -1, 0];
const BOX_FACES = [
  [2, 6, 7, 3],
  [1, 3, 7, 5],
  [4, 5, 7, 6],
  [0, 1, 5, 4],
  [0, 4, 6, 2],
  [0, 2, 3, 1],
];
const BOX_EDGES = Uint16Array.of(0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7);
const BOX_DIRECTIONS = Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1);

/** Reshapes a hull that `boxHull` made. */
export function resizeBoxHull({ vertices, planes }: Hull, min: Readonly<Vec3>, max: Readonly<Vec3>): void {
  for (let corner = 0; corner < 8; corner++) {
    vertices[corner * 3] = corner & 1 ? max.x : min.x;
    vertices[corner * 3 + 1] = corner & 2 ? max.y : min.y;
    vertices[corner * 3 + 2] = corner & 4 ? max.z : min.z;
  }
  planes[3] = max.y;
  planes[7] = max.x;
  planes[11] = max.z;
  planes[15] = -min.y;
  planes[19] = -min.x;
  planes[23] = -min.z;
}

export function boxHull(min: Readonly<Vec3>, max: Readonly<Vec3>): Hull {
  const hull = {
    vertices: new Float64Array(24),
    planes: Float64Array.from(BOX_PLANES),
    faces: BOX_FACES,
    edges: BOX_EDGES,
    directions: BOX_DIRECTIONS,
  };
  resizeBoxHull(hull, min, max);
  return hull;
}

interface Plane {
  normal: Vec3;
  d: number;
}

/** Normals that were once 32-bit are not quite of unit length, so they are made so. */
function readPlanes(planes: Float64Array): Plane[] {
  return Array.from({ length: planes.length / 4 }, (_, i) => {
    const normal = readVec3(vec3(), planes, i * 4);
    const d = planes[i * 4 + 3] / (length(normal) || 1);
    return { normal: normalize(normal, normal), d };
  });
}

/** A square on the plane, counter-clockwise about its normal, that covers the ball of `radius` around `center`. */
function squareOn({ normal, d }: Plane, center: Vec3, radius: number): Vec3[] {
  const middle = addScaled(vec3(), center, normal, d - dot(normal, center));
  const u = cross(vec3(), normal, Math.abs(normal.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0));
  const v = cross(vec3(), normal, normalize(u, u));
  const corner = (a: number, b: number) => addScaled(vec3(), addScaled(vec3(), middle, u, a), v, b);
  return [corner(-radius, -radius), corner(radius, -radius), corner(radius, radius), corner(-radius, radius)];
}

function clipPolygon(polygon: Vec3[], { normal, d }: Plane): Vec3[] {
  const kept: Vec3[] = [];
  polygon.forEach((point, index) => {
    const next = polygon[(index + 1) % polygon.length];
    const here = dot(normal, point) - d;
    const there = dot(normal, next) - d;
    if (here <= 0) kept.push(point);
    if (here * there < 0) kept.push(addScaled(vec3(), point, subtract(vec3(), next, point), here / (here - there)));
  });
  return kept;
}

function assembleHull(polygons: { plane: Plane; corners: Vec3[] }[]): Hull | undefined {
  const points: Vec3[] = [];
  const indexOf = (corner: Vec3): number => {
    const known = points.findIndex((point) => distance(point, corner) < WELD);
    return known >= 0 ? known : points.push(corner) - 1;
  };
  const sides = polygons
    .map(({ plane, corners }) => ({ plane, face: [...new Set(corners.map(indexOf))] }))
    .filter(({ face }) => face.length >= 3);
  if (sides.length < 4) return undefined;

  const edges = new Map<number, [number, number]>();
  const directions: Vec3[] = [];
  for (const { face } of sides) {
    face.forEach((a, corner) => {
      const b = face[(corner + 1) % face.length];
      edges.set(Math.min(a, b) * points.length + Math.max(a, b), [a, b]);
      const along = normalize(vec3(), subtract(vec3(), points[b], points[a]));
      if (directions.every((known) => Math.abs(dot(known, along)) < 1 - SAME_DIRECTION)) directions.push(along);
    });
  }
  const flatten = (vectors: Vec3[]) => Float64Array.from(vectors.flatMap(({ x, y, z }) => [x, y, z]));
  return {
    vertices: flatten(points),
    planes: Float64Array.from(sides.flatMap(({ plane: { normal, d } }) => [normal.x, normal.y, normal.z, d])),
    faces: sides.map(({ face }) => face),
    edges: Uint16Array.from([...edges.values()].flat()),
    directions: flatten(directions),
  };
}

/** What is left of a box after the planes have cut it, or undefined if nothing is. */
export function cutBox(min: Readonly<Vec3>, max: Readonly<Vec3>, cuts: Float64Array): Hull | undefined {
  if (!(min.x <= max.x && min.y <= max.y && min.z <= max.z)) return undefined;
  const box = boxHull(min, max);
  const corners = Array.from({ length: 8 }, (_, corner) => readVec3(vec3(), box.vertices, corner * 3));
  const cutting = readPlanes(cuts).filter(({ normal, d }) => corners.some((corner) => dot(normal, corner) - d > WELD));
  if (cutting.length === 0) return box;

  // Of two planes that face the same way only the inner one counts; clipping one by the other would leave noise.
  const planes: Plane[] = [];
  for (const plane of [...cutting, ...readPlanes(box.planes)]) {
    const twin = planes.find(({ normal }) => dot(normal, plane.normal) > 1 - SAME_DIRECTION);
    if (twin) twin.d = Math.min(twin.d, plane.d);
    else planes.push(plane);
  }
  const center = vec3((min.x + max.x) / 2, (min.y + max.y) / 2, (min.z + max.z) / 2);
  const radius = distance(min, max);
  return assembleHull(
    planes.map((plane) => ({
      plane,
      corners: planes.filter((other) => other !== plane).reduce(clipPolygon, squareOn(plane, center, radius)),
    })),
  );
}

export function brushHull({ bounds, firstPlane, planes }: BrushSet, index: number): Hull | undefined {
  return cutBox(
    readVec3(vec3(), bounds, index * 6),
    readVec3(vec3(), bounds, index * 6 + 3),
    planes.subarray(firstPlane[index] * 4, firstPlane[index + 1] * 4),
  );
}

/** A rigid-body engine is faster and steadier on a box that it knows to be one. */
export function hullShape({ vertices, faces }: Hull): ColliderShape {
  if (faces !== BOX_FACES) return { type: 'hull', points: vertices };
  const min = readVec3(vec3(), vertices, 0);
  const half = subtract(vec3(), readVec3(vec3(), vertices, 21), min);
  return { type: 'box', center: addScaled(vec3(), min, half, 0.5), half: scale(half, half, 0.5) };
}
