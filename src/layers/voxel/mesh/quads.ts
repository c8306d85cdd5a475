import type { Triple } from '../../../core/vec3.ts';

// A quad is four 32-bit words, drawn as one instance. Lengths are in half cells, from the chunk's least corner.
//
//   word 0   bits 0-6 x, 7-13 y, 14-20 z: corner 0, from 0 to 64
//            bits 21-23 face: +X, −X, +Y, −Y, +Z, −Z, then a plant's two diagonals
//            bit 24: split it from corner 1 to corner 2, not from 0 to 3
//   word 1   bits 0-11 the block's id
//            bits 12-19 how open corners 0 to 3 are, two bits each: 3 in the open, 0 in a nook
//            bits 20-25 its length along U less one, 26-31 along V
//   word 2   corner 0 in the low half, corner 1 in the high
//   word 3   corner 2, corner 3
//   a corner bits 0-5 sun, 6-11 lamp, in quarter levels from 0 to 60
//            bits 12-15 sixteenths of a cell by which it is lowered, for the surface of water
//
// Corner `c` lies at corner 0 + (c & 1) × length × U + (c >> 1) × length × V.

export const QUAD_WORDS = 4;
/** The first of the two faces that plants use. They are seen from both sides. */
export const PLANT_FACE = 6;

/** U and V for each face. V is up on all that stand upright. */
export const FACE_AXES: readonly (readonly [u: Triple, v: Triple])[] = [
  [
    [0, 0, 1],
    [0, 1, 0],
  ],
  [
    [0, 0, 1],
    [0, 1, 0],
  ],
  [
    [1, 0, 0],
    [0, 0, 1],
  ],
  [
    [1, 0, 0],
    [0, 0, 1],
  ],
  [
    [1, 0, 0],
    [0, 1, 0],
  ],
  [
    [1, 0, 0],
    [0, 1, 0],
  ],
  [
    [1, 0, 1],
    [0, 1, 0],
  ],
  [
    [1, 0, -1],
    [0, 1, 0],
  ],
];

/** A bit for each face whose corners 0, 1, 3, 2 run clockwise when seen from outside. */
export const CLOCKWISE_FACES = 0b100101;

/** A chunk's quads by pass, as parts of one buffer. */
export interface ChunkMesh {
  opaque: Uint32Array;
  cutout: Uint32Array;
  translucent: Uint32Array;
  /** How many quads at the start of `opaque` have some sun. The rest line caves, and seldom show from far outside. */
  sunlit: number;
}

export interface Quad {
  id: number;
  face: number;
  isFlipped: boolean;
  /** Positions are in cells, with water lowered. Light is from 0 to 15. */
  corners: { position: Triple; open: number; sun: number; lamp: number }[];
}

export function decodeQuads(words: Uint32Array): Quad[] {
  return Array.from({ length: words.length / QUAD_WORDS }, (_, index) => {
    const [place, look, ...lights] = words.subarray(index * QUAD_WORDS, (index + 1) * QUAD_WORDS);
    const face = (place >> 21) & 7;
    const [u, v] = FACE_AXES[face];
    const corners = [0, 1, 2, 3].map((corner) => {
      const light = lights[corner >> 1] >>> ((corner & 1) * 16);
      const alongU = (corner & 1) * (((look >> 20) & 63) + 1);
      const alongV = (corner >> 1) * ((look >>> 26) + 1);
      const at = (axis: number) => (((place >> (axis * 7)) & 127) + alongU * u[axis] + alongV * v[axis]) / 2;
      return {
        position: [at(0), at(1) - ((light >> 12) & 15) / 16, at(2)] as Triple,
        open: (look >> (12 + corner * 2)) & 3,
        sun: (light & 63) / 4,
        lamp: ((light >> 6) & 63) / 4,
      };
    });
    return { id: look & 4095, face, isFlipped: (place & (1 << 24)) !== 0, corners };
  });
}
