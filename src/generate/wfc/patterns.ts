import { InputError } from '../../core/errors.ts';
import { checkTileCount, rulesFromSides, type TileRules } from './tile-rules.ts';

/** A grid of numbers to learn from: colours, or tiles. Rows run from the top. */
export interface Sample {
  width: number;
  height: number;
  values: ArrayLike<number>;
}

export interface PatternOptions {
  /** The side of a pattern. */
  n?: number;
  /** How many of a window's eight turns and mirrors count: itself, its mirror, its turn to the left, and so on. */
  symmetry?: number;
  /** The sample wraps round. */
  periodicInput?: boolean;
}

/** Every n × n window of some samples, as tiles that may touch where they agree on their overlap. */
export interface Patterns {
  rules: TileRules;
  n: number;
  /** Each one's values, row by row. A cell shows its pattern's first. */
  patterns: number[][];
}

const MOST_WINDOWS = 1_048_576;

/** `nameOf` gives a value's name, for messages. */
export function learnPatterns(
  samples: readonly Sample[],
  { n = 3, symmetry = 8, periodicInput = true }: PatternOptions = {},
  nameOf: (value: number) => string = String,
): Patterns {
  const square = (valueAt: (x: number, y: number) => number) =>
    Array.from({ length: n * n }, (_, at) => valueAt(at % n, Math.floor(at / n)));
  const found = new Map<string, { pattern: number[]; weight: number }>();
  for (const { width, height, values } of samples) {
    const [columns, rows] = [width, height].map((size) => (periodicInput ? size : size - n + 1));
    if (columns < 1 || rows < 1)
      throw new InputError(`A sample of ${width} × ${height} is too small for patterns of ${n} × ${n}.`);
    if (columns * rows > MOST_WINDOWS) throw new InputError(`A sample has at most ${MOST_WINDOWS} cells.`);
    for (let at = 0; at < columns * rows; at++) {
      let window = square(
        (x, y) => values[((Math.floor(at / columns) + y) % height) * width + (((at % columns) + x) % width)],
      );
      for (let variant = 0; variant < symmetry; variant++) {
        const before = window;
        if (variant > 0 && variant % 2 === 0) window = square((x, y) => before[x * n + n - 1 - y]);
        const pattern = variant % 2 === 0 ? window : square((x, y) => before[y * n + n - 1 - x]);
        const key = pattern.join();
        if (!found.has(key)) checkTileCount(found.set(key, { pattern, weight: 0 }).size);
        found.get(key)!.weight++;
      }
    }
  }
  const patterns = [...found.values()].map(({ pattern }) => pattern);
  const names = patterns.map((pattern, index) => `${nameOf(pattern[0])} in pattern ${index}`);
  // A side is all of a pattern but the row or column furthest from it.
  const sideOf = (tile: number, direction: number) =>
    patterns[tile]
      .filter((_, at) => (direction < 2 ? at % n : Math.floor(at / n)) !== (direction & 1 ? n - 1 : 0))
      .join();
  return {
    rules: rulesFromSides(
      names,
      [...found.values()].map(({ weight }) => weight),
      4,
      sideOf,
    ),
    n,
    patterns,
  };
}
