import { ImageUtils } from '@gltf-transform/core';
import { decode as decodeJpeg } from 'jpeg-js';
import { InputError } from '../core/errors.ts';
import { type ByteSource, readAll } from '../core/files.ts';
import { decodePng } from '../core/png.ts';
import type { TextureLevel } from './surface.ts';

const MOST_PIXELS = 8192 * 8192;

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
    ImageUtils.getMimeType(bytes) === 'image/png' ? decodePng(bytes) : decodeJpeg(bytes, { useTArray: true });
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
