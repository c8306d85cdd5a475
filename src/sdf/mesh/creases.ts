// Puts a rough cell's vertex where the tangent planes at its crossings meet, which keeps edges and corners.
import type { MeshBuffers } from './buffers.ts';
import { CASES } from './cases.ts';
import type { Field } from './field.ts';
import { LAYOUT } from './layout.ts';
import { type Brick, CELL_POINTS } from './vertices.ts';

const { MIDDLES, NUDGE, NUDGED, POINTS, PROBES, RESULTS, ROW, VALUES } = LAYOUT;
const { CORNER_STEP, EDGE_END, EDGE_START } = CASES;

/** A crease can bend the field within an edge, so halve it a few times before trusting a straight line. */
const HALVINGS = 3;
/** Holds a vertex near the middle in directions that the planes hardly fix. Each round takes back more of it. */
const DAMPING = 0.05;
const ROUNDS = 5;
/** Several cells can find one corner. Stopping just short of it keeps their vertices apart. */
const SHORT = 0.998;
/** The length of the mean normal below which the planes make a crease. */
const CREASE = 0.985;
/** How far off the surface a vertex may be, in cells. */
const TOLERANCE = 0.15;

// Up to four cells share a crossing, and so its probe.
const probeOfEdge = new Int16Array(3 * POINTS);
const probeOfCrossing = new Int16Array(ROW);
// For each probe: its row of `PROBES`, and the stretch of its edge that holds the crossing, with the values at its ends.
const rows = new Int32Array(ROW);
const starts = new Float64Array(ROW);
const ends = new Float64Array(2 * ROW);
// For each vertex: where it is to go, and how steep the field is there.
const targets = new Float64Array(ROW);
const steepnesses = new Float64Array(ROW / 3 + 1);

function findCrossings(field: Field, brick: Brick): void {
  const { floats } = field;
  let count = 0;
  probeOfEdge.fill(-1);
  for (let at = 0, crossing = 0; at < brick.roughCount; at++) {
    const cell = brick.cell[brick.rough[at]];
    for (let left = brick.edges[brick.rough[at]]; left; left &= left - 1) {
      const edge = 31 - Math.clz32(left & -left);
      const corner = EDGE_START[edge];
      const key = 3 * (CELL_POINTS[cell] - VALUES + CORNER_STEP[corner]) + (edge >> 2);
      const known = probeOfEdge[key];
      probeOfCrossing[crossing++] = known < 0 ? count : known;
      if (known >= 0) continue;
      probeOfEdge[key] = count;
      floats[PROBES + count] = brick.x + (cell & 3) + (corner & 1);
      floats[PROBES + ROW + count] = brick.y + ((cell >> 2) & 3) + ((corner >> 1) & 1);
      floats[PROBES + 2 * ROW + count] = brick.z + (cell >> 4) + (corner >> 2);
      rows[count] = PROBES + (edge >> 2) * ROW + count;
      starts[count] = floats[rows[count]];
      ends[2 * count] = floats[CELL_POINTS[cell] + CORNER_STEP[corner]];
      ends[2 * count++ + 1] = floats[CELL_POINTS[cell] + CORNER_STEP[EDGE_END[edge]]];
    }
  }
  let width = 1;
  for (let round = 0; round < HALVINGS; round++) {
    width /= 2;
    for (let at = 0; at < count; at++) floats[rows[at]] = starts[at] + width;
    field.measure(count);
    for (let at = 0; at < count; at++) {
      const value = floats[RESULTS + at];
      // Without a branch, which would be guessed wrong half of the time.
      const side = +(value < 0) ^ +(ends[2 * at] < 0);
      ends[2 * at + side] = value;
      starts[at] += width * (1 - side);
    }
  }
  for (let at = 0; at < count; at++)
    floats[rows[at]] = starts[at] + (width * ends[2 * at]) / (ends[2 * at] - ends[2 * at + 1]);
  field.describe(count, false);
}

const towards = (target: number, own: number) => own + (target - own) * SHORT;

