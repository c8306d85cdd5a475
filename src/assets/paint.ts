import type { Texture } from './surface.ts';

/** One texel being painted. Colours are sRGB 0xRRGGBB. */
export class Texel {
  red = 0;
  green = 0;
  blue = 0;
  /** From 0 to 1: height for a material with `relief`, or else opacity. */
  alpha = 1;

  fill(color: number): this {
    this.red = color >> 16;
    this.green = (color >> 8) & 255;
    this.blue = color & 255;
    return this;
  }

  mix(color: number, share: number): this {
    this.red += ((color >> 16) - this.red) * share;
    this.green += (((color >> 8) & 255) - this.green) * share;
    this.blue += ((color & 255) - this.blue) * share;
    return this;
  }

  /** Lightens by a share, or darkens if it is negative. */
  shade(share: number): this {
    this.red *= 1 + share;
    this.green *= 1 + share;
    this.blue *= 1 + share;
    return this;
  }
}

/** `u` runs right and `v` down, from 0 to 1. A painter must repeat beyond that, so that its texture tiles. */
export type Painter = (texel: Texel, u: number, v: number) => void;

export function paintTexture(size: number, painter: Painter): Texture {
  const bytes = new Uint8ClampedArray(size * size * 4);
  const texel = new Texel();
  for (let y = 0, offset = 0; y < size; y++) {
    for (let x = 0; x < size; x++) {
      painter(texel, (x + 0.5) / size, (y + 0.5) / size);
      bytes[offset++] = texel.red;
      bytes[offset++] = texel.green;
      bytes[offset++] = texel.blue;
      bytes[offset++] = texel.alpha * 255;
    }
  }
  return { format: 'rgba8', levels: [{ width: size, height: size, data: new Uint8Array(bytes.buffer) }] };
}
