import { copyQuat, invertQuat, multiplyQuat, type Quat, quat, rotate, unrotate } from '../core/quat.ts';
import { add, copyVec3, normalize, scale, subtract, type Vec3, vec3 } from '../core/vec3.ts';
import { boxHull, type Hull, resizeBoxHull } from './hull.ts';
import { PARALLEL, type Touch } from './touch.ts';
import { touchHull } from './touch-hull.ts';
import { touchHullWithSphere } from './touch-sphere.ts';
import { createTrace, type Trace } from './trace.ts';

export interface Pose {
  position: Vec3;
  rotation: Quat;
}

export interface Sphere {
  center: Vec3;
  radius: number;
}

const NO_ROTATION = quat();
const _local = createTrace();
const _box = boxHull(vec3(), vec3());
const _inverse = quat();
const _center = vec3();
const _corner = vec3();

/** Like `touchHull`, for a hull that has been moved and turned. The trace is moved instead of every vertex. */
export function touchPosedHull(out: Touch, trace: Readonly<Trace>, hull: Hull, pose: Readonly<Pose>): boolean {
  invertQuat(_inverse, pose.rotation);
  rotate(_local.from, subtract(_local.from, trace.from, pose.position), _inverse);
  rotate(_local.delta, trace.delta, _inverse);
  copyVec3(_local.extent, trace.extent);
  copyVec3(_local.half, trace.shape === 'box' ? trace.extent : trace.half);
  if (trace.shape === 'turnedBox') multiplyQuat(_local.rotation, _inverse, trace.rotation);
  else copyQuat(_local.rotation, _inverse);
  _local.shape = trace.shape === 'box' ? 'turnedBox' : trace.shape;
  _local.skin = trace.skin;
  if (!touchHull(out, _local, hull)) return false;
  // A 32-bit rotation is not quite of unit length.
  normalize(out.normal, rotate(out.normal, out.normal, pose.rotation));
  return true;
}

/** A box moving against a sphere is the sphere moving the other way against the box. */
function touchSphereWithBox(out: Touch, trace: Readonly<Trace>, sphere: Readonly<Sphere>): boolean {
  const turned = trace.shape === 'turnedBox';
  const half = turned ? trace.half : trace.extent;
  const rotation = turned ? trace.rotation : NO_ROTATION;
  resizeBoxHull(_box, scale(_corner, half, -1), half);
  unrotate(_local.from, subtract(_local.from, _center, trace.from), rotation);
  unrotate(_local.delta, scale(_local.delta, trace.delta, -1), rotation);
  _local.extent.x = sphere.radius;
  _local.skin = trace.skin;
  if (!touchHullWithSphere(out, _local, _box)) return false;
  scale(out.normal, rotate(out.normal, out.normal, rotation), -1);
  return true;
}

export function touchPosedSphere(
  out: Touch,
  trace: Readonly<Trace>,
  sphere: Readonly<Sphere>,
  pose: Readonly<Pose>,
): boolean {
  add(_center, rotate(_center, sphere.center, pose.rotation), pose.position);
  if (trace.shape === 'box' || trace.shape === 'turnedBox') return touchSphereWithBox(out, trace, sphere);

  const { delta } = trace;
  const away = subtract(out.normal, trace.from, _center);
  const reach = sphere.radius + trace.extent.x;
  const squared = away.x * away.x + away.y * away.y + away.z * away.z;
  const approach = -(away.x * delta.x + away.y * delta.y + away.z * delta.z);
  const outside = squared - (reach + trace.skin) * (reach + trace.skin);
  out.blocks = approach > PARALLEL;
  out.depth = Math.max(0, reach - Math.sqrt(squared));
  out.fraction = 0;
  if (outside > 0) {
    const radicand = approach * approach - outside * (delta.x * delta.x + delta.y * delta.y + delta.z * delta.z);
    if (!out.blocks || radicand < 0) return false;
    out.fraction = outside / (approach + Math.sqrt(radicand));
    away.x += delta.x * out.fraction;
    away.y += delta.y * out.fraction;
    away.z += delta.z * out.fraction;
  }
  if (squared === 0) away.y = 1;
  normalize(away, away);
  return out.fraction <= 1;
}