/** Fills `targets` for one vertex, whose crossings begin at `crossing`, and gives the next one's first. */
function meetPlanes({ floats }: Field, brick: Brick, mesh: MeshBuffers, at: number, crossing: number): number {
  const vertex = brick.rough[at];
  const cell = brick.cell[vertex];
  const left = brick.x + (cell & 3);
  const bottom = brick.y + ((cell >> 2) & 3);
  const back = brick.z + (cell >> 4);
  let end = crossing;
  let mx = 0;
  let my = 0;
  let mz = 0;
  for (let edges = brick.edges[vertex]; edges; edges &= edges - 1, end++) {
    const probe = PROBES + probeOfCrossing[end];
    mx += floats[probe] - left;
    my += floats[probe + ROW] - bottom;
    mz += floats[probe + 2 * ROW] - back;
  }
  const count = end - crossing;
  mx /= count;
  my /= count;
  mz /= count;

  // The normal equations, about the middle of the crossings.
  let xx = DAMPING;
  let yy = DAMPING;
  let zz = DAMPING;
  let xy = 0;
  let xz = 0;
  let yz = 0;
  let bx = 0;
  let by = 0;
  let bz = 0;
  let sx = 0;
  let sy = 0;
  let sz = 0;
  let steepest = 0;
  for (let next = crossing; next < end; next++) {
    const probe = probeOfCrossing[next];
    const value = floats[RESULTS + probe];
    const gx = floats[NUDGED + probe] - value;
    const gy = floats[NUDGED + ROW + probe] - value;
    const gz = floats[NUDGED + 2 * ROW + probe] - value;
    const steepness = Math.sqrt(gx * gx + gy * gy + gz * gz);
    if (steepness === 0) continue;
    const nx = gx / steepness;
    const ny = gy / steepness;
    const nz = gz / steepness;
    const offset =
      nx * (floats[PROBES + probe] - left - mx) +
      ny * (floats[PROBES + ROW + probe] - bottom - my) +
      nz * (floats[PROBES + 2 * ROW + probe] - back - mz);
    xx += nx * nx;
    yy += ny * ny;
    zz += nz * nz;
    xy += nx * ny;
    xz += nx * nz;
    yz += ny * nz;
    bx += nx * offset;
    by += ny * offset;
    bz += nz * offset;
    sx += nx;
    sy += ny;
    sz += nz;
    steepest = Math.max(steepest, steepness);
  }
  const ax = yy * zz - yz * yz;
  const ay = xx * zz - xz * xz;
  const az = xx * yy - xy * xy;
  const axy = xz * yz - xy * zz;
  const axz = xy * yz - xz * yy;
  const ayz = xy * xz - xx * yz;
  const inverse = 1 / (xx * ax + xy * axy + xz * axz);
  let x = 0;
  let y = 0;
  let z = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const rx = bx + DAMPING * x;
    const ry = by + DAMPING * y;
    const rz = bz + DAMPING * z;
    x = (ax * rx + axy * ry + axz * rz) * inverse;
    y = (axy * rx + ay * ry + ayz * rz) * inverse;
    z = (axz * rx + ayz * ry + az * rz) * inverse;
  }
  x = towards(mx + x, floats[MIDDLES + vertex]);
  y = towards(my + y, floats[MIDDLES + ROW + vertex]);
  z = towards(mz + z, floats[MIDDLES + 2 * ROW + vertex]);
  targets[3 * at] = left + x;
  targets[3 * at + 1] = bottom + y;
  targets[3 * at + 2] = back + z;
  // More than a cell outside its own, no place will do.
  const isNear = Math.max(Math.abs(x - 0.5), Math.abs(y - 0.5), Math.abs(z - 0.5)) < 1.5;
  steepnesses[at] = isNear ? steepest / NUDGE : 0;

  const length = Math.sqrt(sx * sx + sy * sy + sz * sz);
  const number = brick.first + vertex;
  mesh.sharp[number] = length < CREASE * count ? 1 : 0;
  if (length > 0.1) {
    mesh.normals[3 * number] = sx / length;
    mesh.normals[3 * number + 1] = sy / length;
    mesh.normals[3 * number + 2] = sz / length;
  }
  return end;
}

export function sharpenVertices(field: Field, brick: Brick, mesh: MeshBuffers): void {
  const { floats, lattice } = field;
  const count = brick.roughCount;
  findCrossings(field, brick);
  for (let at = 0, crossing = 0; at < count; at++) crossing = meetPlanes(field, brick, mesh, at, crossing);
  for (let at = 0; at < count; at++) {
    for (let axis = 0; axis < 3; axis++) floats[PROBES + axis * ROW + at] = targets[3 * at + axis];
  }
  field.measureAround(count);
  for (let at = 0; at < count; at++) {
    // Planes on a tight curve meet in mid air. Such a vertex stays at the middle of its crossings.
    if (!(Math.abs(floats[RESULTS + at]) < TOLERANCE * steepnesses[at])) continue;
    const place = 3 * (brick.first + brick.rough[at]);
    for (let axis = 0; axis < 3; axis++)
      mesh.positions[place + axis] = lattice.origin[axis] + targets[3 * at + axis] * lattice.cell;
  }
}
