import { chunkLight } from './face-light.ts';

// A face is shaded by the eight cells around the one in front of it. A "ring" has a bit for each that is solid:
//
//   5 6 7    V
//   3 . 4    |
//   0 1 2    +- U

const light = chunkLight;
const lightView = new DataView(light.buffer);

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

/** Writes a face's two words of light to `out`. `at` is the cell in front, and `u` and `v` are steps in the light. */
export function smoothLight(out: Int32Array, at: number, u: number, v: number, ring: number): void {
  const seen = SEEN[ring];
  const open = OPEN[ring];
  const own = widen(light[at]);
  const below = own + widen(light[at - v] & ((seen << 30) >> 31));
  const above = own + widen(light[at + v] & ((seen << 25) >> 31));
  const left = widen(light[at - u] & ((seen << 28) >> 31));
  const right = widen(light[at + u] & ((seen << 27) >> 31));
  const first = below + left + widen(light[at - u - v] & ((seen << 31) >> 31));
  const second = below + right + widen(light[at + u - v] & ((seen << 29) >> 31));
  const third = above + left + widen(light[at - u + v] & ((seen << 26) >> 31));
  const fourth = above + right + widen(light[at + u + v] & ((seen << 24) >> 31));
  out[0] = MEANS[((open & 3) << 12) | first] | (MEANS[((open & 12) << 10) | second] << 16);
  out[1] = MEANS[((open & 48) << 8) | third] | (MEANS[((open & 192) << 6) | fourth] << 16);
}

// A solid cell has no sun, so away from lamps there is seldom anything to leave out, and four corners fit in one word.
// Its bytes are corners 0, 2, 1 and 3. These give that word, or −1 where only `smoothLight` will do.

/** By a corner's openness × 64 and the sum of its sun. */
const SUN_MEANS = Uint8Array.from({ length: 256 }, (_, at) => MEANS[((at >> 6) << 12) | (at & 63)]);

function meanSun(sums: number, ring: number): number {
  if (ring === 0) return sums;
  if (HIDES[ring] !== 0) return -1;
  const open = OPEN[ring];
  return (
    SUN_MEANS[((open << 6) & 192) | (sums & 63)] |
    (SUN_MEANS[((open << 2) & 192) | ((sums >> 8) & 63)] << 8) |
    (SUN_MEANS[((open << 4) & 192) | ((sums >> 16) & 63)] << 16) |
    (SUN_MEANS[(open & 192) | ((sums >> 24) & 63)] << 24)
  );
}

/** For a face whose U is X. Three lights in a row are then one word. */
export function rowSun(at: number, v: number, ring: number): number {
  const below = lightView.getInt32((at - v - 1) | 0, true);
  const level = lightView.getInt32((at - 1) | 0, true);
  const above = lightView.getInt32((at + v - 1) | 0, true);
  const any = (below | level | above) & 0xffffff;
  if (any === 0) return 0;
  if ((any & 0xf0f0f0) !== 0) return -1;
  const low = (below + level) | 0;
  const high = (level + above) | 0;
  const near = (low + (low >> 8)) | 0;
  const far = (high + (high >> 8)) | 0;
  return meanSun((near & 63) | ((far & 63) << 8) | ((near & 0x3f00) << 8) | ((far & 0x3f00) << 16), ring);
}

export function anySun(at: number, u: number, v: number, ring: number): number {
  const left = light[(at - u - v) | 0] | (light[(at - u + v) | 0] << 8);
  const right = light[(at + u - v) | 0] | (light[(at + u + v) | 0] << 8);
  const middle = light[(at - v) | 0] | (light[(at + v) | 0] << 8);
  const sides = light[(at - u) | 0] | (light[(at + u) | 0] << 16);
  const own = light[at];
  const any = left | right | middle | sides | own;
  if (any === 0) return 0;
  if ((any & 0xf0f0f0) !== 0) return -1;
  const shared = Math.imul(middle, 0x10001) + Math.imul(sides, 0x101) + Math.imul(own, 0x1010101);
  return meanSun(((left | (right << 16)) + shared) | 0, ring);
}
