import { ImageUtils } from '@gltf-transform/core';
import { decode as decodePng } from 'fast-png';
import { decode as decodeJpeg } from 'jpeg-js';
import { InputError } from '../core/errors.ts';
import { type ByteSource, readAll } from '../core/files.ts';
import type { TextureLevel } from './surface.ts';

const MOST_PIXELS = 8192 * 8192;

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

/** The pixels that a PNG or JPEG says it has; 0 for any other file. */
export function countPixels(bytes: Uint8Array): number {
  const type = ImageUtils.getMimeType(bytes);
  const [width, height] = (type === 'image/png' || type === 'image/jpeg' ? ImageUtils.getSize(bytes, type) : null) ?? [
    0, 0,
  ];
  return width * height;
}

/** A PNG or JPEG as RGBA. */
export function decodePicture(bytes: Uint8Array): TextureLevel {
  const { width, height, data } =
    ImageUtils.getMimeType(bytes) === 'image/png' ? readPng(bytes) : decodeJpeg(bytes, { useTArray: true });
  return { width, height, data };
}

/** The same for a user's file, which throws `InputError` if it is no such picture. */
export async function readPicture(source: ByteSource, mostPixels = MOST_PIXELS): Promise<TextureLevel> {
  const bytes = await readAll(source);
  let problem = 'This is not a PNG or JPEG picture, or it is damaged.';
  try {
    const pixels = countPixels(bytes);
    if (pixels > mostPixels) problem = `This picture has more than the limit of ${mostPixels} pixels.`;
    else if (pixels > 0) return decodePicture(bytes);
  } catch {}
  throw new InputError(problem, { file: source.name });
}
