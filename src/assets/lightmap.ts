import { powerOfTwo } from '../core/math.ts';
import type { Lightmap, StyledTile } from './surface.ts';

const GREATEST_LIGHT = 511 * 128;
/** Per RGB9_E5 exponent, the mantissa of a light of 1. */
const MANTISSA_SCALES = Float64Array.from({ length: 32 }, (_, exponent) => powerOfTwo(24 - exponent));
const MANTISSA_UNITS = MANTISSA_SCALES.map((scale) => 1 / scale);
const MANTISSAS = (1 << 27) - 1;
const _float = new Float32Array(1);
const _floatBits = new Int32Array(_float.buffer);

const toMantissa = (value: number): number => (value > 511 ? 511 : value | 0);

/** Linear light as a texel of a lightmap. */
export function packLight(red: number, green: number, blue: number): number {
  _float[0] = Math.min(Math.max(red, green, blue), GREATEST_LIGHT);
  const exponent = Math.min(Math.max((_floatBits[0] >> 23) - 127 + 16, 0), 31);
  const scale = MANTISSA_SCALES[exponent];
  return (
    toMantissa(red * scale + 0.5) |
    (toMantissa(green * scale + 0.5) << 9) |
    (toMantissa(blue * scale + 0.5) << 18) |
    (exponent << 27)
  );
}

export function unpackLight(texel: number): [number, number, number] {
  const scale = MANTISSA_UNITS[texel >>> 27];
  return [(texel & 511) * scale, ((texel >> 9) & 511) * scale, ((texel >> 18) & 511) * scale];
}

/** Rewrites a tile as the sum of its styles, each times its number in `levels`. */
export function mixStyles(
  lightmap: Lightmap,
  { x, y, width, height, styles, first }: StyledTile,
  levels: Float32Array,
): void {
  const { layers } = lightmap.styled!;
  const { data, width: stride } = lightmap;
  const isFirstWhole = levels[styles[0]] === 1;
  for (let row = 0, from = first; row < height; row++) {
    for (let column = 0; column < width; column++, from++) {
      // Most texels of a tile are out of reach of its switched lights.
      let others = isFirstWhole ? 0 : 1;
      for (let slot = 1; slot < styles.length; slot++)
        if (levels[styles[slot]] !== 0) others |= layers[from + slot * width * height] & MANTISSAS;
      if (others === 0) {
        data[(y + row) * stride + x + column] = layers[from];
        continue;
      }
      let red = 0;
      let green = 0;
      let blue = 0;
      for (let slot = 0; slot < styles.length; slot++) {
        const texel = layers[from + slot * width * height];
        const scale = levels[styles[slot]] * MANTISSA_UNITS[texel >>> 27];
        red += (texel & 511) * scale;
        green += ((texel >> 9) & 511) * scale;
        blue += ((texel >> 18) & 511) * scale;
      }
      data[(y + row) * stride + x + column] = packLight(red, green, blue);
    }
  }
}
