import * as traitBits from '../cells/traits.ts';
import * as levels from '../light/levels.ts';
import * as padded from '../light/padded-light.ts';
import * as corners from './corners.ts';
import * as faceLight from './face-light.ts';
import * as greedy from './greedy.ts';
import * as neighbourhood from './neighbourhood.ts';
import { PLANT_FACE } from './quads.ts';
import type { Side } from './sides.ts';
import * as sides from './sides.ts';
import * as waterSurface from './water.ts';

// Faces of all but opaque cubes, a cell at a time: water, leaves, glass, slabs, stairs and plants. Functions that add
// faces take the end of the strips there are, and give the new one.

// See solid-faces.ts for why these are not plain imports.
const { eighthsOf, Pass, passOf } = traitBits;
const { DOWN, OPEN_SKY, UP } = levels;
const { placeOf } = sides;
const { calmCells, noteStillWater, STILL_DROPS, waterDrop } = waterSurface;
const { FIRST_LIGHT, lightStep } = padded;
const { anySun, evenLight, opennessOf, rowSun, smoothLight } = corners;
const { chunkLight, wantLight } = faceLight;
const { addFace, addStrip, lineOf } = greedy;
const { FIRST_ROW, idNear, rowStep } = neighbourhood;
const { solid, water, other } = neighbourhood.rows;

export interface MeshInput {
  chunks: neighbourhood.Neighbourhood;
  /** Of the middle chunk. */
  ids: Uint8Array | Uint16Array;
  traits: traitBits.Traits;
  /** If not, all is in full sun. */
  isLit: boolean;
  /** From `readRows`. */
  mixedLines: readonly number[];
}

/** Rectangles of a face's quarters, largest first: their bits, then U, V, width and height in half cells. */
const PIECES = [
  [15, 0, 0, 2, 2],
  [3, 0, 0, 2, 1],
  [12, 0, 1, 2, 1],
  [5, 0, 0, 1, 2],
  [10, 1, 0, 1, 2],
  [1, 0, 0, 1, 1],
  [2, 1, 0, 1, 1],
  [4, 0, 1, 1, 1],
  [8, 1, 1, 1, 1],
];
/** A cell each way, in a quad's second word. */
const WHOLE = (1 << 20) | (1 << 26);
const CUBE = 255;
/** As `rowSun` gives it. */
const FULL_SUN = evenLight(OPEN_SKY) * 0x101;

const _light = new Int32Array(2);
/** For each of `mixedLines`, the id of all its other blocks if they are one kind of cube, as in a tree's crown. Else −1. */
const _soleCubes = new Int16Array(1024);

const rowOf = (line: number): number => (FIRST_ROW + rowStep(0, line >> 5, line & 31)) | 0;

/** Writes a face's light to `_light` and gives its openness, from the cells in front of it or those level with it. */
function shade({ isLit }: MeshInput, side: Side, cell: number, isInFront: boolean): number {
  const x = cell & 31;
  const { u, v, front } = side.rows;
  const row = (rowOf(cell >> 5) + (isInFront ? front : 0)) | 0;
  const below = (row - v) | 0;
  const above = (row + v) | 0;
  const ring =
    ((solid[(below - u) | 0] >> x) & 1) |
    (((solid[below] >> x) & 1) << 1) |
    (((solid[(below + u) | 0] >> x) & 1) << 2) |
    (((solid[(row - u) | 0] >> x) & 1) << 3) |
    (((solid[(row + u) | 0] >> x) & 1) << 4) |
    (((solid[(above - u) | 0] >> x) & 1) << 5) |
    (((solid[above] >> x) & 1) << 6) |
    (((solid[(above + u) | 0] >> x) & 1) << 7);
  const at = (FIRST_LIGHT + lightStep(x, cell >> 10, (cell >> 5) & 31) + (isInFront ? side.light.front : 0)) | 0;
  const { u: lightU, v: lightV } = side.light;
  const sun = !isLit ? FULL_SUN : lightU === 1 ? rowSun(at, lightV, ring) : anySun(at, lightU, lightV, ring);
  _light[0] = sun & 0x003f003f;
  _light[1] = (sun >> 8) & 0x003f003f;
  if (sun < 0) smoothLight(_light, at, lightU, lightV, ring);
  return opennessOf(ring);
}

function add(end: number, { shifts }: Side, place: number, look: number, near: number, far: number): number {
  return addFace(end, lineOf(place, shifts.front, shifts.v), shifts.u, place, look, near, far);
}

