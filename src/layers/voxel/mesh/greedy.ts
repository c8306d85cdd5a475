import { CHUNK_CELLS } from '../cells/column.ts';
import * as traitBits from '../cells/traits.ts';
import { type ChunkMesh, QUAD_WORDS } from './quads.ts';
import type { Side } from './sides.ts';

// Faces are joined into strips along U as they come, and strips into rectangles along V. Only those that are shaded
// alike are joined. Neighbours share their corners, so their shading is then constant along the way from one to the
// other, and a rectangle is shaded just as its faces would be.

const { Pass, passOf } = traitBits;

const WIDTH = 63 << 20;
const HEIGHT = 63 << 26;
/** The openness of corners 0 and 2, and of 0 and 1. A quad joins no other unless those across from them are equal. */
const LOW_U_CORNERS = 0x33 << 12;
const LOW_V_CORNERS = 0x0f << 12;
const FLIP = 1 << 24;
const SUN_BITS = 0x003f003f;
/** Opaque quads with no sun are a group of their own, after the three passes. */
const SUNLESS = 3;

/** By the openness of four corners. The diagonal joins the more open pair, or a dark corner would streak across. */
const FLIPS = Int32Array.from({ length: 256 }, (_, open) =>
  ((open >> 2) & 3) + ((open >> 4) & 3) > (open & 3) + (open >> 6) ? FLIP : 0,
);

/** One side's. No side of a cell breaks into more than two quads. */
const _strips = new Int32Array(CHUNK_CELLS * 2 * QUAD_WORDS);
/** For each line of half cells, where its latest strip or quad is. It is never cleared, so each entry is checked. */
const _latestStrip = new Int32Array(65 * 65);
const _latestQuad = new Int32Array(65 * 65);
/** A quarter for each group, and how many words of each are used. */
let _quads = new Int32Array(1 << 17);
const _used = new Int32Array(4);

function append(end: number, place: number, look: number, near: number, far: number): number {
  _strips[end] = place;
  _strips[end | 1] = look;
  _strips[end | 2] = near;
  _strips[end | 3] = far;
  return (end + 4) | 0;
}

/** Adds a face, as the four words of a quad, to the `end` words of strips there are. Gives the new end. */
export const addStrip = append;

/**
 * The same, unless it can widen the last strip in its line. `line` is from `lineOf`, and `shiftU` is where U is in
 * `place`. Give each block's faces in rising order.
 */
export function addFace(
  end: number,
  line: number,
  shiftU: number,
  place: number,
  look: number,
  near: number,
  far: number,
): number {
  if (((look ^ (look >> 2)) & LOW_U_CORNERS) !== 0) return append(end, place, look, near, far);
  const last = _latestStrip[line];
  const lastLook = _strips[last | 1];
  if (
    _strips[last] + ((((lastLook >> 20) & 63) + 1) << shiftU) === place &&
    (((lastLook ^ look) & ~WIDTH) | (_strips[last | 2] ^ near) | (_strips[last | 3] ^ far)) === 0 &&
    last < end
  ) {
    _strips[last | 1] = lastLook + (look & WIDTH) + (1 << 20);
    return end;
  }
  _latestStrip[line] = end;
  return append(end, place, look, near, far);
}

/** Whether a face may be joined to one just like it along U. */
export const canWiden = (look: number): boolean => ((look ^ (look >> 2)) & LOW_U_CORNERS) === 0;

const lineIn = (place: number, shiftA: number, shiftB: number): number =>
  (((place >> shiftA) & 127) * 65 + ((place >> shiftB) & 127)) | 0;

/** One number for two of the coordinates in a quad's first word. */
export const lineOf = lineIn;

/** Call before adding up to this many words of quads. */
export function makeRoom(words: number): void {
  const before = _quads.length >> 2;
  const needed = Math.max(_used[0], _used[1], _used[2], _used[3]) + words;
  if (needed <= before) return;
  const grown = new Int32Array(needed * 8);
  for (let group = 0; group < 4; group++)
    grown.set(_quads.subarray(group * before, group * before + _used[group]), group * needed * 2);
  _quads = grown;
}

/** Makes a strip a quad, or more of the last one in its line. `line` is from `lineOf`, and `shiftV` is where V is in `place`. */
function join(
  pass: number,
  line: number,
  shiftV: number,
  corner: number,
  look: number,
  near: number,
  far: number,
): void {
  const quads = _quads;
  const place = corner | FLIPS[(look >> 12) & 255];
  const group = (pass | ((near | far) & SUN_BITS)) === 0 ? SUNLESS : pass;
  const used = _used[group];
  const to = (Math.imul(group, quads.length >> 2) + used) | 0;
  if (((look ^ (look >> 4)) & LOW_V_CORNERS) === 0 && line >= 0) {
    const last = _latestQuad[line];
    const lastLook = quads[last | 1];
    if (
      ((lastLook ^ look) & ~HEIGHT) === 0 &&
      (((quads[last] + (((lastLook >>> 26) + 1) << shiftV)) ^ place) |
        (quads[last | 2] ^ near) |
        (quads[last | 3] ^ far)) ===
        0 &&
      last < to
    ) {
      quads[last | 1] = lastLook + (look & HEIGHT) + (1 << 26);
      return;
    }
    _latestQuad[line] = to;
  }
  _used[group] = (used + 4) | 0;
  quads[to] = place;
  quads[to | 1] = look;
  quads[to | 2] = near;
  quads[to | 3] = far;
}

export const addQuad = join;

/** Turns the first `end` words of strips into quads. Those of plants, which have no side, stay apart. */
export function joinStrips(end: number, traits: traitBits.Traits, side?: Side): void {
  makeRoom(end);
  const { front, u, v } = side?.shifts ?? { front: 0, u: 0, v: 0 };
  const apart = side ? 0 : -1;
  for (let at = 0; at < end; at += 4) {
    const place = _strips[at];
    const look = _strips[at | 1];
    join(
      passOf(traits[look & 4095]),
      lineIn(place, front, u) | apart,
      v,
      place,
      look,
      _strips[at | 2],
      _strips[at | 3],
    );
  }
}

/** Gives the quads made since the last call, if there are any. */
export function takeQuads(): ChunkMesh | undefined {
  const [sunlit, cutout, translucent] = [_used[Pass.Opaque], _used[Pass.Cutout], _used[Pass.Translucent]];
  const opaque = sunlit + _used[SUNLESS];
  if (opaque + cutout + translucent === 0) return undefined;
  const words = new Int32Array(opaque + cutout + translucent);
  let at = 0;
  for (const group of [Pass.Opaque, SUNLESS, Pass.Cutout, Pass.Translucent]) {
    const first = group * (_quads.length >> 2);
    words.set(_quads.subarray(first, first + _used[group]), at);
    at += _used[group];
    _used[group] = 0;
  }
  return {
    opaque: new Uint32Array(words.buffer, 0, opaque),
    cutout: new Uint32Array(words.buffer, opaque * 4, cutout),
    translucent: new Uint32Array(words.buffer, (opaque + cutout) * 4, translucent),
    sunlit: sunlit / QUAD_WORDS,
  };
}
