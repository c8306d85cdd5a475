// Sines, noise and texture filtering as plain arithmetic, because the built-in ones differ from host to host.
import { mixBits } from '../../core/hash.ts';
import { HALF_PI, sin, TWO_PI } from '../../core/math.ts';
import type { HeightMap } from '../tree.ts';
import type { Point } from './primitives.ts';
import { abs, add, clamp, div, floor, mix, mul, step, sub, type Term, wrap } from './program.ts';

/** Taylor's series for the sine, highest power first: good to 1e-9 within a quarter turn. */
const SINE = [1 / 6227020800, -1 / 39916800, 1 / 362880, -1 / 5040, 1 / 120, -1 / 6, 1];
/** Small enough that the products in `scramble` are exact in 32-bit floats. */
const PERIOD = 251;

export function sine(angle: Term): Term {
  if (typeof angle === 'number') return sin(angle);
  const turns = add(div(angle, TWO_PI), 0.75);
  const folded = mul(sub(abs(sub(sub(turns, floor(turns)), 0.5)), 0.25), TWO_PI);
  const square = mul(folded, folded);
  return mul(
    SINE.reduce<Term>((sum, factor) => add(mul(sum, square), factor), 0),
    folded,
  );
}

export const cosine = (angle: Term): Term => sine(add(angle, HALF_PI));

/** Cubing shuffles the numbers below a prime that is 2 more than a multiple of 3. */
const scramble = (value: Term): Term => wrap(add(mul(wrap(mul(value, value), PERIOD), value), 71), PERIOD);

/** Smooth noise between −1 and 1, with features one unit apart. */
export function noise(p: Point, seed: number): Term {
  const cells = p.map(floor);
  const shares = p.map((part, axis) => {
    const t = sub(part, cells[axis]);
    return mul(mul(t, t), sub(3, mul(t, 2)));
  });
  const starts = cells.map((cell, axis) => wrap(add(cell, (mixBits(seed * 3 + axis + 1) >>> 0) % PERIOD), PERIOD));
  const blend = (axis: number, hash: Term): Term => {
    if (axis === 3) return hash;
    const sum = add(hash, starts[axis]);
    return mix(blend(axis + 1, scramble(sum)), blend(axis + 1, scramble(add(sum, 1))), shares[axis]);
  };
  return sub(div(blend(0, 0), (PERIOD - 1) / 2), 1);
}

/** Bilinear, with `u` and `v` in pixels from the middle of a map whose texels begin at `start`. */
export function sampleMap({ width, height }: HeightMap, start: number, u: Term, v: Term): Term {
  const [x, y] = [add(u, (width - 1) / 2), add(v, (height - 1) / 2)];
  const [left, top] = [floor(x), floor(y)];
  const columns = [wrap(left, width), wrap(add(left, 1), width)];
  const [upper, lower] = [top, add(top, 1)].map((row) => {
    const first = add(mul(wrap(row, height), width), start);
    // Far away, floats are too coarse to wrap exactly.
    const [a, b] = columns.map((column) =>
      step('texel', [clamp(add(first, column), start, start + width * height - 1)]),
    );
    return mix(a, b, sub(x, left));
  });
  return mix(upper, lower, sub(y, top));
}
