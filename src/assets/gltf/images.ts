import { ImageUtils } from '@gltf-transform/core';
import { decode as decodePng } from 'fast-png';
import { decode as decodeJpeg } from 'jpeg-js';
import type { TextureLevel } from '../surface.ts';
import { GLB_LIMITS } from './limits.ts';

function readPng(bytes: Uint8Array): TextureLevel {
  const { width, height, depth, channels, data, palette, transparency } = decodePng(bytes);
  const most = (1 << depth) - 1;
  const rowBytes = Math.ceil((width * depth) / 8);
  const sample = (x: number, y: number, channel: number): number => {
    if (depth >= 8) return data[(y * width + x) * channels + channel];
    return (data[y * rowBytes + ((x * depth) >> 3)] >> (8 - depth - ((x * depth) & 7))) & most;
  };
  // A PNG without alpha may name one colour as clear.
  const isClear = (x: number, y: number) => transparency?.every((value, channel) => value === sample(x, y, channel));
  const rgba = new Uint8ClampedArray(width * height * 4);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      if (palette && channels === 1) {
        const color = palette[sample(x, y, 0)];
        for (let channel = 0; channel < 4; channel++) rgba[at + channel] = color[channel] ?? 255;
        continue;
      }
      for (let channel = 0; channel < 3; channel++)
        rgba[at + channel] = (sample(x, y, channels < 3 ? 0 : channel) * 255) / most;
      rgba[at + 3] =
        channels % 2 === 0 ? (sample(x, y, channels - 1) * 255) / most : transparency && isClear(x, y) ? 0 : 255;
    }
  }
  return { width, height, data: new Uint8Array(rgba.buffer) };
}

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
    const type = ImageUtils.getMimeType(bytes);
    if (type !== 'image/png' && type !== 'image/jpeg') return undefined;
    const [width, height] = ImageUtils.getSize(bytes, type) ?? [0, 0];
    if (width * height === 0 || width * height > Math.min(GLB_LIMITS.imagePixels, budget)) return undefined;
    budget -= width * height;
    let level: TextureLevel = type === 'image/png' ? readPng(bytes) : decodeJpeg(bytes, { useTArray: true });
    while (Math.max(level.width, level.height) > GLB_LIMITS.textureSide) level = halve(level);
    return { width: level.width, height: level.height, data: level.data };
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
