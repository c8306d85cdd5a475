import { eighthsOf, Pass, passOf, type Traits } from '../cells/traits.ts';
import { DOWN, OPEN_SKY, UP } from '../light/levels.ts';
import { FIRST_LIGHT, lightStep, type PaddedLight } from '../light/padded-light.ts';
import { evenLight, OPENNESS, smoothLight, waterDrop } from './corners.ts';
import { INSET, lights, looks } from './greedy.ts';
import { FIRST_ROW, idNear, type Neighbourhood, rowStep, solidRows } from './neighbourhood.ts';
import { writeQuad } from './quad-writer.ts';
import { PLANT_FACE } from './quads.ts';
import { placeOf, type Side } from './sides.ts';

// Faces of all but opaque cubes, a cell at a time: water, leaves, glass, slabs, stairs and plants.

export interface MeshInput {
  chunks: Neighbourhood;
  traits: Traits;
  /** Without it, all is in full sun. */
  light: PaddedLight | undefined;
}

/** Rectangles of a face's quarters, largest first: their bits, then U, V, width and height in half cells. */
const PIECES = [
  [3, 0, 0, 2, 1],
  [12, 0, 1, 2, 1],
  [5, 0, 0, 1, 2],
  [10, 1, 0, 1, 2],
  [1, 0, 0, 1, 1],
  [2, 1, 0, 1, 1],
  [4, 0, 1, 1, 1],
  [8, 1, 1, 1, 1],
];
const WHOLE = 15;
/** A plant's second word: wholly open, and a cell each way. */
const PLANT_LOOK = (255 << 12) | (1 << 20) | (1 << 26);

/** Writes a face's light to `lights` and gives its openness, from the cells in front of it or those level with it. */
function shade({ light }: MeshInput, side: Side, cell: number, isInFront: boolean): number {
  const x = cell & 31;
  const { u, v, front } = side.rows;
  const row = FIRST_ROW + rowStep(0, cell >> 10, (cell >> 5) & 31) + (isInFront ? front : 0);
  const solid = solidRows;
  const ring =
    ((solid[row - u - v] >>> x) & 1) |
    (((solid[row - v] >>> x) & 1) << 1) |
    (((solid[row + u - v] >>> x) & 1) << 2) |
    (((solid[row - u] >>> x) & 1) << 3) |
    (((solid[row + u] >>> x) & 1) << 4) |
    (((solid[row - u + v] >>> x) & 1) << 5) |
    (((solid[row + v] >>> x) & 1) << 6) |
    (((solid[row + u + v] >>> x) & 1) << 7);
  const at = FIRST_LIGHT + lightStep(x, cell >> 10, (cell >> 5) & 31) + (isInFront ? side.light.front : 0);
  if (light) smoothLight(lights, cell * 2, light, at, side.light.u, side.light.v, ring);
  else lights[cell * 2] = lights[cell * 2 + 1] = evenLight(OPEN_SKY);
  return OPENNESS[ring];
}

export function idInFront(chunks: Neighbourhood, { normal }: Side, cell: number): number {
  return idNear(chunks, (cell & 31) + normal[0], (cell >> 10) + normal[1], ((cell >> 5) & 31) + normal[2]);
}

/** For a face with no water in front of it. True if it has left a whole face in `looks`. */
export function addWaterFace(input: MeshInput, side: Side, cell: number): boolean {
  const { chunks, traits } = input;
  const { face } = side;
  const x = cell & 31;
  const y = cell >> 10;
  const z = (cell >> 5) & 31;
  const front = traits[idInFront(chunks, side, cell)];
  const isCovered = (front & (1 << (face ^ 1))) !== 0;
  // The surface lies below the top of its cell, so it shows even under a block.
  if (isCovered && face !== UP) return false;
  looks[cell] = idNear(chunks, x, y, z) | (shade(input, side, cell, !isCovered) << 12);
  if (face === UP) {
    lights[cell * 2] |= (waterDrop(chunks, x, y, z) << 12) | (waterDrop(chunks, x + 1, y, z) << 28);
    lights[cell * 2 + 1] |= (waterDrop(chunks, x, y, z + 1) << 12) | (waterDrop(chunks, x + 1, y, z + 1) << 28);
  } else if (face !== DOWN) {
    const first = waterDrop(chunks, face === 0 ? x + 1 : x, y, face === 4 ? z + 1 : z);
    const second = waterDrop(chunks, face === 1 ? x : x + 1, y, face === 5 ? z : z + 1);
    lights[cell * 2 + 1] |= (first << 12) | (second << 28);
  }
  return true;
}

