import { DISPVERT_FLOATS, type Face, type Faces } from './formats/face-lumps.ts';
import { type Frame, placePoint } from './frame.ts';

const GREATEST_SIZE = 17;

/** Room for the flat grid of any displacement. */
export function createFlatGrid(): Float64Array {
  return new Float64Array(GREATEST_SIZE * GREATEST_SIZE * 3);
}

/**
 * Writes a displacement's vertices, row by row, from `at` in `positions`. `flat` gets where each lay on the face
 * before it was moved, in Source's space.
 */
export function placeDisplacement(
  positions: Float32Array,
  at: number,
  flat: Float64Array,
  { corners, vertices, displacements, displacementVertices: moves }: Faces,
  face: Face,
  frame: Frame,
): void {
  const { start, size, firstVertex } = displacements[face.displacement];
  let first = 0;
  let nearest = Infinity;
  for (let corner = 0; corner < 4; corner++) {
    const from = corners[face.firstCorner + corner] * 3;
    let gap = 0;
    for (let axis = 0; axis < 3; axis++) gap += Math.abs(vertices[from + axis] - start[axis]);
    if (gap < nearest) first = corner;
    nearest = Math.min(nearest, gap);
  }

  for (let axis = 0; axis < 3; axis++) {
    const a = vertices[corners[face.firstCorner + first] * 3 + axis];
    const b = vertices[corners[face.firstCorner + ((first + 1) & 3)] * 3 + axis];
    const c = vertices[corners[face.firstCorner + ((first + 2) & 3)] * 3 + axis];
    const d = vertices[corners[face.firstCorner + ((first + 3) & 3)] * 3 + axis];
    for (let row = 0; row < size; row++) {
      const left = a + ((b - a) * row) / (size - 1);
      const step = (d + ((c - d) * row) / (size - 1) - left) / (size - 1);
      for (let column = 0; column < size; column++) flat[(row * size + column) * 3 + axis] = left + step * column;
    }
  }

  for (let from = 0, move = firstVertex * DISPVERT_FLOATS; from < size * size * 3; from += 3, move += DISPVERT_FLOATS) {
    const distance = moves[move + 3];
    const x = flat[from] + moves[move] * distance;
    const y = flat[from + 1] + moves[move + 1] * distance;
    const z = flat[from + 2] + moves[move + 2] * distance;
    placePoint(positions, at + from, frame, x, y, z);
  }
}

const gridIndices = new Map<number, Uint16Array>();

/** The triangles of a grid of `size`² vertices, counter-clockwise. The array is shared: never change or transfer it. */
export function gridTriangles(size: number): Uint16Array {
  let indices = gridIndices.get(size);
  if (!indices) {
    const list: number[] = [];
    for (let row = 0; row < size - 1; row++) {
      for (let here = row * size; here < (row + 1) * size - 1; here++) {
        const below = here + size;
        // The diagonals alternate like a chessboard.
        if (here % 2 === 0) list.push(here, below + 1, below, here, here + 1, below + 1);
        else list.push(here, here + 1, below, here + 1, below + 1, below);
      }
    }
    indices = new Uint16Array(list);
    gridIndices.set(size, indices);
  }
  return indices;
}

/** Writes the normals of a grid that starts at `at`, from the slopes between each vertex's neighbours. */
export function writeGridNormals(normals: Float32Array, positions: Float32Array, at: number, size: number): void {
  for (let row = 0, here = at; row < size; row++) {
    for (let column = 0; column < size; column++, here += 3) {
      const left = column > 0 ? here - 3 : here;
      const right = column < size - 1 ? here + 3 : here;
      const above = row > 0 ? here - size * 3 : here;
      const below = row < size - 1 ? here + size * 3 : here;
      const ux = positions[right] - positions[left];
      const uy = positions[right + 1] - positions[left + 1];
      const uz = positions[right + 2] - positions[left + 2];
      const vx = positions[below] - positions[above];
      const vy = positions[below + 1] - positions[above + 1];
      const vz = positions[below + 2] - positions[above + 2];
      const x = uy * vz - uz * vy;
      const y = uz * vx - ux * vz;
      const z = ux * vy - uy * vx;
      const length = Math.sqrt(x * x + y * y + z * z);
      normals[here] = length > 0 ? x / length : 0;
      normals[here + 1] = length > 0 ? y / length : 1;
      normals[here + 2] = length > 0 ? z / length : 0;
    }
  }
}
