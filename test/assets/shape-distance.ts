import { Vector3 } from 'three';
import { ConvexHull } from 'three/addons/math/ConvexHull.js';

export const pointsOf = (numbers) =>
  Array.from({ length: numbers.length / 3 }, (_, n) => new Vector3().fromArray(numbers, 3 * n));

function distanceFunction(shape) {
  if (shape.type === 'hull') {
    const { faces } = new ConvexHull().setFromPoints(pointsOf(shape.points));
    return (point) => Math.max(...faces.map((face) => face.distanceToPoint(point)));
  }
  return (point) => {
    const { x, y, z } = point.clone().sub(shape.center);
    if (shape.type === 'sphere') return Math.hypot(x, y, z) - shape.radius;
    if (shape.type === 'cylinder') return Math.max(Math.hypot(x, z) - shape.radius, Math.abs(y) - shape.halfHeight);
    return Math.max(Math.abs(x) - shape.half.x, Math.abs(y) - shape.half.y, Math.abs(z) - shape.half.z);
  };
}

/** How far a point is outside a model's collision, by three.js's hulls. It is negative inside. */
export function distanceTo(shapes) {
  const functions = shapes.map(distanceFunction);
  return (point) => Math.min(...functions.map((distance) => distance(new Vector3().copy(point))));
}

/** The points of a shape that stick out furthest. */
export function extremesOf(shape) {
  if (shape.type === 'hull') return pointsOf(shape.points);
  const { center, radius, half, halfHeight } = shape;
  const compass = [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ];
  const offsets = [-1, 1].flatMap((up) => {
    if (shape.type === 'box') return compass.map(([a, b]) => [(a + b) * half.x, up * half.y, (a - b) * half.z]);
    if (shape.type === 'cylinder') return compass.map(([a, b]) => [a * radius, up * halfHeight, b * radius]);
    return [
      [up * radius, 0, 0],
      [0, up * radius, 0],
      [0, 0, up * radius],
    ];
  });
  return offsets.map((offset) => new Vector3(...offset).add(center));
}
