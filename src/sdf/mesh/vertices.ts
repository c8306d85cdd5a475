// Dual contouring: one vertex for each sheet of surface in a cell.
import type { MeshBuffers } from './buffers.ts';
import { CASES } from './cases.ts';
import type { Field } from './field.ts';
import { LAYOUT } from './layout.ts';

const { BRICK, NUDGE, NUDGED, PROBES, RESULTS, ROW, SIDE, VALUES } = LAYOUT;
const { CORNER_STEP, EDGE_END, EDGE_START, SHEET_EDGES } = CASES;

const CELLS = BRICK * BRICK * BRICK;
/** Crossings keep this far from lattice points, in cells, so that no two vertices fall on one spot. */
const CLEARANCE = 1 / 128;
/** A cell whose corners stray further than this from its tangent plane, in cells, may hold a crease. */
const FLATNESS = 0.12;

/** The vertices of the brick in hand. */
export class Brick {
  /** Its first lattice point. */
  x = 0;
  y = 0;
  z = 0;
  /** Its first vertex's number in the mesh. */
  first = 0;
  count = 0;
  /** The vertex's cell, as two bits for each axis. */
  readonly cell = new Uint16Array(4 * CELLS);
  readonly edges = new Uint16Array(4 * CELLS);
  /** The middle of the vertex's crossings, within its cell. */
  readonly middle = new Float64Array(12 * CELLS);
  /** Those that need a closer look. */
  readonly rough = new Uint16Array(4 * CELLS);
  roughCount = 0;
}

/** Where a cell's first corner is in `floats`. */
export const CELL_POINTS = Int32Array.from(
  { length: CELLS },
  (_, cell) => VALUES + (cell & 3) + SIDE * ((cell >> 2) & 3) + SIDE * SIDE * (cell >> 4),
);

const signs = new Int32Array(SIDE * SIDE);
const START_STEP = Int32Array.from(EDGE_START, (corner) => CORNER_STEP[corner]);
const END_STEP = Int32Array.from(EDGE_END, (corner) => CORNER_STEP[corner]);
/** For each edge: where it starts, and then which way it runs. */
const EDGE_LINES = Float64Array.from(
  [...EDGE_START].flatMap((start, edge) =>
    [start, 1 << (edge >> 2)].flatMap((bits) => [bits & 1, (bits >> 1) & 1, bits >> 2]),
  ),
);

/** Lists the sheets in the first `nx × ny × nz` cells, and notes each crossed cell in `cells` from `base` on. */
export function findSheets(
  field: Field,
  brick: Brick,
  cells: Int32Array,
  base: number,
  nx: number,
  ny: number,
  nz: number,
): void {
  const { bits } = field;
  let some = 0;
  let all = -1;
  for (let row = 0, at = VALUES; row < SIDE * SIDE; row++, at += SIDE) {
    const low = (bits[at] >>> 31) | ((bits[at + 1] >>> 31) << 1) | ((bits[at + 2] >>> 31) << 2);
    signs[row] = low | ((bits[at + 3] >>> 31) << 3) | ((bits[at + 4] >>> 31) << 4);
    some |= signs[row];
    all &= signs[row];
  }
  brick.count = 0;
  if (some === 0 || all === (1 << SIDE) - 1) return;
  const { cell: cellOf, edges, first } = brick;
  let count = 0;
  for (let z = 0; z < nz; z++) {
    for (let y = 0; y < ny; y++) {
      const row = y + SIDE * z;
      const a = signs[row];
      const b = signs[row + 1];
      const c = signs[row + SIDE];
      const d = signs[row + SIDE + 1];
      some = a | b | c | d;
      all = a & b & c & d;
      for (let left = (some | (some >> 1)) & ~(all & (all >> 1)) & ((1 << nx) - 1); left; left &= left - 1) {
        const x = 31 - Math.clz32(left & -left);
        const pattern = ((a >> x) & 3) | (((b >> x) & 3) << 2) | (((c >> x) & 3) << 4) | (((d >> x) & 3) << 6);
        const cell = x | (y << 2) | (z << 4);
        cells[base + cell] = ((first + count) << 8) | pattern;
        for (let sheet = 0; sheet < 4 && SHEET_EDGES[4 * pattern + sheet]; sheet++) {
          cellOf[count] = cell;
          edges[count++] = SHEET_EDGES[4 * pattern + sheet];
        }
      }
    }
  }
  brick.count = count;
}

