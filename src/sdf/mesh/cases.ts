// How the surface crosses a cell, for each of the 256 patterns of corners inside. Corner `c` is at bit 0 of `c`
// along X, bit 1 along Y and bit 2 along Z. Where a face has two opposite corners inside, they stay apart.
import { LAYOUT } from './layout.ts';

const { SIDE } = LAYOUT;

/** Edge `4 × axis + n` runs from `EDGE_START` along that axis. The bits of `n` are its place on the next two. */
const EDGE_START = Uint8Array.from({ length: 12 }, (_, edge) => {
  const axis = edge >> 2;
  return ((edge & 1) << ((axis + 1) % 3)) | (((edge >> 1) & 1) << ((axis + 2) % 3));
});
const EDGE_END = EDGE_START.map((corner, edge) => corner | (1 << (edge >> 2)));
/** From a cell's first point to each corner, among a brick's values. */
const CORNER_STEP = Int32Array.from({ length: 8 }, (_, c) => (c & 1) + SIDE * ((c >> 1) & 1) + SIDE * SIDE * (c >> 2));

/** At `4 × pattern + sheet`: a bit for each edge that this sheet of the surface crosses. Each gets a vertex. */
const SHEET_EDGES = new Uint16Array(256 * 4);
/** At `12 × pattern + edge`. */
const SHEET_OF = new Uint8Array(256 * 12);
/** Bit `2 × axis + side` is set if one sheet crosses that face twice. */
const DOUBLED_FACES = new Uint8Array(256);

for (let pattern = 0; pattern < 256; pattern++) {
  const isInside = (corner: number) => (pattern >> corner) & 1;
  const crossed = [...EDGE_START.keys()].filter((edge) => isInside(EDGE_START[edge]) !== isInside(EDGE_END[edge]));
  const innerEnd = (edge: number) => (isInside(EDGE_START[edge]) ? EDGE_START : EDGE_END)[edge];
  const faces = [0, 1, 2, 3, 4, 5].map((face) =>
    crossed.filter((edge) => edge >> 2 !== face >> 1 && ((EDGE_START[edge] >> (face >> 1)) & 1) === (face & 1)),
  );
  let sheets = 0;
  const seen = new Set<number>();
  const follow = (edge: number): void => {
    if (seen.has(edge)) return;
    seen.add(edge);
    SHEET_OF[12 * pattern + edge] = sheets;
    SHEET_EDGES[4 * pattern + sheets] |= 1 << edge;
    for (const face of faces.filter((edges) => edges.includes(edge)))
      face.filter((other) => face.length === 2 || innerEnd(other) === innerEnd(edge)).forEach(follow);
  };
  for (const edge of crossed) {
    if (seen.has(edge)) continue;
    follow(edge);
    sheets++;
  }
  for (const [face, edges] of faces.entries()) {
    if (edges.length === 4 && new Set(edges.map((edge) => SHEET_OF[12 * pattern + edge])).size === 1)
      DOUBLED_FACES[pattern] |= 1 << face;
  }
}

export const CASES = { EDGE_START, EDGE_END, CORNER_STEP, SHEET_EDGES, SHEET_OF, DOUBLED_FACES };
