import type { TextureLevel } from '../../../assets/surface.ts';
import { linearToSrgb, srgbToLinear } from '../../../core/color.ts';
import type { LayerContext } from '../../../world/layer.ts';
import type { Block, BlockTable } from '../types/block-table.ts';
import { BUILT_IN_PICTURES, isPictureFile, PALE } from './built-in-pictures.ts';
import { paintTile, SIDE } from './tile.ts';

/** A user's larger picture is shrunk to this many texels a side. */
const LARGEST_SIDE = 256;
const LINEAR = Array.from({ length: 256 }, (_, byte) => srgbToLinear(byte / 255));

const painted = new Map<string, TextureLevel>();

/** The names of the pictures on its top, its sides and its bottom. */
export function picturesOf({ texture }: Pick<Block, 'texture'>): [string, string, string] {
  return typeof texture === 'string'
    ? [texture, texture, texture]
    : [texture.top, texture.side, texture.bottom ?? texture.top];
}

/**
 * A square of `side` texels. Each is the mean, in linear light, of those that it covers. Clear ones take the picture's
 * mean colour, which filtering would otherwise show as a dark rim.
 */
export function fitPicture({ width, height, data }: TextureLevel, side: number): TextureLevel {
  const mean = (left: number, top: number, right: number, bottom: number) => {
    const sum = [0, 0, 0];
    let alpha = 0;
    for (let y = top; y < bottom; y++) {
      for (let at = 4 * (y * width + left); at < 4 * (y * width + right); at += 4) {
        // A trace of weight keeps the colour of a picture that is wholly clear.
        const weight = data[at + 3] + 1e-6;
        for (let channel = 0; channel < 3; channel++) sum[channel] += LINEAR[data[at + channel]] * weight;
        alpha += weight;
      }
    }
    return [...sum.map((part) => 255 * linearToSrgb(part / alpha)), alpha / ((right - left) * (bottom - top))];
  };
  const clear = mean(0, 0, width, height).with(3, 0);
  const fitted = new Uint8ClampedArray(side * side * 4);
  for (let at = 0; at < side * side; at++) {
    const [x, y] = [at % side, Math.floor(at / side)];
    const [left, top] = [Math.floor((x * width) / side), Math.floor((y * height) / side)];
    const [right, bottom] = [Math.floor(((x + 1) * width) / side), Math.floor(((y + 1) * height) / side)];
    const from = 4 * (top * width + left);
    const texel =
      right - left > 1 || bottom - top > 1
        ? mean(left, top, Math.max(right, left + 1), Math.max(bottom, top + 1))
        : data.subarray(from, from + 4);
    fitted.set(texel[3] < 0.5 ? clear : texel, at * 4);
  }
  return { width: side, height: side, data: new Uint8Array(fitted.buffer) };
}

/** Greys whose lightest is white. */
function bleach(data: Uint8Array): void {
  const greyAt = (at: number) => 0.3 * data[at] + 0.6 * data[at + 1] + 0.1 * data[at + 2];
  let lightest = 1;
  for (let at = 0; at < data.length; at += 4) if (data[at + 3] > 0) lightest = Math.max(lightest, greyAt(at));
  for (let at = 0; at < data.length; at += 4) data.fill(Math.min((255 * greyAt(at)) / lightest, 255), at, at + 3);
}

/** A square whose side is a power of two. */
export function pictureNamed(name: string, table: BlockTable): TextureLevel {
  const known = table.pictures.get(name) ?? painted.get(name);
  if (known) return known;
  const data = paintTile(BUILT_IN_PICTURES.get(name.replace(PALE, '')) ?? BUILT_IN_PICTURES.get('plain')!);
  if (PALE.test(name)) bleach(data);
  return painted.set(name, fitPicture({ width: SIDE, height: SIDE, data }, SIDE)).get(name)!;
}

/** Reads the files that the table's blocks name. Throws `InputError` for one that is missing or broken. */
export async function openPictures(table: BlockTable, { openFile }: Pick<LayerContext, 'openFile'>): Promise<void> {
  for (const path of new Set(table.blocks.flatMap(picturesOf).filter(isPictureFile))) {
    const { readPicture } = await import('../../../assets/pictures.ts');
    const picture = await readPicture(await openFile(path));
    let side = 1;
    while (side < Math.max(picture.width, picture.height) && side < LARGEST_SIDE) side *= 2;
    table.pictures.set(path, fitPicture(picture, side));
  }
}
