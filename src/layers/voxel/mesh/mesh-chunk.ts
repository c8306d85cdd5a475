import { CHUNK_CELLS } from '../cells/column.ts';
import type { Traits } from '../cells/traits.ts';
import { OPEN_SKY, UP } from '../light/levels.ts';
import { FIRST_LIGHT, lightStep, type PaddedLight } from '../light/padded-light.ts';
import { evenLight, OPENNESS, smoothLight } from './corners.ts';
import { lights, listed, looks, mergeFaces } from './greedy.ts';
import {
  FIRST_ROW,
  MIDDLE,
  type Neighbourhood,
  otherRows,
  readRows,
  rowStep,
  solidRows,
  waterRows,
} from './neighbourhood.ts';
import { takeQuads } from './quad-writer.ts';
import type { ChunkMesh } from './quads.ts';
import { addOtherFace, addWaterFace, idInFront, type MeshInput } from './shapes.ts';
import { SIDES, type Side } from './sides.ts';

const FULL_SUN = evenLight(OPEN_SKY);
const _uniform = new Uint16Array(CHUNK_CELLS);

const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

/** Lists the faces of opaque cubes, which are most of any world, a row at a time. */
function findSolidFaces({ chunks, traits, light }: MeshInput, side: Side, ids: Uint8Array | Uint16Array): number {
  const { u, v, front } = side.rows;
  const { u: lightU, v: lightV, front: lightFront } = side.light;
  const sealing = 1 << (side.face ^ 1);
  const solid = solidRows;
  const firstRow = FIRST_ROW;
  let count = 0;
  for (let line = 0; line < 1024; line++) {
    const own = firstRow + rowStep(0, line >> 5, line & 31);
    const row = own + front;
    let faces = solid[own] & ~solid[row];
    if (faces === 0) continue;
    for (let met = faces & otherRows[row]; met !== 0; met &= met - 1) {
      if (traits[idInFront(chunks, side, (line << 5) | lowestBit(met))] & sealing) faces &= ~(met & -met);
    }
    const a = solid[row - u - v];
    const b = solid[row - v];
    const c = solid[row + u - v];
    const d = solid[row - u];
    const e = solid[row + u];
    const f = solid[row - u + v];
    const g = solid[row + v];
    const h = solid[row + u + v];
    const lit = FIRST_LIGHT + lightStep(0, line >> 5, line & 31) + lightFront;
    for (; faces !== 0; faces &= faces - 1) {
      const x = lowestBit(faces);
      const cell = (line << 5) | x;
      const ring =
        ((a >>> x) & 1) |
        (((b >>> x) & 1) << 1) |
        (((c >>> x) & 1) << 2) |
        (((d >>> x) & 1) << 3) |
        (((e >>> x) & 1) << 4) |
        (((f >>> x) & 1) << 5) |
        (((g >>> x) & 1) << 6) |
        (((h >>> x) & 1) << 7);
      looks[cell] = ids[cell] | (OPENNESS[ring] << 12);
      if (light) smoothLight(lights, cell * 2, light, lit + x, lightU, lightV, ring);
      else lights[cell * 2] = lights[cell * 2 + 1] = FULL_SUN;
      listed[count++] = cell;
    }
  }
  return count;
}

/** Lists the rest after the first `start`, from the rows in `lines`. */
function findOtherFaces(input: MeshInput, side: Side, lines: readonly number[], start: number): number {
  let count = start;
  for (const line of lines) {
    const own = FIRST_ROW + rowStep(0, line >> 5, line & 31);
    const row = own + side.rows.front;
    const hidden = waterRows[row] | (side.face === UP ? 0 : solidRows[row]);
    for (let faces = waterRows[own] & ~hidden; faces !== 0; faces &= faces - 1) {
      const cell = (line << 5) | lowestBit(faces);
      if (addWaterFace(input, side, cell)) listed[count++] = cell;
    }
    for (let faces = otherRows[own]; faces !== 0; faces &= faces - 1) {
      const cell = (line << 5) | lowestBit(faces);
      if (addOtherFace(input, side, cell)) listed[count++] = cell;
    }
  }
  return count;
}

/** The quads of the middle chunk, if it has any. Without `light`, all is in full sun. */
export function meshChunk(chunks: Neighbourhood, traits: Traits, light?: PaddedLight): ChunkMesh | undefined {
  const input = { chunks, traits, light };
  const middle = chunks[MIDDLE];
  const ids = typeof middle === 'number' ? _uniform.fill(middle) : middle;
  readRows(chunks, traits);
  const mixedLines: number[] = [];
  for (let line = 0; line < 1024; line++) {
    const row = FIRST_ROW + rowStep(0, line >> 5, line & 31);
    if ((waterRows[row] | otherRows[row]) !== 0) mixedLines.push(line);
  }
  for (const side of SIDES)
    mergeFaces(side, findOtherFaces(input, side, mixedLines, findSolidFaces(input, side, ids)), traits);
  return takeQuads();
}
