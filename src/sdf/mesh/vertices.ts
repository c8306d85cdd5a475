// Dual contouring: one vertex for each sheet of surface in a cell.
import type { MeshBuffers } from './buffers.ts';
import { CASES } from './cases.ts';
import type { Field } from './field.ts';
import { LAYOUT } from './layout.ts';

const { BRICK, CELL, CORNERS, EDGES, NUDGED, PROBES, RESULTS, ROW, SIDE, VALUES } = LAYOUT;
const { SHEET_EDGES } = CASES;

const CELLS = BRICK * BRICK * BRICK;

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

/** Puts each vertex on the surface by the middle of its crossings, which is enough where it is smooth. Lists the others. */
export function placeVertices(field: Field, brick: Brick, mesh: MeshBuffers): void {
  const { floats } = field;
  const { positions, normals, colors, sharp } = mesh;
  const { cell: cellOf, edges, rough, count, first, x, y, z } = brick;
  for (let vertex = 0; vertex < count; vertex++) {
    const cell = cellOf[vertex];
    const point = CELL_POINTS[cell];
    floats[CELL + vertex] = x + (cell & 3);
    floats[CELL + ROW + vertex] = y + ((cell >> 2) & 3);
    floats[CELL + 2 * ROW + vertex] = z + (cell >> 4);
    floats[EDGES + vertex] = edges[vertex];
    floats[CORNERS + vertex] = floats[point];
    floats[CORNERS + ROW + vertex] = floats[point + 1];
    floats[CORNERS + 2 * ROW + vertex] = floats[point + SIDE];
    floats[CORNERS + 3 * ROW + vertex] = floats[point + SIDE + 1];
    floats[CORNERS + 4 * ROW + vertex] = floats[point + SIDE * SIDE];
    floats[CORNERS + 5 * ROW + vertex] = floats[point + SIDE * SIDE + 1];
    floats[CORNERS + 6 * ROW + vertex] = floats[point + SIDE * SIDE + SIDE];
    floats[CORNERS + 7 * ROW + vertex] = floats[point + SIDE * SIDE + SIDE + 1];
  }
  field.place(count);
  let roughCount = 0;
  for (let vertex = 0, at = 3 * first; vertex < count; vertex++, at += 3) {
    positions[at] = floats[PROBES + vertex];
    positions[at + 1] = floats[PROBES + ROW + vertex];
    positions[at + 2] = floats[PROBES + 2 * ROW + vertex];
    normals[at] = floats[NUDGED + vertex];
    normals[at + 1] = floats[NUDGED + ROW + vertex];
    normals[at + 2] = floats[NUDGED + 2 * ROW + vertex];
    colors[at] = floats[RESULTS + ROW + vertex];
    colors[at + 1] = floats[RESULTS + 2 * ROW + vertex];
    colors[at + 2] = floats[RESULTS + 3 * ROW + vertex];
    sharp[first + vertex] = 0;
    rough[roughCount] = vertex;
    roughCount += floats[EDGES + vertex] | 0;
  }
  brick.roughCount = roughCount;
}
