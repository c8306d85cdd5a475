import type { TextureLevel } from '../assets/surface.ts';
import { linearToSrgb, srgbToLinear } from '../core/color.ts';

export interface Brightness {
  /** The mean light, shown as a grey from 0 to 255. */
  ours: number;
  reference: number;
  /** Of the linear light: 2 means that ours has twice as much. */
  ratio: number;
}

export interface BrightnessComparison extends Brightness {
  /** Rows from the top. */
  regions: Brightness[][];
}

const COLUMNS = 4;
const ROWS = 3;
/** Keeps the ratio of two blacks at 1. It is about the light of the darkest grey. */
const FLOOR = 0.0003;

function lightByRegion({ width, height, data }: TextureLevel): number[] {
  const linear = Array.from({ length: 256 }, (_, byte) => srgbToLinear(byte / 255));
  return Array.from({ length: ROWS * COLUMNS }, (_, region) => {
    const span = (index: number, parts: number, size: number) => [
      Math.floor((index * size) / parts),
      Math.ceil(((index + 1) * size) / parts),
    ];
    const [left, right] = span(region % COLUMNS, COLUMNS, width);
    const [top, bottom] = span(Math.floor(region / COLUMNS), ROWS, height);
    let sum = 0;
    for (let y = top; y < bottom; y++) {
      for (let at = (y * width + left) * 4; at < (y * width + right) * 4; at += 4) {
        sum += 0.2126 * linear[data[at]] + 0.7152 * linear[data[at + 1]] + 0.0722 * linear[data[at + 2]];
      }
    }
    return sum / ((right - left) * (bottom - top));
  });
}

/** Compares two RGBA pictures of one view, which may differ in size, over a grid of four by three regions. */
export function compareBrightness(ours: TextureLevel, reference: TextureLevel): BrightnessComparison {
  const [a, b] = [ours, reference].map(lightByRegion);
  const grey = (light: number) => Math.round(linearToSrgb(light) * 2550) / 10;
  const compare = (x: number, y: number) => ({
    ours: grey(x),
    reference: grey(y),
    ratio: Math.round((1000 * (x + FLOOR)) / (y + FLOOR)) / 1000,
  });
  const mean = (lights: number[]) => lights.reduce((sum, light) => sum + light) / lights.length;
  const regions = a.map((light, region) => compare(light, b[region]));
  return {
    ...compare(mean(a), mean(b)),
    regions: Array.from({ length: ROWS }, (_, row) => regions.slice(row * COLUMNS, (row + 1) * COLUMNS)),
  };
}
