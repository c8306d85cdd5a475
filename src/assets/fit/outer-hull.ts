import { addScaled, cross, dot, length, normalize, subtract, type Vec3, vec3 } from '../../core/vec3.ts';

interface Face {
  corners: [Vec3, Vec3, Vec3];
  normal: Vec3;
  /** The points above it, and the highest of them. */
  outside: Vec3[];
  summit?: Vec3;
  height: number;
}

/** A point must be this far above a face to count as outside. */
const MARGIN = 1e-7;

const _offset = vec3();

function heightAbove({ normal, corners }: Face, point: Vec3): number {
  return dot(normal, subtract(_offset, point, corners[0]));
}

function createFace(a: Vec3, b: Vec3, c: Vec3): Face {
  const normal = cross(vec3(), subtract(vec3(), b, a), subtract(_offset, c, a));
  return { corners: [a, b, c], normal: normalize(normal, normal), outside: [], height: 0 };
}

function shareOut(points: readonly Vec3[], faces: readonly Face[]): void {
  for (const point of points) {
    for (const face of faces) {
      const height = heightAbove(face, point);
      if (height <= MARGIN) continue;
      face.outside.push(point);
      if (height > face.height) [face.height, face.summit] = [height, point];
      break;
    }
  }
}

/**
 * Four points that lie far apart, and three square directions: along the first two, towards the third, and towards
 * the fourth. The last direction is the one in which the points are flattest, roughly.
 */
export function findSpan(points: readonly Vec3[]): { corners: Vec3[]; directions: Vec3[] } {
  const directions: Vec3[] = [];
  const rest = (out: Vec3, point: Vec3, origin: Vec3): Vec3 => {
    subtract(out, point, origin);
    for (const direction of directions) addScaled(out, out, direction, -dot(out, direction));
    return out;
  };
  const farthest = (candidates: readonly Vec3[], origin: Vec3): Vec3 => {
    let [best, most] = [candidates[0], -1];
    for (const point of candidates) {
      const reach = length(rest(_offset, point, origin));
      if (reach > most) [best, most] = [point, reach];
    }
    return best;
  };
  const corners = [farthest(points, points[0])];
  for (let n = 0; n < 3; n++) {
    corners.push(farthest(points, corners[0]));
    const direction = rest(vec3(), corners[n + 1], corners[0]);
    if (length(direction) < MARGIN)
      rest(direction, farthest([vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)], vec3()), vec3());
    directions.push(normalize(direction, direction));
  }
  return { corners, directions };
}

/**
 * The convex hull of at most `limit` of the points, which must not all lie in a plane. It grows by the point that
 * sticks out furthest, so stopping early loses the least, and it stops when none is out by more than `tolerance`.
 */
export function outerHull(points: readonly Vec3[], limit: number, tolerance = 0): { corners: Vec3[]; volume: number } {
  const [a, b, c, d] = findSpan(points).corners;
  const [p, q] = heightAbove(createFace(a, b, c), d) > 0 ? [c, b] : [b, c];
  let faces = [createFace(a, p, q), createFace(a, d, p), createFace(p, d, q), createFace(q, d, a)];
  shareOut(points, faces);

  for (let count = 4; count < limit; count++) {
    const { summit, height } = faces.reduce((best, face) => (face.height > best.height ? face : best));
    if (!summit || height <= tolerance) break;
    const seen = faces.filter((face) => heightAbove(face, summit) > MARGIN);
    const edges = seen.flatMap(({ corners }) => corners.map((from, n) => [from, corners[(n + 1) % 3]]));
    const horizon = edges.filter(([from, to]) => !edges.some((other) => other[0] === to && other[1] === from));
    const added = horizon.map(([from, to]) => createFace(from, to, summit));
    for (const { outside } of seen) shareOut(outside, added);
    faces = [...faces.filter((face) => !seen.includes(face)), ...added];
  }

  let volume = 0;
  for (const { corners } of faces) {
    const [x, y, z] = corners.map((corner) => subtract(vec3(), corner, a));
    volume += dot(x, cross(y, y, z)) / 6;
  }
  return { corners: [...new Set(faces.flatMap((face) => face.corners))], volume };
}
