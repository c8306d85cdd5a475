// Collision answers that share no code or method with ours: three.js's convex hull of a Minkowski sum for boxes and
// rays, and its nearest point on a triangle for spheres. A solid is just a list of its corners.

import { Box3, Plane, Ray, Triangle, Vector3 } from 'three';
import { ConvexHull } from 'three/addons/math/ConvexHull.js';

/** Every point where three of a brush's planes meet inside all the rest. */
export function brushCorners({ planes, firstPlane }, index) {
  const sides = [];
  for (let i = firstPlane[index]; i < firstPlane[index + 1]; i++) {
    sides.push(new Plane(new Vector3().fromArray(planes, i * 4), -planes[i * 4 + 3]));
  }
  const corners = [];
  for (const [i, a] of sides.entries()) {
    for (const [j, b] of sides.slice(0, i).entries()) {
      for (const c of sides.slice(0, j)) {
        const bc = b.normal.clone().cross(c.normal);
        const determinant = a.normal.dot(bc);
        if (Math.abs(determinant) < 1e-6) continue;
        const point = bc
          .multiplyScalar(a.constant)
          .addScaledVector(c.normal.clone().cross(a.normal), b.constant)
          .addScaledVector(a.normal.clone().cross(b.normal), c.constant)
          .divideScalar(-determinant);
        const inside = sides.every((side) => side.distanceToPoint(point) < 1e-5);
        if (inside && corners.every((corner) => corner.distanceTo(point) > 1e-4)) corners.push(point);
      }
    }
  }
  return corners;
}

export const solidOf = (corners) => ({ corners, bounds: new Box3().setFromPoints(corners) });

/** The brushes and triangles of `SolidData` that have a bit of `mask`. */
export function solidsOf({ brushes, patches }, mask) {
  const lists = [...brushes.contents].map((contents, index) => (contents & mask ? brushCorners(brushes, index) : []));
  for (const { positions, indices, contents } of patches) {
    for (let i = 0; contents & mask && i < indices.length; i += 3) {
      lists.push([0, 1, 2].map((corner) => new Vector3().fromArray(positions, indices[i + corner] * 3)));
    }
  }
  return lists.filter((corners) => corners.length >= 3).map(solidOf);
}

export function boxCorners(half, rotation) {
  return Array.from({ length: 8 }, (_, bits) => {
    const corner = new Vector3(bits & 1 ? 1 : -1, bits & 2 ? 1 : -1, bits & 4 ? 1 : -1).multiply(half);
    return rotation ? corner.applyQuaternion(rotation) : corner;
  });
}

/** Nudged by a micron, because the hull builder is unsteady on exactly coplanar points. */
function hullOf(points) {
  const nudge = (n) => Math.sin(n * 12.9898) * 1e-6;
  const nudged = points.map((point, i) => point.clone().add({ x: nudge(i), y: nudge(i + 0.3), z: nudge(i + 0.6) }));
  return new ConvexHull().setFromPoints(nudged);
}

const sumHull = ({ corners }, shape) =>
  hullOf(corners.flatMap((corner) => shape.map((offset) => corner.clone().sub(offset))));

export function trianglesOf({ corners }) {
  if (corners.length === 3) return [new Triangle(...corners)];
  return hullOf(corners).faces.map(
    ({ edge }) => new Triangle(edge.head().point, edge.next.head().point, edge.prev.head().point),
  );
}

function sweepPoints(solid, shape, ray) {
  const point = new Vector3();
  if (solid.corners.length === 3 && shape.length === 1) {
    return ray.intersectTriangle(...solid.corners, false, point)?.distanceTo(ray.origin) ?? Infinity;
  }
  const hull = sumHull(solid, shape);
  return hull.containsPoint(ray.origin) ? 0 : (hull.intersectRay(ray, point)?.distanceTo(ray.origin) ?? Infinity);
}

function sweepSphere(solid, radius, ray, range) {
  if (solid.corners.length > 3 && hullOf(solid.corners).containsPoint(ray.origin)) return 0;
  const triangles = trianglesOf(solid);
  const [center, nearest] = [new Vector3(), new Vector3()];
  const gap = (travel) =>
    Math.min(...triangles.map((face) => face.closestPointToPoint(ray.at(travel, center), nearest).distanceTo(center))) -
    radius;
  for (let travel = 0; travel <= range; ) {
    const free = gap(travel);
    if (free < 1e-7) return travel;
    travel += Math.max(free, 2e-5);
  }
  return Infinity;
}

/** How far a shape gets, or Infinity. It is a `radius`, or the `corners` of a box, or with neither a point. */
export function bruteSweep(solids, { from, direction, range, radius = 0, corners = [new Vector3()] }) {
  const ray = new Ray(new Vector3().copy(from), new Vector3().copy(direction).normalize());
  const reach = radius + Math.max(...corners.map((corner) => corner.length())) + 0.01;
  const around = new Box3();
  const point = new Vector3();
  let nearest = Infinity;
  for (const solid of solids) {
    around.copy(solid.bounds).expandByScalar(reach);
    const limit = Math.min(range, nearest);
    if (!around.containsPoint(ray.origin) && !(ray.intersectBox(around, point)?.distanceTo(ray.origin) <= limit))
      continue;
    nearest = Math.min(nearest, radius ? sweepSphere(solid, radius, ray, limit) : sweepPoints(solid, corners, ray));
  }
  return nearest <= range ? nearest : Infinity;
}

/** Whether an upright box overlaps any of the solids. */
export function bruteOverlap(solids, center, half) {
  const bounds = new Box3().setFromCenterAndSize(center, new Vector3().copy(half).multiplyScalar(2));
  return solids.some((solid) => {
    if (!solid.bounds.intersectsBox(bounds)) return false;
    if (solid.corners.length === 3) return bounds.intersectsTriangle(new Triangle(...solid.corners));
    solid.triangles ??= trianglesOf(solid);
    solid.hull ??= hullOf(solid.corners);
    return solid.hull.containsPoint(center) || solid.triangles.some((face) => bounds.intersectsTriangle(face));
  });
}
