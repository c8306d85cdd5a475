import { CHUNK_CELLS } from '../cells/column.ts';
import { passOf, type Traits } from '../cells/traits.ts';
import { writeQuad } from './quad-writer.ts';
import { placeOf, type Side } from './sides.ts';

/** In a look: the face lies across the middle of its cell, as a slab's top does. */
export const INSET = 1 << 20;

// The whole faces that look one way, by `cellIndex`. Merging leaves `looks` all zero again.
/** The id and the openness, as in a quad's second word, or zero for no face. */
export const looks = new Int32Array(CHUNK_CELLS);
/** A quad's last two words. */
export const lights = new Int32Array(CHUNK_CELLS * 2);
/** The cells that have a face. Those of one block come in rising order. */
export const listed = new Int32Array(CHUNK_CELLS);

/**
 * Joins faces that are alike into rectangles. Neighbours share their corners, so two can be alike only if their shading
 * is constant along the way from one to the other: a rectangle is shaded just as its faces would be.
 */
export function mergeFaces(side: Side, count: number, traits: Traits): void {
  const { face, shiftU, shiftV } = side;
  const stepU = 1 << shiftU;
  const stepV = 1 << shiftV;
  const half = side.half.front;
  const outer = face & 1 ? 0 : 2 * half;
  const look = looks;
  const light = lights;
  for (let at = 0; at < count; at++) {
    const cell = listed[at];
    const own = look[cell];
    if (own === 0) continue;
    const near = light[cell * 2];
    const far = light[cell * 2 + 1];
    look[cell] = 0;

    let width = 1;
    for (let room = 32 - ((cell >> shiftU) & 31), next = cell + stepU; width < room; width++, next += stepU) {
      if (look[next] !== own || light[next * 2] !== near || light[next * 2 + 1] !== far) break;
      look[next] = 0;
    }
    let height = 1;
    for (let room = 32 - ((cell >> shiftV) & 31), first = cell + stepV; height < room; height++, first += stepV) {
      const end = first + width * stepU;
      let next = first;
      while (next < end && look[next] === own && light[next * 2] === near && light[next * 2 + 1] === far) next += stepU;
      if (next < end) break;
      for (next = first; next < end; next += stepU) look[next] = 0;
    }
    writeQuad(
      passOf(traits[own & 4095]),
      (placeOf(cell) + (own & INSET ? half : outer)) | (face << 21),
      (own & (INSET - 1)) | ((width * 2 - 1) << 20) | ((height * 2 - 1) << 26),
      near,
      far,
    );
  }
}
