import { copyVec3, readVec3, type Vec3, vec3 } from '../core/vec3.ts';
import type { Hull } from './hull.ts';
import { PARALLEL, TOUCHING, type Touch } from './touch.ts';
import type { Trace } from './trace.ts';

/** A head-on hit takes two or three; a graze halves its error with each. */
const MAX_ADVANCES = 48;

/** The way from a hull to a point. Inside, `distance` is negative and `normal` is the way out. */
const _away = { distance: 0.5, normal: vec3() };
const _center = vec3();

function measureFromEdges({ vertices, edges }: Hull, point: Readonly<Vec3>): void {
  const { normal } = _away;
  let least = Infinity;
  for (let i = 0; i < edges.length; i += 2) {
    const a = edges[i] * 3;
    const b = edges[i + 1] * 3;
    const ex = vertices[b] - vertices[a];
    const ey = vertices[b + 1] - vertices[a + 1];
    const ez = vertices[b + 2] - vertices[a + 2];
    let x = point.x - vertices[a];
    let y = point.y - vertices[a + 1];
    let z = point.z - vertices[a + 2];
    const along = Math.min(Math.max((x * ex + y * ey + z * ez) / (ex * ex + ey * ey + ez * ez || 1), 0), 1);
    x -= ex * along;
    y -= ey * along;
    z -= ez * along;
    const squared = x * x + y * y + z * z;
    if (squared < least && squared > 0) {
      least = squared;
      _away.distance = Math.sqrt(squared);
      normal.x = x / _away.distance;
      normal.y = y / _away.distance;
      normal.z = z / _away.distance;
    }
  }
}

function measure(hull: Hull, point: Readonly<Vec3>): void {
  const { planes } = hull;
  let face = 0;
  let gap = -Infinity;
  for (let i = 0; i < planes.length; i += 4) {
    const above = planes[i] * point.x + planes[i + 1] * point.y + planes[i + 2] * point.z - planes[i + 3];
    if (above > gap) {
      gap = above;
      face = i;
    }
  }
  const normal = readVec3(_away.normal, planes, face);
  _away.distance = gap;
  if (gap <= 0) return;

  // If the nearest point is on a face at all, it is on the one whose plane is furthest.
  const x = point.x - normal.x * gap;
  const y = point.y - normal.y * gap;
  const z = point.z - normal.z * gap;
  for (let i = 0; i < planes.length; i += 4) {
    if (planes[i] * x + planes[i + 1] * y + planes[i + 2] * z - planes[i + 3] > 1e-9) {
      measureFromEdges(hull, point);
      return;
    }
  }
}

/** Sweeps a sphere against a hull by Newton's method on their distance, which is convex and so never overshoots. */
export function touchHullWithSphere(out: Touch, trace: Readonly<Trace>, hull: Hull): boolean {
  const { from, delta } = trace;
  const { normal } = _away;
  const radius = trace.extent.x;
  let fraction = 0;
  for (let advance = 0; ; advance++) {
    _center.x = from.x + delta.x * fraction;
    _center.y = from.y + delta.y * fraction;
    _center.z = from.z + delta.z * fraction;
    measure(hull, _center);
    const approach = -(normal.x * delta.x + normal.y * delta.y + normal.z * delta.z);
    // Aiming a hair too deep lets a sphere that rests on a floor pass over the floor's joints.
    const gap = _away.distance - radius - trace.skin + TOUCHING;
    if (gap < TOUCHING / 100 || advance === MAX_ADVANCES) {
      out.blocks = approach > PARALLEL;
      out.depth = advance === 0 ? Math.max(0, radius - _away.distance) : 0;
      out.fraction = out.blocks ? Math.max(0, fraction + (gap - TOUCHING) / approach) : 0;
      copyVec3(out.normal, normal);
      return true;
    }
    if (approach <= PARALLEL) return false;
    fraction += gap / approach;
    if (fraction > 1) return false;
  }
}
