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
  UNIFORMS: 14 * ROW,
  TEXELS: 14 * ROW + 16,
} as const;
