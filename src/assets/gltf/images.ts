import { countPixels, decodePicture } from '../pictures.ts';
import type { TextureLevel } from '../surface.ts';
import { GLB_LIMITS } from './limits.ts';
import { openPackedPicture } from './packed-pictures.ts';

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

/** Decodes those of a file's images, each once, within the limits. One that cannot be had is left out. */
export async function readImages(
  images: readonly (Uint8Array | null)[],
  wanted: Iterable<number>,
  longestSide: number = GLB_LIMITS.textureSide,
): Promise<Map<number, TextureLevel>> {
  const decoded = new Map<number, TextureLevel>();
  let budget: number = GLB_LIMITS.allImagePixels;
  for (const index of new Set(wanted)) {
    const bytes = images[index];
    try {
      const packed = bytes ? await openPackedPicture(bytes) : undefined;
      const pixels = packed?.pixels ?? (bytes ? countPixels(bytes) : 0);
      if (pixels === 0 || pixels > Math.min(GLB_LIMITS.imagePixels, budget)) continue;
      budget -= pixels;
      let level = await (packed?.decode() ?? decodePicture(bytes!));
      while (Math.max(level.width, level.height) > longestSide) level = halve(level);
      decoded.set(index, level);
    } catch {
      // It is drawn as missing.
    }
  }
  return decoded;
}
