import type { Lightmap } from '../../assets/surface.ts';
import { InputError } from '../../core/errors.ts';
import { clamp, powerOfTwo } from '../../core/math.ts';
import { viewOf } from './formats/bytes.ts';
import type { Face } from './formats/face-lumps.ts';
import { EXPONENT_SCALES } from './formats/light-lumps.ts';
import { checkRun, type Lump, type Lumps } from './formats/lump.ts';
import { checkMapLimit } from './map-limits.ts';

/** Every WebGL 2 device in use takes textures this large. */
export const PAGE_SIZE = 4096;
const NO_STYLE = 255;
const BUMPED_PAGES = 4;

/** A face's luxels and their place in the atlas, which `buildAtlas` fills in. */
export interface Tile {
  face: Face;
  isBumped: boolean;
  page: number;
  x: number;
  y: number;
}

export function hasLuxels(face: Face): boolean {
  return face.lightOffset >= 0 && (face.styles & 255) !== NO_STYLE;
}

/**
 * Packs the tiles in shelves, tallest first. They need no gap: a face's edge runs through the middles of its
 * outermost luxels, so filtering never reaches the tile next door.
 */
function packTiles(
  tiles: readonly Tile[],
  lumps: Lumps<['faces']>,
  pageSize: number,
): { width: number; height: number }[] {
  const byHeight: Tile[][] = [];
  let area = 0;
  let widest = 1;
  for (const tile of tiles) {
    const { luxelsWide, luxelsHigh } = tile.face;
    if (Math.min(luxelsWide, luxelsHigh) < 1 || Math.max(luxelsWide, luxelsHigh) > pageSize) {
      throw new InputError(
        `A face has a lightmap of ${luxelsWide}×${luxelsHigh}. The map is damaged.`,
        lumps.faces.where,
      );
    }
    area += luxelsWide * luxelsHigh;
    widest = Math.max(widest, luxelsWide);
    while (byHeight.length <= luxelsHigh) byHeight.push([]);
    byHeight[luxelsHigh].push(tile);
  }
  checkMapLimit(lumps.faces, area, 'lightmap texels');

  let width = 1;
  while (width < pageSize && (width < widest || width * width < area)) width *= 2;
  const pages = [{ width, height: 0 }];
  let x = width;
  let y = 0;
  for (let height = byHeight.length - 1; height > 0; height--) {
    for (const tile of byHeight[height]) {
      if (x + tile.face.luxelsWide > width) {
        if (pages.at(-1)!.height + height > pageSize) pages.push({ width, height: 0 });
        x = 0;
        y = pages.at(-1)!.height;
        pages.at(-1)!.height += height;
      }
      tile.page = pages.length - 1;
      tile.x = x;
      tile.y = y;
      x += tile.face.luxelsWide;
    }
  }
  return pages;
}

/** At or below this RGB9_E5 exponent, any mantissa is shifted out altogether. */
const VANISHING_EXPONENT = -10;
const GREATEST_LIGHT = 511 * 128;
/** Per RGB9_E5 exponent, the mantissa of a light of 1. */
const MANTISSA_SCALES = Float64Array.from({ length: 32 }, (_, exponent) => powerOfTwo(24 - exponent));
const _float = new Float32Array(1);
const _floatBits = new Int32Array(_float.buffer);

function packLight(red: number, green: number, blue: number): number {
  _float[0] = Math.min(Math.max(red, green, blue), GREATEST_LIGHT);
  const exponent = clamp((_floatBits[0] >> 23) - 127 + 16, 0, 31);
  const scale = MANTISSA_SCALES[exponent];
  return (
    Math.min(red * scale + 0.5, 511) |
    (Math.min(green * scale + 0.5, 511) << 9) |
    (Math.min(blue * scale + 0.5, 511) << 18) |
    (exponent << 27)
  );
}

/** Adds up the luxel at `at` from each of `starts`. */
function sumLuxel(bytes: Uint8Array, starts: readonly number[], at: number): number {
  let red = 0;
  let green = 0;
  let blue = 0;
  for (let style = 0; style < starts.length; style++) {
    const from = starts[style] + at;
    const scale = EXPONENT_SCALES[bytes[from + 3]] / 255;
    red += bytes[from] * scale;
    green += bytes[from + 1] * scale;
    blue += bytes[from + 2] * scale;
  }
  return packLight(red, green, blue);
}

/** Where the flat page of each style that is on starts. */
function findStyles(
  { face, isBumped }: Tile,
  lumps: Lumps<['faces', 'lighting']>,
  darkStyles: ReadonlySet<number>,
): number[] {
  const pageBytes = face.luxelsWide * face.luxelsHigh * 4;
  const starts: number[] = [];
  for (let slot = 0; slot < 4; slot++) {
    const style = (face.styles >>> (slot * 8)) & 255;
    if (style === NO_STYLE) break;
    const start = face.lightOffset + slot * pageBytes * (isBumped ? BUMPED_PAGES : 1);
    checkRun(lumps.faces, start, pageBytes, lumps.lighting.bytes.length, 'bytes of lighting');
    if (!darkStyles.has(style)) starts.push(start);
  }
  return starts;
}

function copyTile(
  { data, width }: Lightmap,
  { face, x, y }: Tile,
  lighting: Lump,
  view: DataView,
  starts: number[],
): void {
  const { luxelsWide, luxelsHigh } = face;
  const isSingle = starts.length === 1;
  const start = isSingle ? starts[0] : 0;
  for (let row = 0, at = 0; row < luxelsHigh; row++) {
    const first = (y + row) * width + x;
    for (let to = first; to < first + luxelsWide; to++, at += 4) {
      const luxel = view.getInt32(start + at, true);
      const exponent = (luxel >> 24) + 15;
      if (isSingle && exponent >>> 5 === 0) {
        // Both formats share one exponent between three mantissas. Widening those from 8 bits to 9, by repeating the
        // top bit, turns n/255 into m/512 to within a step.
        const spread = (luxel & 0xff) | ((luxel & 0xff00) << 1) | ((luxel & 0xff0000) << 2);
        data[to] = (spread << 1) | ((spread >> 7) & 0x40201) | (exponent << 27);
      } else if (!isSingle || exponent > VANISHING_EXPONENT) {
        data[to] = sumLuxel(lighting.bytes, starts, at);
      }
    }
  }
}

/** Places the tiles, and gives the pages with the light of every style that is on. */
export function buildAtlas(
  tiles: readonly Tile[],
  lumps: Lumps<['faces', 'lighting']>,
  darkStyles: ReadonlySet<number>,
  pageSize = PAGE_SIZE,
): Lightmap[] {
  if (tiles.length === 0) return [];
  const styles = tiles.map((tile) => findStyles(tile, lumps, darkStyles));
  const sizes = packTiles(tiles, lumps, pageSize);
  checkMapLimit(lumps.faces, (sizes.length - 1) * pageSize * pageSize, 'lightmap texels');
  const pages = sizes.map(({ width, height }) => ({ width, height, data: new Uint32Array(width * height) }));
  const view = viewOf(lumps.lighting.bytes);
  for (const [index, tile] of tiles.entries()) copyTile(pages[tile.page], tile, lumps.lighting, view, styles[index]);
  return pages;
}
