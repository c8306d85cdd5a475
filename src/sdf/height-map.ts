import type { Picture } from '../core/png.ts';
import { type HeightMap, SHAPE_LIMITS } from './tree.ts';

/** A picture's brightness, averaged down to the largest size that a shape takes. Clear pixels are low. */
export function heightMapOf(picture: Picture): HeightMap {
  const shrink = Math.min(SHAPE_LIMITS.textureSide / Math.max(picture.width, picture.height), 1);
  const [width, height] = [picture.width, picture.height].map((side) => Math.max(Math.round(side * shrink), 1));
  const [sums, counts] = [new Float64Array(width * height), new Uint32Array(width * height)];
  const { data } = picture;
  for (let y = 0, at = 0; y < picture.height; y++) {
    for (let x = 0; x < picture.width; x++, at += 4) {
      const texel = Math.floor((y * height) / picture.height) * width + Math.floor((x * width) / picture.width);
      sums[texel] += (data[at] + data[at + 1] + data[at + 2]) * data[at + 3];
      counts[texel]++;
    }
  }
  return {
    width,
    height,
    values: Array.from(sums, (sum, texel) => Math.fround(sum / (counts[texel] * 3 * 255 * 255))),
  };
}
