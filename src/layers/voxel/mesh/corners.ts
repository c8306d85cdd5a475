import { FALLING_WATER, isWater, WATER } from '../types/block-table.ts';
import { idNear, type Neighbourhood } from './neighbourhood.ts';

// A face is shaded by the eight cells around the one in front of it. A "ring" has a bit for each that is solid:
//
//   5 6 7    V
//   3 . 4    |
//   0 1 2    +- U

/** For each ring, how open the four corners are, as a quad holds it. */
export const OPENNESS = Uint8Array.from({ length: 256 }, (_, ring) => {
  const open = (side: number, other: number, across: number) => {
    const sides = ((ring >> side) & 1) + ((ring >> other) & 1);
    return sides === 2 ? 0 : 3 - sides - ((ring >> across) & 1);
  };
  return open(1, 3, 0) | (open(1, 4, 2) << 2) | (open(6, 3, 5) << 4) | (open(6, 4, 7) << 6);
});

/** For each ring, the cells whose light counts: not solid, and not hidden behind two that are. */
const SEEN = Uint8Array.from({ length: 256 }, (_, ring) =>
  [0, 2, 5, 7].reduce(
    (seen, across, corner) => ((OPENNESS[ring] >> (corner * 2)) & 3 ? seen : seen & ~(1 << across)),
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

/** Writes a face's two words of light to `out`. `at` is the cell in front, and `u` and `v` are steps in `light`. */
export function smoothLight(
  out: Int32Array,
  to: number,
  light: Uint8Array,
  at: number,
  u: number,
  v: number,
  ring: number,
): void {
  const seen = SEEN[ring];
  const open = OPENNESS[ring];
  const own = widen(light[at]);
  const below = own + widen(light[at - v] & ((seen << 30) >> 31));
  const above = own + widen(light[at + v] & ((seen << 25) >> 31));
  const left = widen(light[at - u] & ((seen << 28) >> 31));
  const right = widen(light[at + u] & ((seen << 27) >> 31));
  const first = below + left + widen(light[at - u - v] & ((seen << 31) >> 31));
  const second = below + right + widen(light[at + u - v] & ((seen << 29) >> 31));
  const third = above + left + widen(light[at - u + v] & ((seen << 26) >> 31));
  const fourth = above + right + widen(light[at + u + v] & ((seen << 24) >> 31));
  out[to] = MEANS[((open & 3) << 12) | first] | (MEANS[((open & 12) << 10) | second] << 16);
  out[to + 1] = MEANS[((open & 48) << 8) | third] | (MEANS[((open & 192) << 6) | fourth] << 16);
}

/** Still water stands this many sixteenths of a cell high. */
const STILL = 14;

/** Sixteenths by which water is lowered at the least corner of the top of a cell. The cells that share it agree. */
export function waterDrop(chunks: Neighbourhood, x: number, y: number, z: number): number {
  let sum = 0;
  let count = 0;
  for (let cell = 0; cell < 4; cell++) {
    const id = idNear(chunks, x - (cell & 1), y, z - (cell >> 1));
    if (!isWater(id)) continue;
    if (isWater(idNear(chunks, x - (cell & 1), y + 1, z - (cell >> 1)))) return 0;
    sum += id === FALLING_WATER ? WATER : id;
    count++;
  }
  return 16 - Math.round((sum * STILL) / (count * WATER));
}