export function idInFront(chunks: neighbourhood.Neighbourhood, { normal }: Side, cell: number): number {
  return idNear(chunks, (cell & 31) + normal[0], (cell >> 10) + normal[1], ((cell >> 5) & 31) + normal[2]);
}

/** For a face with no water in front of it. */
function addWaterFace(end: number, input: MeshInput, side: Side, cell: number, frontId: number): number {
  const { chunks, ids, traits } = input;
  const { face } = side;
  const x = cell & 31;
  const y = cell >> 10;
  const z = (cell >> 5) & 31;
  const isCovered = (traits[frontId] & (1 << (face ^ 1))) !== 0;
  // The surface lies below the top of its cell, so it shows even under a block.
  if (isCovered && face !== UP) return end;
  const look = ids[cell] | (shade(input, side, cell, !isCovered) << 12) | WHOLE;
  if (face === UP) {
    _light[0] |= (waterDrop(chunks, x, y, z) << 12) | (waterDrop(chunks, x + 1, y, z) << 28);
    _light[1] |= (waterDrop(chunks, x, y, z + 1) << 12) | (waterDrop(chunks, x + 1, y, z + 1) << 28);
  } else if (face !== DOWN) {
    const first = waterDrop(chunks, face === 0 ? x + 1 : x, y, face === 4 ? z + 1 : z);
    const second = waterDrop(chunks, face === 1 ? x : x + 1, y, face === 5 ? z : z + 1);
    _light[1] |= (first << 12) | (second << 28);
  }
  return add(end, side, placeOf(cell) + side.offset, look, _light[0], _light[1]);
}

