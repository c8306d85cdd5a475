import { cross, dot, length, normalize, readVec3, scale, subtract, type Vec3, vec3 } from '../core/vec3.ts';
import { type Hull, SAME_DIRECTION } from './hull.ts';

const AXES = [vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)];

/** How far inside a plane, in metres, an edge may lie and still count as touching it. */
const ON_PLANE = 1e-4;

/**
 * The hull's planes, then those that an upright box also needs: pushed out by the box, they enclose exactly the
 * places where the two overlap. Without them the pushed-out faces would meet in long invisible spikes.
 */
export function bevelPlanes({ vertices, planes, edges }: Hull): Float64Array {
  const all = [...planes];
  const points = Array.from({ length: vertices.length / 3 }, (_, i) => readVec3(vec3(), vertices, i * 3));
  const known = vec3();

  const addBothWays = (axis: Vec3, through?: Vec3): void => {
    for (const normal of [axis, scale(vec3(), axis, -1)]) {
      const d = points.reduce((furthest, point) => Math.max(furthest, dot(normal, point)), -Infinity);
      let wanted = !through || dot(normal, through) > d - ON_PLANE;
      for (let i = 0; wanted && i < all.length; i += 4) {
        wanted = dot(readVec3(known, all, i), normal) < 1 - SAME_DIRECTION;
      }
      if (wanted) all.push(normal.x, normal.y, normal.z, d);
    }
  };

  for (const axis of AXES) addBothWays(axis);
  for (let i = 0; i < edges.length; i += 2) {
    const along = normalize(vec3(), subtract(vec3(), points[edges[i + 1]], points[edges[i]]));
    for (const axis of AXES) {
      const across = cross(vec3(), along, axis);
      if (length(across) > 1e-6) addBothWays(normalize(across, across), points[edges[i]]);
    }
  }
  return Float64Array.from(all);
}