/** The eighths that touch `face`, as quarters of it: bit 0 at corner 0, and so on. */
function quartersOf(eighths: number, { u, v, front }: Side['eighth'], face: number): number {
  const layer = face & 1 ? eighths : eighths >> front;
  return (layer & 1) | (((layer >> u) & 1) << 1) | (((layer >> v) & 1) << 2) | (((layer >> (u + v)) & 1) << 3);
}

/** The value at (`u`, `v`), in half cells, between those at the corners. */
function blend(a: number, b: number, c: number, d: number, u: number, v: number): number {
  return ((a * (2 - u) + b * u) * (2 - v) + (c * (2 - u) + d * u) * v + 2) >> 2;
}

function writePieces(input: MeshInput, side: Side, cell: number, id: number, quarters: number, isInset: boolean): void {
  const open = shade(input, side, cell, !isInset);
  const near = lights[cell * 2];
  const far = lights[cell * 2 + 1];
  const { face, half } = side;
  const place = (placeOf(cell) + half.front * (isInset ? 1 : face & 1 ? 0 : 2)) | (face << 21);
  let left = quarters;
  for (const [bits, fromU, fromV, width, height] of PIECES) {
    if ((left & bits) !== bits) continue;
    left &= ~bits;
    let look = id | ((width - 1) << 20) | ((height - 1) << 26);
    let first = 0;
    let second = 0;
    for (let corner = 0; corner < 4; corner++) {
      const u = fromU + (corner & 1) * width;
      const v = fromV + (corner >> 1) * height;
      look |= blend(open & 3, (open >> 2) & 3, (open >> 4) & 3, open >> 6, u, v) << (12 + corner * 2);
      const sun = blend(near & 63, (near >> 16) & 63, far & 63, (far >> 16) & 63, u, v);
      const lamp = blend((near >> 6) & 63, near >> 22, (far >> 6) & 63, far >> 22, u, v);
      if (corner < 2) first |= (sun | (lamp << 6)) << (corner * 16);
      else second |= (sun | (lamp << 6)) << (corner * 16 - 32);
    }
    writeQuad(passOf(input.traits[id]), place + fromU * half.u + fromV * half.v, look, first, second);
  }
}

function writePlant({ light, traits }: MeshInput, cell: number, id: number): void {
  const own = evenLight(light ? light[FIRST_LIGHT + lightStep(cell & 31, cell >> 10, (cell >> 5) & 31)] : OPEN_SKY);
  const pass = passOf(traits[id]);
  writeQuad(pass, placeOf(cell) | (PLANT_FACE << 21), id | PLANT_LOOK, own, own);
  writeQuad(pass, (placeOf(cell) + (2 << 14)) | ((PLANT_FACE + 1) << 21), id | PLANT_LOOK, own, own);
}

/** For a block of `Kind.Other`. True if it has left a whole face in `looks`; smaller ones are written at once. */
export function addOtherFace(input: MeshInput, side: Side, cell: number): boolean {
  const { chunks, traits } = input;
  const { face, eighth } = side;
  const id = idNear(chunks, cell & 31, cell >> 10, (cell >> 5) & 31);
  const eighths = eighthsOf(traits[id]);
  if (eighths === 0) {
    if (face === 0) writePlant(input, cell, id);
    return false;
  }
  const frontId = idInFront(chunks, side, cell);
  const front = traits[frontId];
  const hiding = frontId === id || passOf(front) === Pass.Opaque ? eighthsOf(front) : 0;
  const outer = quartersOf(eighths, eighth, face);
  const inset = quartersOf(eighths, eighth, face ^ 1) & ~outer;
  const shown = outer & ~quartersOf(hiding, eighth, face ^ 1);
  if (shown === WHOLE || inset === WHOLE) {
    looks[cell] = id | (shade(input, side, cell, shown === WHOLE) << 12) | (inset === WHOLE ? INSET : 0);
    return true;
  }
  if (shown !== 0) writePieces(input, side, cell, id, shown, false);
  if (inset !== 0) writePieces(input, side, cell, id, inset, true);
  return false;
}
