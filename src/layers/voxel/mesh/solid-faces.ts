import { Pass } from '../cells/traits.ts';
import { OPEN_SKY } from '../light/levels.ts';
import * as padded from '../light/padded-light.ts';
import * as corners from './corners.ts';
import * as faceLight from './face-light.ts';
import * as greedy from './greedy.ts';
import { FIRST_ROW, rowStep, rows } from './neighbourhood.ts';
import { QUAD_WORDS } from './quads.ts';
import { idInFront, type MeshInput } from './shapes.ts';
import { placeOf, SIDES, type Side } from './sides.ts';

// The faces of opaque cubes, which are most of any world, found a row at a time.

// V8 treats a module's own constants as fixed, but reads and checks an import each time.
const { solid, other } = rows;
const { addFace, addQuad, canWiden, lineOf, makeRoom } = greedy;
const { anySun, opennessOf, rowSun, smoothLight } = corners;
const { wantLight } = faceLight;
const { FIRST_LIGHT, lightStep } = padded;
const [ROW_X, ROW_Y, FIRST, placeAt] = [rowStep(1, 0, 0), rowStep(0, 1, 0), FIRST_ROW, placeOf];
const [LIGHT_Y, LIGHT_Z] = [lightStep(0, 1, 0), lightStep(0, 0, 1)];

const OPAQUE = Pass.Opaque;
/** Two corners of a word from `rowSun`. */
const CORNERS = 0x003f003f;
const FULL_SUN = corners.evenLight(OPEN_SKY);
/** A cell each way, in a quad's second word. */
const WHOLE = (1 << 20) | (1 << 26);

/** For each side, the rows that have such a face, as Y × 32 + Z, and their number. */
const _lines = new Int16Array(SIDES.length * 1025);
const _counts = new Int32Array(SIDES.length);
const _light = new Int32Array(2);

const isSet = (bits: number): number => (bits | (0 - bits)) >>> 31;

/** Call it after `readRows`. It has no branch for a side, since the processor could not guess one. */
export function findSolidRows(isLit: boolean): void {
  let [east, west, up, down, south, north] = [0, 1025, 2050, 3075, 4100, 5125];
  for (let line = 0; line < 1024; line++) {
    const row = FIRST + (line >> 5) * ROW_Y + (line & 31);
    const own = solid[row];
    if (own === 0) continue;
    const toEast = own & ~solid[row + ROW_X];
    const toWest = own & ~solid[row - ROW_X];
    const toTop = own & ~solid[row + ROW_Y];
    const toBottom = own & ~solid[row - ROW_Y];
    const toSouth = own & ~solid[row + 1];
    const toNorth = own & ~solid[row - 1];
    const faced = toEast | toWest | toTop | toBottom | toSouth | toNorth;
    if (faced === 0) continue;
    if (isLit) wantLight(line, faced);
    _lines[east] = _lines[west] = _lines[up] = _lines[down] = _lines[south] = _lines[north] = line;
    east += isSet(toEast);
    west += isSet(toWest);
    up += isSet(toTop);
    down += isSet(toBottom);
    south += isSet(toSouth);
    north += isSet(toNorth);
  }
  _counts.set([east, west, up, down, south, north]);
}

/** Of `faces`, those that the blocks in `row` in front of them leave open. */
function dropSealed({ chunks, traits }: MeshInput, side: Side, line: number, row: number, faces: number): number {
  let open = faces;
  for (let met = faces & other[row]; met !== 0; met &= (met - 1) | 0) {
    const x = 31 - Math.clz32(met & (0 - met));
    if (traits[idInFront(chunks, side, (line << 5) | x)] & (1 << (side.face ^ 1))) open &= ~(1 << x);
  }
  return open;
}

