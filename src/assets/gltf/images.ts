import { countPixels, decodePicture } from '../pictures.ts';
import type { TextureLevel } from '../surface.ts';
import { GLB_LIMITS } from './limits.ts';

function halve({ width: oldWidth, height: oldHeight, data: old }: TextureLevel): TextureLevel {
  const [width, height] = [Math.max(oldWidth >> 1, 1), Math.max(oldHeight >> 1, 1)];
  const [right, below] = [oldWidth > 1 ? 4 : 0, oldHeight > 1 ? 4 * oldWidth : 0];
  const data = new Uint8Array(width * height * 4);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      for (let from = 8 * (y * oldWidth + x), end = from + 4; from < end; from++) {
        data[to++] = (old[from] + old[from + right] + old[from + below] + old[from + below + right] + 2) >> 2;
      }
    }
  }
  return { width, height, data };
}

/** Decodes a file's images, each once, within the limits. One that cannot be had gives undefined. */
export function createImageReader(images: readonly (Uint8Array | null)[]): (index: number) => TextureLevel | undefined {
  const decoded = new Map<number, TextureLevel | undefined>();
  let budget: number = GLB_LIMITS.allImagePixels;
  const decode = (bytes: Uint8Array): TextureLevel | undefined => {
    const pixels = countPixels(bytes);
    if (pixels === 0 || pixels > Math.min(GLB_LIMITS.imagePixels, budget)) return undefined;
    budget -= pixels;
    let level = decodePicture(bytes);
    while (Math.max(level.width, level.height) > GLB_LIMITS.textureSide) level = halve(level);
    return level;
  };
  return (index) => {
    const bytes = images[index];
    try {
      if (bytes && !decoded.has(index)) decoded.set(index, decode(bytes));
    } catch {
      decoded.set(index, undefined);
    }
    return decoded.get(index);
  };
}
