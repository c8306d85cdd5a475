/** Cells along a brick. At 8, twice as many parts stay unpruned, and the mesher is a third slower. */
const BRICK = 4;
const SIDE = BRICK + 1;
/** Enough for every edge of every cell of a brick. */
const ROW = 12 * BRICK * BRICK * BRICK + 16;

/**
 * The mesher's memory, in floats. Points are in cells, and take a row for each axis. Hot files copy these into
 * constants of their own, which V8 folds into the code, as it does not with imports.
 */
export const LAYOUT = {
  BRICK,
  /** Lattice points along a brick, and in it. */
  SIDE,
  POINTS: SIDE * SIDE * SIDE,
  ROW,
  BRICK_POINTS: 0,
  VALUES: 3 * ROW,
  PROBES: 4 * ROW,
  /** The value at each probe, and then its red, green and blue. */
  RESULTS: 7 * ROW,
  /** The value a `NUDGE` of a cell further along each axis. */
  NUDGED: 11 * ROW,
  NUDGE: 1 / 64,
  WORK: 4 * ROW,
  /** For each vertex: its cell's first point and eight values, the edges that it is for, and where in the cell they cross. */
  CELL: 14 * ROW,
  CORNERS: 17 * ROW,
  EDGES: 25 * ROW,
  MIDDLES: 26 * ROW,
  /** The shift of the points, the lattice's origin, and its cell. */
  UNIFORMS: 29 * ROW,
  PLACING_CONSTANTS: 29 * ROW + 16,
  TEXELS: 29 * ROW + 144,
} as const;
