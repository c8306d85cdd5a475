// A face is shaded by the eight cells around the one in front of it. A "ring" has a bit for each that is solid:
//
//   5 6 7    V
//   3 . 4    |
//   0 1 2    +- U

/** For each ring, how open the four corners are, as a quad holds it. */
const OPEN = Uint8Array.from({ length: 256 }, (_, ring) => {
  const open = (side: number, other: number, across: number) => {
    const sides = ((ring >> side) & 1) + ((ring >> other) & 1);
    return sides === 2 ? 0 : 3 - sides - ((ring >> across) & 1);
  };
  return open(1, 3, 0) | (open(1, 4, 2) << 2) | (open(6, 3, 5) << 4) | (open(6, 4, 7) << 6);
});

export const opennessOf = (ring: number): number => OPEN[ring];

/** For each ring, the cells whose light counts: not solid, and not hidden behind two that are. */
const SEEN = Uint8Array.from({ length: 256 }, (_, ring) =>
  [0, 2, 5, 7].reduce(
    (seen, across, corner) => ((OPEN[ring] >> (corner * 2)) & 3 ? seen : seen & ~(1 << across)),
    ~ring,
  ),
);

/** By a corner's openness and the sum of that many lights and one, their mean in quarter levels. */
const MEANS = Uint16Array.from({ length: 4 << 12 }, (_, at) => {
  const mean = (sum: number) => Math.min(Math.round((sum * 4) / ((at >> 12) + 1)), 60);
  return mean(at & 63) | (mean((at >> 6) & 63) << 6);
});

/** Moves the lamp's bits up, so that four lights can be added at once. */
const widen = (light: number): number => light + (light & 0xf0) * 3;

/** Both words of a quad that has one light at all its corners. */
export const evenLight = (light: number): number => widen(light) * 0x40004;

/** For each ring, whether it hides a cell that is not solid. */
const HIDES = SEEN.map((seen, ring) => (seen | ring) ^ 255);

function writeMeans(out: Int32Array, open: number, first: number, second: number, third: number, fourth: number): void {
  out[0] = MEANS[((open & 3) << 12) | first] | (MEANS[((open & 12) << 10) | second] << 16);
  out[1] = MEANS[((open & 48) << 8) | third] | (MEANS[((open & 192) << 6) | fourth] << 16);
}

function smoothAnyLight(out: Int32Array, light: Uint8Array, at: number, u: number, v: number, ring: number): void {
  const seen = SEEN[ring];
  const own = widen(light[at]);
  const below = own + widen(light[at - v] & ((seen << 30) >> 31));
  const above = own + widen(light[at + v] & ((seen << 25) >> 31));
  const left = widen(light[at - u] & ((seen << 28) >> 31));
  const right = widen(light[at + u] & ((seen << 27) >> 31));
  writeMeans(
    out,
    OPEN[ring],
    below + left + widen(light[at - u - v] & ((seen << 31) >> 31)),
    below + right + widen(light[at + u - v] & ((seen << 29) >> 31)),
    above + left + widen(light[at - u + v] & ((seen << 26) >> 31)),
    above + right + widen(light[at + u + v] & ((seen << 24) >> 31)),
  );
}

/** Writes a face's two words of light to `out`. `at` is the cell in front, and `u` and `v` are steps in `light`. */
export function smoothLight(out: Int32Array, light: Uint8Array, at: number, u: number, v: number, ring: number): void {
  const a = light[(at - u - v) | 0];
  const b = light[(at - v) | 0];
  const c = light[(at + u - v) | 0];
  const d = light[(at - u) | 0];
  const own = light[at];
  const e = light[(at + u) | 0];
  const f = light[(at - u + v) | 0];
  const g = light[(at + v) | 0];
  const h = light[(at + u + v) | 0];
  // A solid cell has no sun, so away from lamps there is seldom anything to leave out.
  if ((((a | b | c | d | own | e | f | g | h) & 0xf0) | HIDES[ring]) !== 0) smoothAnyLight(out, light, at, u, v, ring);
  else writeMeans(out, OPEN[ring], own + b + d + a, own + b + e + c, own + g + d + f, own + g + e + h);
}
