import { pow } from './math.ts';

/** Red, green and blue in linear light, where 1 is white. */
export type Rgb = readonly [number, number, number];

export function srgbToLinear(value: number): number {
  return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

export function linearToSrgb(value: number): number {
  return value <= 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055;
}

/** From an sRGB colour written as 0xRRGGBB. */
export function rgbFromHex(hex: number): Rgb {
  return [srgbToLinear((hex >> 16) / 255), srgbToLinear(((hex >> 8) & 255) / 255), srgbToLinear((hex & 255) / 255)];
}
