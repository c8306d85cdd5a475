import { clamp } from '../../../core/math.ts';
import type { ShapeMesh } from '../../../sdf/index.ts';
import type { Chunk } from '../chunk.ts';
import type { ClayField } from '../field.ts';

/** In cells: how far out along the normal the field is asked whether anything is near. */
const OPENNESS_REACHES = [1.5, 3, 6];
/** In cells: where above a vertex a roof is looked for. */
const ROOF_HEIGHTS = [3, 5, 8, 11, 14, 18, 23, 30];
/** Only a chunk's last strokes can be fresh. */
const FRESH_STROKES = 48;
/** The second of a surface that no stroke has touched. */
const LONG_AGO = -1000;

/** The shader's `wear` for each vertex: see `MESHED_VERTEX`. */
export function wearOf(field: ClayField, chunk: Chunk, { positions, normals }: ShapeMesh, tick: number): Float32Array {
  const { cell, base } = field;
  const wear = new Float32Array((positions.length / 3) * 4);
  const strokes = chunk.strokes.slice(-FRESH_STROKES);
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    const [x, y, z] = [positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]];
    const [nx, ny, nz] = [normals[3 * vertex], normals[3 * vertex + 1], normals[3 * vertex + 2]];
    let hidden = 0;
    for (const cells of OPENNESS_REACHES) {
      const reach = cells * cell;
      hidden += 0.3 * clamp(0.9 - field.valueAt(x + nx * reach, y + ny * reach, z + nz * reach) / reach, 0, 1);
    }
    const isRoofed =
      ny < -0.2 || ROOF_HEIGHTS.some((up) => field.valueAt(x + nx * cell, y + up * cell, z + nz * cell) < 0);
    const offShape = chunk.strokes.length === 0 ? 0 : Math.abs(base?.distance(x, y, z) ?? cell);
    const last = strokes.findLast(
      ([, sx, sy, sz, radius]) => Math.hypot(x - sx, y - sy, z - sz) < 1.15 * Math.abs(radius) + cell / 2,
    );
    wear[4 * vertex] = Math.max(1 - hidden, 0.2);
    wear[4 * vertex + 1] = isRoofed ? 0 : 1;
    wear[4 * vertex + 2] = Math.min(offShape / (0.6 * cell), 1);
    wear[4 * vertex + 3] = last ? last[5] * tick : LONG_AGO;
  }
  return wear;
}