/** Puts a probe at the middle of each sheet's crossings. */
export function findMiddles({ floats }: Field, brick: Brick): void {
  const { cell: cellOf, edges, middle, count } = brick;
  for (let vertex = 0; vertex < count; vertex++) {
    const cell = cellOf[vertex];
    const point = CELL_POINTS[cell];
    let x = 0;
    let y = 0;
    let z = 0;
    let crossings = 0;
    for (let left = edges[vertex]; left; left &= left - 1, crossings++) {
      const edge = 31 - Math.clz32(left & -left);
      const from = floats[point + START_STEP[edge]];
      const share = CLEARANCE + ((1 - 2 * CLEARANCE) * from) / (from - floats[point + END_STEP[edge]]);
      x += EDGE_LINES[6 * edge] + EDGE_LINES[6 * edge + 3] * share;
      y += EDGE_LINES[6 * edge + 1] + EDGE_LINES[6 * edge + 4] * share;
      z += EDGE_LINES[6 * edge + 2] + EDGE_LINES[6 * edge + 5] * share;
    }
    const each = 1 / crossings;
    middle[3 * vertex] = x * each;
    middle[3 * vertex + 1] = y * each;
    middle[3 * vertex + 2] = z * each;
    floats[PROBES + vertex] = brick.x + (cell & 3) + x * each;
    floats[PROBES + ROW + vertex] = brick.y + ((cell >> 2) & 3) + y * each;
    floats[PROBES + 2 * ROW + vertex] = brick.z + (cell >> 4) + z * each;
  }
}

/** Moves each middle onto the surface, which is enough where it is smooth, and lists the others as rough. */
export function placeVertices(field: Field, brick: Brick, mesh: MeshBuffers): void {
  const { floats, lattice } = field;
  const { cell: size, origin } = lattice;
  const left = origin[0];
  const bottom = origin[1];
  const back = origin[2];
  const { positions, normals, colors, sharp } = mesh;
  const { cell: cellOf, middle, rough, count, first } = brick;
  field.describe(count, true);
  let roughCount = 0;
  for (let vertex = 0, at = 3 * first; vertex < count; vertex++, at += 3) {
    const value = floats[RESULTS + vertex];
    const gx = (floats[NUDGED + vertex] - value) / NUDGE;
    const gy = (floats[NUDGED + ROW + vertex] - value) / NUDGE;
    const gz = (floats[NUDGED + 2 * ROW + vertex] - value) / NUDGE;
    const steepness = Math.sqrt(gx * gx + gy * gy + gz * gz);
    const cell = cellOf[vertex];
    const point = CELL_POINTS[cell];
    const x = middle[3 * vertex];
    const y = middle[3 * vertex + 1];
    const z = middle[3 * vertex + 2];

    const near = value - gx * x - gy * y - gz * z;
    const far = near + gz;
    const limit = FLATNESS * steepness;
    const isRough =
      +(Math.abs(floats[point] - near) >= limit) |
      +(Math.abs(floats[point + 1] - near - gx) >= limit) |
      +(Math.abs(floats[point + SIDE] - near - gy) >= limit) |
      +(Math.abs(floats[point + SIDE + 1] - near - gx - gy) >= limit) |
      +(Math.abs(floats[point + SIDE * SIDE] - far) >= limit) |
      +(Math.abs(floats[point + SIDE * SIDE + 1] - far - gx) >= limit) |
      +(Math.abs(floats[point + SIDE * SIDE + SIDE] - far - gy) >= limit) |
      +(Math.abs(floats[point + SIDE * SIDE + SIDE + 1] - far - gx - gy) >= limit);
    rough[roughCount] = vertex;
    roughCount += isRough;

    const scale = steepness > 0 ? 1 / steepness : 0;
    const pull = value * scale * scale * (1 - isRough);
    positions[at] = left + (brick.x + (cell & 3) + x - gx * pull) * size;
    positions[at + 1] = bottom + (brick.y + ((cell >> 2) & 3) + y - gy * pull) * size;
    positions[at + 2] = back + (brick.z + (cell >> 4) + z - gz * pull) * size;
    normals[at] = gx * scale;
    normals[at + 1] = steepness > 0 ? gy * scale : 1;
    normals[at + 2] = gz * scale;
    colors[at] = floats[RESULTS + ROW + vertex];
    colors[at + 1] = floats[RESULTS + 2 * ROW + vertex];
    colors[at + 2] = floats[RESULTS + 3 * ROW + vertex];
    sharp[first + vertex] = 0;
  }
  brick.roughCount = roughCount;
}
