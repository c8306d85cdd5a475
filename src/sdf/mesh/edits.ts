// Lets stored values stand in for a shape's own, as for clay. Cells that they leave as they were keep their creases.
import type { MeshBuffers } from './buffers.ts';
import { CASES } from './cases.ts';
import type { Field } from './field.ts';
import { LAYOUT } from './layout.ts';
import { type Brick, CELL_POINTS } from './vertices.ts';

const { MIDDLES, POINTS, ROW, SIDE, VALUES } = LAYOUT;
const { CORNER_STEP } = CASES;

/** Lattice points that samples cover beyond a chunk's cells: they run from `min − 2` to `min + size + 1`. */
export const SAMPLE_MARGIN = 2;

/** `size + 4` points along each axis, X fastest and then Y. */
export interface ChunkSamples {
  values: Float32Array;
  /** Linear red, green and blue for each point. Without them, changed cells have the shape's colour. */
  colors?: Float32Array;
}

const isChanged = new Uint8Array(POINTS);

/** Swaps a brick's values for the stored ones. The samples start one point before the lattice. */
export function applyEdits(
  { floats, lattice }: Field,
  x: number,
  y: number,
  z: number,
  { values }: ChunkSamples,
): void {
  const [nx, ny, nz] = lattice.count;
  for (let k = 0; k < SIDE && z + k <= nz; k++) {
    for (let j = 0; j < SIDE && y + j <= ny; j++) {
      const row = x + 1 + (nx + 3) * (y + j + 1 + (ny + 3) * (z + k + 1));
      for (let i = 0, point = SIDE * (j + SIDE * k); i < SIDE && x + i <= nx; i++, point++) {
        isChanged[point] = floats[VALUES + point] === values[row + i] ? 0 : 1;
        floats[VALUES + point] = values[row + i] || 0;
      }
    }
  }
}

/** Places the vertices of changed cells from the samples alone. */
export function placeEdited(
  { floats, lattice }: Field,
  brick: Brick,
  mesh: MeshBuffers,
  { values, colors }: ChunkSamples,
): void {
  const { start, count, origin, cell: size } = lattice;
  const strides = [1, count[0] + 3, (count[0] + 3) * (count[1] + 3)];
  const isEdited = (vertex: number) =>
    CORNER_STEP.some((step) => isChanged[CELL_POINTS[brick.cell[vertex]] - VALUES + step]);
  for (let vertex = 0; vertex < brick.count; vertex++) {
    if (!isEdited(vertex)) continue;
    const cell = brick.cell[vertex];
    const middle = [0, 1, 2].map((axis) => floats[MIDDLES + axis * ROW + vertex]);
    const first = [brick.x + (cell & 3), brick.y + ((cell >> 2) & 3), brick.z + (cell >> 4)];
    const [normal, color] = [
      [0, 0, 0],
      [0, 0, 0],
    ];
    for (let corner = 0; corner < 8; corner++) {
      let [weight, point] = [1, 0];
      for (let axis = 0; axis < 3; axis++) {
        const side = (corner >> axis) & 1;
        weight *= side ? middle[axis] : 1 - middle[axis];
        point += (first[axis] - start[axis] + side + 1) * strides[axis];
      }
      for (let axis = 0; axis < 3; axis++) {
        normal[axis] += weight * (values[point + strides[axis]] - values[point - strides[axis]]);
        if (colors) color[axis] += weight * colors[3 * point + axis];
      }
    }
    const length = Math.sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    for (let axis = 0, at = 3 * (brick.first + vertex); axis < 3; axis++, at++) {
      mesh.positions[at] = origin[axis] + (first[axis] + middle[axis]) * size;
      if (length > 0) mesh.normals[at] = normal[axis] / length;
      if (colors) mesh.colors[at] = color[axis];
    }
  }
  const rough = brick.rough.subarray(0, brick.roughCount).filter((vertex) => !isEdited(vertex));
  brick.rough.set(rough);
  brick.roughCount = rough.length;
}
