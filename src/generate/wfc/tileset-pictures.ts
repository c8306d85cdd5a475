import { InputError } from '../../core/errors.ts';
import type { FileSystem } from '../../core/files.ts';
import { type Picture, readPng } from '../../core/png.ts';
import type { XmlTileset } from './tileset-xml.ts';

const MOST_PIXELS = 8192 * 8192;

function remap(picture: Picture, from: (x: number, y: number, last: number) => [number, number]): Picture {
  const { width } = picture;
  const data = new Uint8Array(picture.data.length);
  for (let at = 0; at < width * width; at++) {
    const [x, y] = from(at % width, Math.floor(at / width), width - 1);
    data.set(picture.data.subarray((y * width + x) * 4, (y * width + x + 1) * 4), at * 4);
  }
  return { ...picture, data };
}

/** A picture for each tile, from `folder` in `files`: `NAME.png`, or for a unique set `NAME 0.png` and so on. */
export async function readTilePictures(
  { tiles, isUnique }: XmlTileset,
  files: FileSystem,
  folder: string,
): Promise<Picture[]> {
  const pictures: Picture[] = [];
  for (const { name, variant } of tiles) {
    if (!isUnique && variant > 0) {
      pictures.push(
        variant < 4
          ? remap(pictures.at(-1)!, (x, y, last) => [last - y, x])
          : remap(pictures.at(-4)!, (x, y, last) => [last - x, y]),
      );
      continue;
    }
    const file = `${folder}/${name}${isUnique ? ` ${variant}` : ''}.png`;
    const source = await files.open(file);
    if (!source) throw new InputError(`The picture of the tile "${name}" is missing.`, { file });
    const picture = await readPng(source);
    const side = (pictures[0] ?? picture).width;
    if (picture.width !== side || picture.height !== side)
      throw new InputError(`Every tile's picture must be ${side} × ${side}.`, { file });
    pictures.push(picture);
  }
  return pictures;
}

/** Lays square pictures of one size out in rows of `columns`. */
export function drawTiles(tiles: ArrayLike<number>, columns: number, pictures: readonly Picture[]): Picture {
  const side = pictures[0].width;
  const [width, height] = [columns * side, (tiles.length / columns) * side];
  if (width * height > MOST_PIXELS)
    throw new InputError(
      `The picture would be ${width} × ${height}, which is over the limit of ${MOST_PIXELS} pixels.`,
    );
  const data = new Uint8Array(width * height * 4);
  for (let cell = 0; cell < tiles.length; cell++) {
    const corner = Math.floor(cell / columns) * side * width + (cell % columns) * side;
    for (let row = 0; row < side; row++)
      data.set(pictures[tiles[cell]].data.subarray(row * side * 4, (row + 1) * side * 4), (corner + row * width) * 4);
  }
  return { width, height, data };
}
