import { clamp } from '../../../core/math.ts';
import type { ShapeMesh } from '../../../sdf/index.ts';
import type { Chunk } from '../chunk.ts';
import type { ClayField } from '../field.ts';
import type { Stroke } from '../strokes.ts';

/** In cells: how far out along the normal the field is asked whether anything is near. */
const OPENNESS_REACHES = [1.5, 3, 6];
/** In cells: where above a vertex a roof is looked for. */
const ROOF_HEIGHTS = [3, 5, 8, 11, 14, 18, 23, 30];
/** In cells: a smaller change in the field leaves the surface as it was. */
const UNMOVED = 0.04;
/** The second of a surface that no stroke has touched. */
const LONG_AGO = -1000;

function isRoofed(field: ClayField, x: number, y: number, z: number): boolean {
  for (const cells of ROOF_HEIGHTS) if (field.valueAt(x, y + cells * field.cell, z) < 0) return true;
  return false;
}

function lastStrokeAt({ strokes }: Chunk, cell: number, x: number, y: number, z: number): Stroke | undefined {
  for (let n = strokes.length - 1; n >= 0; n--) {
    const stroke = strokes[n];
    const reach = 1.3 * Math.abs(stroke[4]) + cell;
    if ((x - stroke[1]) ** 2 + (y - stroke[2]) ** 2 + (z - stroke[3]) ** 2 < reach * reach) return stroke;
  }
  return undefined;
}

/** The shader's `wear` for each vertex: see `MESHED_VERTEX`. */
export function wearOf(field: ClayField, chunk: Chunk, { positions, normals }: ShapeMesh, tick: number): Float32Array {
  const { cell } = field;
  const wear = new Float32Array((positions.length / 3) * 4);
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    const x = positions[3 * vertex];
    const y = positions[3 * vertex + 1];
    const z = positions[3 * vertex + 2];
    const nx = normals[3 * vertex] * cell;
    const ny = normals[3 * vertex + 1] * cell;
    const nz = normals[3 * vertex + 2] * cell;
    let hidden = 0;
    for (const cells of OPENNESS_REACHES)
      hidden += 0.3 * clamp(0.9 - field.valueAt(x + nx * cells, y + ny * cells, z + nz * cells) / (cells * cell), 0, 1);
    const seesSky = ny > -0.2 * cell && !isRoofed(field, x + nx, y, z + nz);
    const change = field.changeAt(chunk, x, y, z);
    const last = change > UNMOVED * cell ? lastStrokeAt(chunk, cell, x, y, z) : undefined;
    wear[4 * vertex] = Math.max(1 - hidden, 0.2);
    wear[4 * vertex + 1] = Number(seesSky);
    wear[4 * vertex + 2] = Math.min(change / (0.6 * cell), 1);
    wear[4 * vertex + 3] = last ? last[5] * tick : LONG_AGO;
  }
  return wear;
}
