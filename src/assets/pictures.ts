import { ImageUtils } from '@gltf-transform/core';
import { decode as decodeJpeg } from 'jpeg-js';
import { InputError } from '../core/errors.ts';
import { type ByteSource, readWithin } from '../core/files.ts';
import { LIMITS } from '../core/limits.ts';
import { decodePng } from '../core/png.ts';
import type { TextureLevel } from './surface.ts';

export const MOST_PICTURE_PIXELS = 8192 * 8192;
/** Each is a pass over the whole picture. Progressive files have about ten. */
export const MOST_JPEG_SCANS = 100;

/** The pixels that a PNG or JPEG says it has; 0 for any other file. */
export function countPixels(bytes: Uint8Array): number {
  const type = ImageUtils.getMimeType(bytes);
  const [width, height] = (type === 'image/png' || type === 'image/jpeg' ? ImageUtils.getSize(bytes, type) : null) ?? [
    0, 0,
  ];
  return width * height;
}

function decodeWholeJpeg(bytes: Uint8Array): TextureLevel {
  let scans = 0;
  for (let at = 0; at < bytes.length; at++) if (bytes[at] === 0xff && bytes[at + 1] === 0xda) scans++;
  // The same two bytes turn up by chance in a file's profiles and notes.
  if (scans > MOST_JPEG_SCANS + bytes.length / 32_768) throw new InputError('It has too many scans.');
  // A second header must not ask for more than the first, which is the one that was checked.
  return decodeJpeg(bytes, { useTArray: true, maxResolutionInMP: (countPixels(bytes) + 1) / 1e6 });
}

/** A PNG or JPEG as RGBA. */
export function decodePicture(bytes: Uint8Array): TextureLevel {
  const { width, height, data } =
    ImageUtils.getMimeType(bytes) === 'image/png' ? decodePng(bytes) : decodeWholeJpeg(bytes);
  return { width, height, data };
}

/** The same for a user's file, which throws `InputError` if it is no such picture. */
export async function readPicture(source: ByteSource, mostPixels = MOST_PICTURE_PIXELS): Promise<TextureLevel> {
  const bytes = await readWithin(source, LIMITS.pictureBytes);
  let problem = 'This is not a PNG or JPEG picture, or it is damaged.';
  try {
    const pixels = countPixels(bytes);
    if (pixels > mostPixels) problem = `This picture has more than the limit of ${mostPixels} pixels.`;
    else if (pixels > 0) return decodePicture(bytes);
  } catch {}
  throw new InputError(problem, { file: source.name });
}
