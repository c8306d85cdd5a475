import { emptyBounds, growBounds } from '../core/bounds.ts';
import { add, cross, dot, length, normalize, readVec3, subtract, type Vec3, vec3 } from '../core/vec3.ts';
import type { ColliderShape } from './collider.ts';
import { boxHull, cutBox, type Hull } from './hull.ts';

/** How far outside a plane, as a share of the hull's size, a point may lie and still count as on it. */
const FLATNESS = 1e-7;

interface Face {
  corners: [number, number, number];
  normal: Vec3;
  d: number;
}

function faceOf(points: Vec3[], a: number, b: number, c: number): Face {
  const normal = cross(vec3(), subtract(vec3(), points[b], points[a]), subtract(vec3(), points[c], points[a]));
  return { corners: [a, b, c], normal: normalize(normal, normal), d: dot(normal, points[a]) };
}

function furthest(points: Vec3[], measure: (point: Vec3) => number): number {
  return points.reduce((best, point, index) => (measure(point) > measure(points[best]) ? index : best), 0);
}

/** Grows a hull from one two-sided triangle, always by the point furthest outside it. */
function enclose(points: Vec3[], tolerance: number): Face[] {
  const from = (index: number, point: Vec3) => subtract(vec3(), point, points[index]);
  const a = furthest(points, ({ x, y, z }) => x + y * 0.7 + z * 0.3);
  const b = furthest(points, (point) => length(from(a, point)));
  const c = furthest(points, (point) => length(cross(vec3(), from(a, points[b]), from(a, point))));
  let faces = [faceOf(points, a, b, c), faceOf(points, a, c, b)];
  for (let added = 0; added < points.length; added++) {
    const heights = points.map((point) => Math.max(...faces.map(({ normal, d }) => dot(normal, point) - d)));
    const next = heights.indexOf(Math.max(...heights));
    if (!(heights[next] > tolerance)) break;
    const seen = faces.filter(({ normal, d }) => dot(normal, points[next]) - d > tolerance);
    const edges = seen.flatMap(({ corners }) => corners.map((start, i) => [start, corners[(i + 1) % 3]]));
    const horizon = edges.filter(([start, end]) => !edges.some(([other, back]) => other === end && back === start));
    faces = [
      ...faces.filter((face) => !seen.includes(face)),
      ...horizon.map(([start, end]) => faceOf(points, start, end, next)),
    ];
  }
  return faces;
}

/** The convex hull of points, three numbers each. */
export function hullOfPoints(coordinates: ArrayLike<number>): Hull | undefined {
  const points = Array.from({ length: coordinates.length / 3 }, (_, i) => readVec3(vec3(), coordinates, i * 3));
  if (points.length < 4) return undefined;
  const bounds = emptyBounds();
  for (const point of points) growBounds(bounds, point);
  const faces = enclose(points, length(subtract(vec3(), bounds.max, bounds.min)) * FLATNESS);
  return cutBox(bounds.min, bounds.max, Float64Array.from(faces.flatMap(({ normal: { x, y, z }, d }) => [x, y, z, d])));
}

/** Undefined for a shape that has no edges, or no volume. */
export function hullOfShape(shape: ColliderShape): Hull | undefined {
  if (shape.type === 'hull') return hullOfPoints(shape.points);
  return shape.type === 'box'
    ? boxHull(subtract(vec3(), shape.center, shape.half), add(vec3(), shape.center, shape.half))
    : undefined;
}
