import { decode, encode, hasPngSignature } from 'fast-png';
import { InputError } from './errors.ts';
import { type ByteSource, readWithin } from './files.ts';
import { LIMITS } from './limits.ts';
import { barePng } from './png-chunks.ts';

/** Four bytes for each pixel, red to alpha, in rows from the top. */
export interface Picture {
  width: number;
  height: number;
  data: Uint8Array;
}

export const MOST_PNG_PIXELS = 4096 * 4096;
const NOT_PNG = 'This is not a PNG picture, or it is damaged.';
/** The width, and then the height, follow the signature and the head of the first chunk. */
const WIDTH_AT = 16;

/** Check its size first. Throws if it is damaged. */
export function decodePng(bytes: Uint8Array): Picture {
  const bare = barePng(bytes);
  if (!bare) throw new InputError(NOT_PNG);
  const { width, height, depth, channels, data, palette, transparency } = decode(bare);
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

/** A user's PNG of any depth or colour type. Throws `InputError` if it is not one. */
export async function readPng(source: ByteSource, mostPixels = MOST_PNG_PIXELS): Promise<Picture> {
  const bytes = await readWithin(source, LIMITS.pictureBytes);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let problem = NOT_PNG;
  try {
    const pixels = hasPngSignature(bytes) ? view.getUint32(WIDTH_AT) * view.getUint32(WIDTH_AT + 4) : 0;
    if (pixels > mostPixels) problem = `This picture has more than the limit of ${mostPixels} pixels.`;
    else if (pixels > 0) return decodePng(bytes);
  } catch {}
  throw new InputError(problem, { file: source.name });
}

export function writePng(picture: Picture): Uint8Array {
  return encode({ width: picture.width, height: picture.height, data: picture.data });
}
