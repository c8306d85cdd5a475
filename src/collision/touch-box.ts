import { quat, rotate } from '../core/quat.ts';
import { copyVec3, cross, readVec3, type Vec3, vec3 } from '../core/vec3.ts';
import type { Hull } from './hull.ts';
import { PARALLEL, TOUCHING, type Touch } from './touch.ts';
import { SKIN_KEPT, touchPlanes } from './touch-planes.ts';
import type { Trace } from './trace.ts';

const NO_EXTENT = vec3();
const NO_ROTATION = quat();
const UNIT_AXES = [vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)];

const _axes = [vec3(), vec3(), vec3()];
const _half = vec3();
const _axis = vec3();
const _edge = vec3();
let _planes = new Float64Array(256);
let _count = 0;

/** Adds the two planes across `axis` that bound hull and box together. False if one of them keeps the path clear. */
function addSlab(trace: Readonly<Trace>, vertices: Float64Array, axis: Readonly<Vec3>): boolean {
  const squared = axis.x * axis.x + axis.y * axis.y + axis.z * axis.z;
  if (squared < 1e-12) return true;
  const inverse = 1 / Math.sqrt(squared);
  const x = axis.x * inverse;
  const y = axis.y * inverse;
  const z = axis.z * inverse;
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < vertices.length; i += 3) {
    const along = x * vertices[i] + y * vertices[i + 1] + z * vertices[i + 2];
    if (along < low) low = along;
    if (along > high) high = along;
  }
  const u = _axes[0];
  const v = _axes[1];
  const w = _axes[2];
  const reach =
    Math.abs(x * u.x + y * u.y + z * u.z) * _half.x +
    Math.abs(x * v.x + y * v.y + z * v.z) * _half.y +
    Math.abs(x * w.x + y * w.y + z * w.z) * _half.z;

  const { from, delta } = trace;
  const start = x * from.x + y * from.y + z * from.z;
  const travel = x * delta.x + y * delta.y + z * delta.z;
  const above = start - high - reach;
  const below = low - reach - start;
  const kept = trace.skin * SKIN_KEPT;
  if (above > -TOUCHING && (travel >= -PARALLEL || above + travel > kept)) return false;
  if (below > -TOUCHING && (travel <= PARALLEL || below - travel > kept)) return false;

  const at = _count * 4;
  _planes[at] = x;
  _planes[at + 1] = y;
  _planes[at + 2] = z;
  _planes[at + 3] = high + reach;
  _planes[at + 4] = -x;
  _planes[at + 5] = -y;
  _planes[at + 6] = -z;
  _planes[at + 7] = reach - low;
  _count += 2;
  return true;
}

/** Sweeps a box, upright or turned, against a hull by separating axes: faces of both, and each pair of edges. */
export function touchHullWithBox(out: Touch, trace: Readonly<Trace>, { vertices, planes, directions }: Hull): boolean {
  const turned = trace.shape === 'turnedBox';
  copyVec3(_half, turned ? trace.half : trace.extent);
  for (let i = 0; i < 3; i++) rotate(_axes[i], UNIT_AXES[i], turned ? trace.rotation : NO_ROTATION);
  const needed = (planes.length / 4 + 3 + directions.length) * 8;
  if (_planes.length < needed) _planes = new Float64Array(needed * 2);
  _count = 0;

  for (let i = 0; i < planes.length; i += 4) {
    if (!addSlab(trace, vertices, readVec3(_axis, planes, i))) return false;
  }
  for (let i = 0; i < 3; i++) {
    if (!addSlab(trace, vertices, _axes[i])) return false;
  }
  for (let i = 0; i < directions.length; i += 3) {
    readVec3(_edge, directions, i);
    for (let j = 0; j < 3; j++) {
      if (!addSlab(trace, vertices, cross(_axis, _edge, _axes[j]))) return false;
    }
  }
  return touchPlanes(out, trace, _planes, _count, NO_EXTENT);
}
