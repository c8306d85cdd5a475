import type { TextureLevel } from './surface.ts';

/** The `rgba8` texels of a level at another size, each the nearest of the old. */
export function resample(level: TextureLevel, width: number, height: number): Uint8Array {
  if (level.width === width && level.height === height) return level.data;
  const data = new Uint8Array(width * height * 4);
  for (let y = 0, to = 0; y < height; y++) {
    const row = Math.floor(((y + 0.5) * level.height) / height) * level.width;
    for (let x = 0; x < width; x++) {
      const from = (row + Math.floor(((x + 0.5) * level.width) / width)) * 4;
      for (let channel = 0; channel < 4; channel++) data[to++] = level.data[from + channel];
    }
  }
  return data;
}
