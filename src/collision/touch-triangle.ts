import { cross, isZero, normalize, readVec3, scale, subtract, type Vec3, vec3 } from '../core/vec3.ts';
import type { Hull } from './hull.ts';
import type { TrianglePatch } from './solid-data.ts';
import type { Touch } from './touch.ts';
import { touchHull } from './touch-hull.ts';
import type { Trace } from './trace.ts';

/** How far past an edge, as a share of the triangle, a ray still hits: none may slip between two neighbours. */
const EDGE_SLACK = 1e-9;

const _vertices = new Float64Array(9);
const _planes = new Float64Array(20);
/** A triangle is a hull with no thickness: two faces, and a plane along each edge to close it. */
const _closed: Hull = {
  vertices: _vertices,
  planes: _planes,
  faces: [],
  edges: Uint16Array.of(0, 1, 1, 2, 2, 0),
  directions: new Float64Array(9),
};
/** Separating axes are tried both ways, so a box needs the one plane. */
const _flat: Hull = { ..._closed, planes: _planes.subarray(0, 4) };
const _edges = [vec3(), vec3(), vec3()];
const _corner = vec3();
const _normal = vec3();
const _side = vec3();

function writePlane(index: number, normal: Readonly<Vec3>, corner: number): void {
  readVec3(_corner, _vertices, corner * 3);
  _planes[index * 4] = normal.x;
  _planes[index * 4 + 1] = normal.y;
  _planes[index * 4 + 2] = normal.z;
  _planes[index * 4 + 3] = normal.x * _corner.x + normal.y * _corner.y + normal.z * _corner.z;
}

function touchWithRay(out: Touch, { from, delta }: Readonly<Trace>, patch: TrianglePatch, triangle: number): boolean {
  const { positions, indices } = patch;
  const a = indices[triangle * 3] * 3;
  const b = indices[triangle * 3 + 1] * 3;
  const c = indices[triangle * 3 + 2] * 3;
  const ux = positions[b] - positions[a];
  const uy = positions[b + 1] - positions[a + 1];
  const uz = positions[b + 2] - positions[a + 2];
  const vx = positions[c] - positions[a];
  const vy = positions[c + 1] - positions[a + 1];
  const vz = positions[c + 2] - positions[a + 2];
  const nx = uy * vz - uz * vy;
  const ny = uz * vx - ux * vz;
  const nz = ux * vy - uy * vx;
  const approach = -(nx * delta.x + ny * delta.y + nz * delta.z);
  if (approach === 0) return false;

  const x = from.x - positions[a];
  const y = from.y - positions[a + 1];
  const z = from.z - positions[a + 2];
  const inverse = 1 / approach;
  const fraction = (nx * x + ny * y + nz * z) * inverse;
  if (fraction < 0 || fraction > 1) return false;
  const wx = y * delta.z - z * delta.y;
  const wy = z * delta.x - x * delta.z;
  const wz = x * delta.y - y * delta.x;
  const alongU = (vx * wx + vy * wy + vz * wz) * inverse;
  const alongV = -(ux * wx + uy * wy + uz * wz) * inverse;
  if (alongU < -EDGE_SLACK || alongV < -EDGE_SLACK || alongU + alongV > 1 + EDGE_SLACK) return false;

  const toUnit = Math.sign(approach) / Math.sqrt(nx * nx + ny * ny + nz * nz);
  out.normal.x = nx * toUnit;
  out.normal.y = ny * toUnit;
  out.normal.z = nz * toUnit;
  out.fraction = fraction;
  out.depth = 0;
  out.blocks = true;
  return true;
}

/** Fills `out` and returns true if the trace meets the triangle, from either side. */
export function touchTriangle(out: Touch, trace: Readonly<Trace>, patch: TrianglePatch, triangle: number): boolean {
  if (trace.shape === 'ray') return touchWithRay(out, trace, patch, triangle);

  for (let i = 0; i < 9; i++) _vertices[i] = patch.positions[patch.indices[triangle * 3 + ((i / 3) | 0)] * 3 + (i % 3)];
  for (let i = 0; i < 3; i++) {
    const edge = readVec3(_edges[i], _vertices, ((i + 1) % 3) * 3);
    normalize(edge, subtract(edge, edge, readVec3(_corner, _vertices, i * 3)));
    _closed.directions[i * 3] = edge.x;
    _closed.directions[i * 3 + 1] = edge.y;
    _closed.directions[i * 3 + 2] = edge.z;
  }
  if (isZero(cross(_normal, _edges[0], _edges[1]))) return false;
  writePlane(0, normalize(_normal, _normal), 0);
  if (trace.shape !== 'sphere') return touchHull(out, trace, _flat);

  writePlane(1, scale(_side, _normal, -1), 0);
  for (let i = 0; i < 3; i++) writePlane(2 + i, cross(_side, _edges[i], _normal), i);
  return touchHull(out, trace, _closed);
}
