import { InputError } from '../../core/errors.ts';
import type { Picture } from '../../core/png.ts';
import { learnPatterns, type PatternOptions, type Patterns } from './patterns.ts';
import type { Pin, Problem } from './problem.ts';
import { MOST_CELLS, solveTiles } from './solver.ts';

export interface OutputOptions extends Pick<Problem, 'seed' | 'periodic' | 'order'> {
  width?: number;
  height?: number;
}

export interface SampleOptions extends PatternOptions, OutputOptions {
  /** The last pattern found fills the bottom row, and stands nowhere else. */
  ground?: boolean;
}

/** A pixel's four bytes, as they lie in memory, are its value. */
export function learnPicture({ width, height, data }: Picture, options: PatternOptions): Patterns {
  const nameOf = (value: number) =>
    `#${[0, 8, 16].map((shift) => ((value >>> shift) & 255).toString(16).padStart(2, '0')).join('')}`;
  return learnPatterns([{ width, height, values: new Uint32Array(new Uint8Array(data).buffer) }], options, nameOf);
}

function pinGround(count: number, columns: number, rows: number): Pin[] {
  const run = (from: number, length: number) => Array.from({ length }, (_, at) => from + at);
  return [
    { cells: run(columns * (rows - 1), columns), tiles: [count - 1], label: 'the ground along the bottom' },
    { cells: run(0, columns * (rows - 1)), tiles: run(0, count - 1), label: 'no ground above the bottom' },
  ];
}

/** A picture in which every n × n window is one of the patterns. */
export function collapsePatterns({ rules, patterns, n }: Patterns, options: SampleOptions): Picture {
  const { width = 48, height = 48, periodic, ground, seed, order } = options;
  // Without wrapping, the last patterns of a row supply its remaining pixels.
  const [columns, rows] = [width, height].map((size) => (periodic ? size : size - n + 1));
  if (columns < 1 || rows < 1 || width * height > MOST_CELLS)
    throw new InputError(`The picture must be at least ${n} × ${n}, and have at most ${MOST_CELLS} pixels.`);
  const pins = ground ? pinGround(patterns.length, columns, rows) : [];
  const tiles = solveTiles({ rules, width: columns, height: rows, periodic, seed, order, pins });
  const pixels = new Uint32Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const column = Math.min(x, columns - 1);
      const row = Math.min(y, rows - 1);
      pixels[y * width + x] = patterns[tiles[row * columns + column]][(y - row) * n + x - column];
    }
  }
  return { width, height, data: new Uint8Array(pixels.buffer) };
}

/** Overlapping Wave Function Collapse: a new picture that is everywhere locally like the sample. */
export function collapseSample(sample: Picture, options: SampleOptions = {}): Picture {
  return collapsePatterns(learnPicture(sample, options), options);
}
