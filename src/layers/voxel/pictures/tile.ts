import { cellValue, noise } from '../../../assets/noise.ts';

/** Texels along a built-in picture's side. */
export const SIDE = 32;
/** Shades come in steps, as on a pixel artist's palette. */
const STEP = 0.05;

/** An sRGB colour, how much lighter it is (−1 is black), and its alpha. Undefined is clear. */
export type Dab = readonly [hex: number, shade?: number, alpha?: number] | undefined;
/** `y` runs down. */
export type Painter = (x: number, y: number) => Dab;

export const span = (dx: number, dy: number): number => Math.sqrt(dx * dx + dy * dy);

export const wrap = (at: number): number => ((at % SIDE) + SIDE) % SIDE;

/** From −1 to 1, for one texel. */
export function grain(x: number, y: number, channel: number): number {
  return 2 * cellValue(wrap(x), wrap(y), channel) - 1;
}

/** From −1 to 1, in patches that tile. */
export function patches(x: number, y: number, across: number, down: number, channel: number): number {
  return noise(wrap(x) / SIDE, wrap(y) / SIDE, across, down, channel);
}

/** The nearest of `count`² scattered points that tile: a value for it, the way from it, and how far its border is. */
export function pebble(x: number, y: number, count: number, channel: number) {
  const size = SIDE / count;
  let found = { value: 0, dx: 0, dy: 0, distance: Infinity };
  let second = Infinity;
  for (let n = 0; n < 9; n++) {
    const [column, row] = [Math.floor(x / size) + (n % 3) - 1, Math.floor(y / size) + Math.floor(n / 3) - 1];
    const random = (part: number) => cellValue((column + count) % count, (row + count) % count, channel + part);
    const dx = x + 0.5 - (column + 0.15 + 0.7 * random(0)) * size;
    const dy = y + 0.5 - (row + 0.15 + 0.7 * random(1)) * size;
    const distance = span(dx, dy);
    second = Math.min(second, Math.max(distance, found.distance));
    if (distance < found.distance) found = { value: 2 * random(2) - 1, dx, dy, distance };
  }
  return { ...found, border: second - found.distance };
}

/** Lights lean to yellow and darks to blue, which keeps one colour's shades lively. */
export function paintTile(painter: Painter): Uint8Array {
  const data = new Uint8ClampedArray(SIDE * SIDE * 4);
  for (let at = 0; at < SIDE * SIDE; at++) {
    const dab = painter(at % SIDE, Math.floor(at / SIDE));
    if (!dab) continue;
    const [hex, exact = 0, alpha = 1] = dab;
    const shade = Math.round(exact / STEP) * STEP;
    const lean = hex === 0xffffff ? 0 : 0.14 * shade;
    const [red, green, blue] = [hex >> 16, (hex >> 8) & 255, hex & 255];
    data.set([red * (1 + shade + lean), green * (1 + shade), blue * (1 + shade - 1.5 * lean), alpha * 255], at * 4);
  }
  return new Uint8Array(data.buffer);
}