/** How many calm cells from `cell` on have the same sun as it, which is left in `_light`. None if a lamp is near. */
function measureCalm({ isLit }: MeshInput, side: Side, cell: number, calm: number): number {
  const at = FIRST_LIGHT + lightStep(cell & 31, cell >> 10, (cell >> 5) & 31) + side.light.front;
  const { v } = side.light;
  const sun = isLit ? rowSun(at, v, 0) : FULL_SUN;
  if (sun < 0) return 0;
  let length = 1;
  while ((calm >>> ((cell & 31) + length)) & 1 && (!isLit || rowSun(at + length, v, 0) === sun)) length++;
  _light[0] = (sun & 0x003f003f) | STILL_DROPS;
  _light[1] = ((sun >> 8) & 0x003f003f) | STILL_DROPS;
  return length;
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

/** An inset face lies across the middle of its cell, as a slab's top does. */
function addPieces(
  start: number,
  input: MeshInput,
  side: Side,
  cell: number,
  quarters: number,
  isInset: boolean,
): number {
  if (quarters === 0) return start;
  const open = shade(input, side, cell, !isInset);
  const near = _light[0];
  const far = _light[1];
  const { face, shifts } = side;
  const place = placeOf(cell) + (isInset ? (face << 21) | (1 << shifts.front) : side.offset);
  let left = quarters;
  let end = start;
  for (let piece = 0; left !== 0; piece++) {
    if ((left & PIECES[piece][0]) !== PIECES[piece][0]) continue;
    const [bits, fromU, fromV, width, height] = PIECES[piece];
    left &= ~bits;
    let look = input.ids[cell] | ((width - 1) << 20) | ((height - 1) << 26);
    _light[0] = _light[1] = 0;
    for (let corner = 0; corner < 4; corner++) {
      const u = fromU + (corner & 1) * width;
      const v = fromV + (corner >> 1) * height;
      look |= blend(open & 3, (open >> 2) & 3, (open >> 4) & 3, open >> 6, u, v) << (12 + corner * 2);
      const sun = blend(near & 63, (near >> 16) & 63, far & 63, (far >> 16) & 63, u, v);
      const lamp = blend((near >> 6) & 63, near >> 22, (far >> 6) & 63, far >> 22, u, v);
      _light[corner >> 1] |= (sun | (lamp << 6)) << ((corner & 1) * 16);
    }
    end = add(end, side, place + (fromU << shifts.u) + (fromV << shifts.v), look, _light[0], _light[1]);
  }
  return end;
}

function addBlockFace(end: number, input: MeshInput, side: Side, cell: number, frontId: number): number {
  const { ids, traits } = input;
  const { face, eighth } = side;
  const id = ids[cell];
  const eighths = eighthsOf(traits[id]);
  if (eighths === 0) return end;
  const hiding = frontId === id || passOf(traits[frontId]) === Pass.Opaque ? eighthsOf(traits[frontId]) : 0;
  if (eighths === CUBE && hiding === CUBE) return end;
  if (eighths === CUBE && hiding === 0) {
    const look = id | (shade(input, side, cell, true) << 12) | WHOLE;
    return add(end, side, placeOf(cell) + side.offset, look, _light[0], _light[1]);
  }
  const outer = quartersOf(eighths, eighth, face);
  const inset = quartersOf(eighths, eighth, face ^ 1) & ~outer;
  const shown = outer & ~quartersOf(hiding, eighth, face ^ 1);
  return addPieces(addPieces(end, input, side, cell, shown, false), input, side, cell, inset, true);
}

const lowestBit = (bits: number): number => 31 - Math.clz32(bits & (0 - bits));

/** Call it after `readRows`, and before `addOtherFaces`. */
export function findOtherRows({ ids, traits, mixedLines, isLit }: MeshInput): void {
  for (let at = 0; at < mixedLines.length; at++) {
    const line = mixedLines[at];
    const row = rowOf(line);
    let cells = other[row];
    if (isLit) wantLight(line, cells | water[row]);
    if (water[row] !== 0) noteStillWater(ids, line, row);
    const id = cells === 0 ? 0 : ids[(line << 5) | lowestBit(cells)];
    while (cells !== 0 && ids[(line << 5) | lowestBit(cells)] === id) cells &= (cells - 1) | 0;
    _soleCubes[line] = cells === 0 && eighthsOf(traits[id]) === CUBE ? id : -1;
  }
}

export function addOtherFaces(input: MeshInput, side: Side, start: number): number {
  const { chunks, ids, traits, mixedLines } = input;
  const { depthBits, edge, face } = side;
  const { front } = side.rows;
  const lineStep = face < 2 ? 0 : side.cells.front >> 5;
  const inner = face < 2 ? ~(1 << edge) : -1;
  let end = start;
  for (let at = 0; at < mixedLines.length; at++) {
    const line = mixedLines[at];
    const own = rowOf(line);
    const row = (own + front) | 0;
    let faces = other[own] | (water[own] & ~(water[row] | (face === UP ? 0 : solid[row])));
    if (faces === 0) continue;
    const filled = solid[row] | other[row];
    const calm = face === UP && water[own] !== 0 ? calmCells(line, own) : 0;
    const isInside = face < 2 || ((line << 5) & depthBits) !== edge;
    if (isInside && _soleCubes[line] >= 0 && _soleCubes[line] === _soleCubes[line + lineStep])
      faces &= ~(other[own] & other[row] & inner);
    for (; faces !== 0; faces &= (faces - 1) | 0) {
      const x = lowestBit(faces);
      const cell = (line << 5) | x;
      const length = (calm >> x) & 1 ? measureCalm(input, side, cell, calm) : 0;
      if (length > 0) {
        const look = (ids[cell] | (255 << 12) | WHOLE) + ((length - 1) << 21);
        end = add(end, side, placeOf(cell) + side.offset, look, _light[0], _light[1]);
        faces &= -1 << (x + length - 1);
        continue;
      }
      // Water hides no more than air does.
      let frontId = 0;
      if ((filled >> x) & 1)
        frontId = (cell & depthBits) === edge ? idInFront(chunks, side, cell) : ids[cell + side.cells.front];
      if ((water[own] >> x) & 1) end = addWaterFace(end, input, side, cell, frontId);
      else if (frontId !== ids[cell] || eighthsOf(traits[frontId]) !== CUBE)
        end = addBlockFace(end, input, side, cell, frontId);
    }
  }
  return end;
}

export function addPlants(input: MeshInput): number {
  const { ids, traits, isLit } = input;
  let end = 0;
  for (const line of input.mixedLines) {
    for (let cells = other[rowOf(line)]; cells !== 0; cells &= (cells - 1) | 0) {
      const cell = (line << 5) | lowestBit(cells);
      if (eighthsOf(traits[ids[cell]]) !== 0) continue;
      const own = evenLight(isLit ? chunkLight[FIRST_LIGHT + lightStep(cell & 31, line >> 5, line & 31)] : OPEN_SKY);
      const look = ids[cell] | (255 << 12) | WHOLE;
      end = addStrip(end, placeOf(cell) | (PLANT_FACE << 21), look, own, own);
      end = addStrip(end, (placeOf(cell) + (2 << 14)) | ((PLANT_FACE + 1) << 21), look, own, own);
    }
  }
  return end;
}