/** Faces that look along X. Each cell around one is in a row of its own. */
function addEndFaces(input: MeshInput, side: Side): number {
  const { ids, isLit } = input;
  const { face, offset } = side;
  const { front } = side.rows;
  const firstLight = FIRST_LIGHT + side.light.front;
  let end = 0;
  let near = FULL_SUN;
  let far = FULL_SUN;
  for (let at = face * 1025, last = _counts[face]; at < last; at++) {
    const line = _lines[at];
    const own = (FIRST + (line >> 5) * ROW_Y + (line & 31)) | 0;
    const row = (own + front) | 0;
    let faces = solid[own] & ~solid[row];
    if ((faces & other[row]) !== 0) faces = dropSealed(input, side, line, row, faces);
    for (; faces !== 0; faces &= (faces - 1) | 0) {
      // The face's bit is moved to the top, where one shift both picks it out and places it.
      const up = Math.clz32(faces & (0 - faces));
      const x = 31 - up;
      const ring =
        ((solid[(row - ROW_Y - 1) | 0] << up) >>> 31) |
        (((solid[(row - ROW_Y) | 0] << up) >>> 31) << 1) |
        (((solid[(row - ROW_Y + 1) | 0] << up) >>> 31) << 2) |
        (((solid[(row - 1) | 0] << up) >>> 31) << 3) |
        (((solid[(row + 1) | 0] << up) >>> 31) << 4) |
        (((solid[(row + ROW_Y - 1) | 0] << up) >>> 31) << 5) |
        (((solid[(row + ROW_Y) | 0] << up) >>> 31) << 6) |
        (((solid[(row + ROW_Y + 1) | 0] << up) >>> 31) << 7);
      if (isLit) {
        const lit = (firstLight + lightStep(x, line >> 5, line & 31)) | 0;
        const sun = anySun(lit, LIGHT_Z, LIGHT_Y, ring);
        if (sun < 0) smoothLight(_light, lit, LIGHT_Z, LIGHT_Y, ring);
        near = sun < 0 ? _light[0] : sun & CORNERS;
        far = sun < 0 ? _light[1] : (sun >> 8) & CORNERS;
      }
      const cell = (line << 5) | x;
      const place = (placeAt(cell) + offset) | 0;
      const look = ids[cell] | (opennessOf(ring) << 12) | WHOLE;
      end = addFace(end, lineOf(place, 0, 7), 14, place, look, near, far);
    }
  }
  return end;
}

/** Faces whose U is X. The cells around one are three bits in each of three rows, and a strip is whole as soon as it ends. */
function addRowFaces(input: MeshInput, side: Side): void {
  const { ids, isLit } = input;
  const { face, offset } = side;
  const { v, front } = side.rows;
  const { v: shiftV, front: shiftFront } = side.shifts;
  const lightV = side.light.v;
  const firstLight = FIRST_LIGHT + side.light.front;
  makeRoom((_counts[face] - face * 1025) * 32 * QUAD_WORDS);
  // The strip so far. Its look is 0 before the first.
  let place = 0;
  let strip = 0;
  let near = FULL_SUN;
  let far = FULL_SUN;
  for (let at = face * 1025, last = _counts[face]; at < last; at++) {
    const line = _lines[at];
    const own = (FIRST + (line >> 5) * ROW_Y + (line & 31)) | 0;
    const row = (own + front) | 0;
    let faces = solid[own] & ~solid[row];
    if ((faces & other[row]) !== 0) faces = dropSealed(input, side, line, row, faces);
    const first = (placeAt(line << 5) + offset) | 0;
    const lit = (firstLight + lightStep(0, line >> 5, line & 31)) | 0;
    // What the next face must be, with its X in the top bits, to widen the last strip.
    let wanted = 0;
    for (; faces !== 0; faces &= (faces - 1) | 0) {
      const x = 31 - Math.clz32(faces & (0 - faces));
      // The row shifted by −1 serves the first half, and that shifted by 1 the second.
      const later = (x >> 3) & 2;
      const middle = (row + Math.imul(later - 1, ROW_X)) | 0;
      const shift = x - later;
      const level = solid[middle] >> shift;
      const ring =
        ((solid[(middle - v) | 0] >> shift) & 7) |
        ((level & 1) << 3) |
        ((level & 4) << 2) |
        (((solid[(middle + v) | 0] >> shift) & 7) << 5);
      const look = ids[(line << 5) | x] | (opennessOf(ring) << 12) | WHOLE;
      let ownNear = near;
      let ownFar = far;
      if (isLit) {
        const sun = rowSun((lit + x) | 0, lightV, ring);
        if (sun < 0) smoothLight(_light, lit + x, 1, lightV, ring);
        ownNear = sun < 0 ? _light[0] : sun & CORNERS;
        ownFar = sun < 0 ? _light[1] : (sun >> 8) & CORNERS;
      }
      const unlike = (look ^ (x << 27) ^ wanted) | (near ^ ownNear) | (far ^ ownFar);
      wanted = look | ((x + 1) << 27);
      if (unlike === 0 && canWiden(look)) {
        strip = (strip + (2 << 20)) | 0;
        continue;
      }
      if (strip !== 0) addQuad(OPAQUE, lineOf(place, shiftFront, 0), shiftV, place, strip, near, far);
      place = (first + (x << 1)) | 0;
      strip = look;
      near = ownNear;
      far = ownFar;
    }
  }
  if (strip !== 0) addQuad(OPAQUE, lineOf(place, shiftFront, 0), shiftV, place, strip, near, far);
}

/** Gives the end of the side's strips that are still to be joined. */
export function addSolidFaces(input: MeshInput, side: Side): number {
  if (side.face < 2) return addEndFaces(input, side);
  addRowFaces(input, side);
  return 0;
}
