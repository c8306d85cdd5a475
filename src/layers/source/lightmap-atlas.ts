import { mixStyles, packLight } from '../../assets/lightmap.ts';
import type { Lightmap } from '../../assets/surface.ts';
import { InputError } from '../../core/errors.ts';
import { viewOf } from './formats/bytes.ts';
import type { Face } from './formats/face-lumps.ts';
import { EXPONENT_SCALES } from './formats/light-lumps.ts';
import { checkRun, type Lumps } from './formats/lump.ts';
import { checkMapLimit } from './map-limits.ts';

/** Every WebGL 2 device in use takes textures this large. */
const PAGE_SIZE = 4096;
const NO_STYLE = 255;
const BUMPED_PAGES = 4;
/** The share of a page that tiles are expected to cover; shelves waste the rest. */
const PAGE_FILL = 0.9;

/** A face's luxels and their place in the atlas, which `buildAtlas` fills in. */
export interface Tile {
  face: Face;
  isBumped: boolean;
  page: number;
  x: number;
  y: number;
}

function styleOf(face: Face, slot: number): number {
  return (face.styles >>> (slot * 8)) & 255;
}

function countStyles(face: Face): number {
  let count = 0;
  while (count < 4 && styleOf(face, count) !== NO_STYLE) count++;
  return count;
}

export function hasLuxels(face: Face): boolean {
  return face.lightOffset >= 0 && (face.styles & 255) !== NO_STYLE;
}

/** A bumped face has its flat light, and then its three directional ones, side by side. */
function widthOf({ face, isBumped }: Tile): number {
  return face.luxelsWide * (isBumped ? BUMPED_PAGES : 1);
}

function isStyled({ face }: Tile): boolean {
  return (face.styles & 0xffff) !== NO_STYLE << 8;
}

type Size = { width: number; height: number };

/**
 * Packs the tiles in shelves, tallest first, on new pages. They need no gap: a face's edge runs through the middles
 * of its outermost luxels, so filtering never reaches the tile next door. Those whose light can change lie together,
 * so that a change touches few rows.
 */
function packTiles(pages: Size[], tiles: readonly Tile[], area: number, pageSize: number): void {
  const widest = tiles.reduce((most, tile) => Math.max(most, widthOf(tile)), 1);
  let width = 1;
  while (width < pageSize && (width < widest || width * width < area)) width *= 2;
  pages.push({ width, height: 0 });
  for (const styled of [true, false]) {
    const byHeight: Tile[][] = [];
    for (const tile of tiles) {
      if (isStyled(tile) !== styled) continue;
      while (byHeight.length <= tile.face.luxelsHigh) byHeight.push([]);
      byHeight[tile.face.luxelsHigh].push(tile);
    }
    for (let height = byHeight.length - 1, x = width, y = 0; height > 0; height--) {
      for (const tile of byHeight[height]) {
        if (x + widthOf(tile) > width) {
          if (pages.at(-1)!.height + height > pageSize) pages.push({ width, height: 0 });
          x = 0;
          y = pages.at(-1)!.height;
          pages.at(-1)!.height += height;
        }
        tile.page = pages.length - 1;
        tile.x = x;
        tile.y = y;
        x += widthOf(tile);
      }
    }
  }
}

/** Fills one page after another in the tiles' order, so that a material's faces seldom need two draw calls. */
function placeTiles(tiles: readonly Tile[], lumps: Lumps<['faces']>, pageSize: number): Size[] {
  const pages: Size[] = [];
  let first = 0;
  let area = 0;
  let total = 0;
  for (let index = 0; index < tiles.length; index++) {
    const tile = tiles[index];
    const { luxelsWide, luxelsHigh } = tile.face;
    if (Math.min(luxelsWide, luxelsHigh) < 1 || Math.max(widthOf(tile), luxelsHigh) > pageSize) {
      throw new InputError(
        `A face has a lightmap of ${luxelsWide}×${luxelsHigh}. The map is damaged.`,
        lumps.faces.where,
      );
    }
    area += widthOf(tile) * luxelsHigh;
    total += widthOf(tile) * luxelsHigh * countStyles(tile.face);
    if (area < pageSize * pageSize * PAGE_FILL && index < tiles.length - 1) continue;
    checkMapLimit(lumps.faces, total, 'lightmap texels');
    packTiles(pages, tiles.slice(first, index + 1), area, pageSize);
    first = index + 1;
    area = 0;
  }
  return pages;
}

/** Below this RGB9_E5 exponent, any mantissa is shifted out altogether. */
const VANISHING_EXPONENT = -9;

/** By how far the exponent is below 0 and a luxel's byte, the mantissa that is left of it. */
const DIM = Uint16Array.from({ length: (1 - VANISHING_EXPONENT) * 256 }, (_, at) =>
  packLight((at & 255) * (EXPONENT_SCALES[(-15 - (at >> 8)) & 255] / 255), 0, 0),
);

/** For the few whose exponent RGB9_E5 does not have. */
function packOddLuxel(luxel: number): number {
  const exponent = (luxel >> 24) + 15;
  if (exponent < VANISHING_EXPONENT) return 0;
  const red = luxel & 255;
  const green = (luxel >> 8) & 255;
  const blue = (luxel >> 16) & 255;
  const row = (0 - exponent) << 8;
  if (exponent < 0) return DIM[row | red] | (DIM[row | green] << 9) | (DIM[row | blue] << 18);
  const scale = EXPONENT_SCALES[luxel >>> 24] / 255;
  return packLight(red * scale, green * scale, blue * scale);
}

const LOWEST_BITS = 1 | (1 << 9) | (1 << 18);

/**
 * Both formats share one exponent between three mantissas. Widening those from 8 bits to 9, by repeating the top bit,
 * turns n/255 into m/512 to within a step.
 */
function packLuxel(luxel: number): number {
  const exponent = (luxel >> 24) + 15;
  if (exponent >>> 5 !== 0) return packOddLuxel(luxel);
  const spread = (luxel & 0xff) | ((luxel & 0xff00) << 1) | ((luxel & 0xff0000) << 2);
  return (spread << 1) | ((spread >> 7) & LOWEST_BITS) | (exponent << 27);
}

/** Turns a rectangle of the file's luxels, from byte `from`, into RGB9_E5. Sums have `| 0` to spare V8 a check. */
function copyLuxels(data: Uint32Array, first: number, stride: number, view: DataView, from: number, face: Face): void {
  const wide = face.luxelsWide | 0;
  const skip = (stride - wide) | 0;
  let to = first | 0;
  let at = from | 0;
  for (let rows = face.luxelsHigh | 0; rows > 0; rows--, to = (to + skip) | 0) {
    for (const end = (to + wide) | 0; to < end; to = (to + 1) | 0, at = (at + 4) | 0) {
      data[to] = packLuxel(view.getInt32(at, true));
    }
  }
}

/** Copies one style of a tile to a rectangle that starts at `first`, in rows `stride` apart. */
function copyStyle(data: Uint32Array, first: number, stride: number, tile: Tile, view: DataView, slot: number): void {
  const { luxelsWide, luxelsHigh, lightOffset } = tile.face;
  const width = widthOf(tile);
  const from = lightOffset + slot * width * luxelsHigh * 4;
  for (let left = 0; left < width; left += luxelsWide)
    copyLuxels(data, first + left, stride, view, from + left * luxelsHigh * 4, tile.face);
}

/** Keeps each style of these tiles apart, for a view to mix. */
function addStyles(page: Lightmap, tiles: readonly Tile[], view: DataView, levels: Float32Array): void {
  const texels = tiles.reduce((sum, tile) => sum + widthOf(tile) * tile.face.luxelsHigh * countStyles(tile.face), 0);
  page.styled = { tiles: [], layers: new Uint32Array(texels) };
  let first = 0;
  for (const tile of tiles) {
    const { face, x, y } = tile;
    const styles: number[] = [];
    while (styles.length < countStyles(face)) styles.push(styleOf(face, styles.length));
    const styled = { x, y, width: widthOf(tile), height: face.luxelsHigh, styles, first };
    for (let slot = 0; slot < styles.length; slot++, first += styled.width * styled.height) {
      copyStyle(page.styled.layers, first, styled.width, tile, view, slot);
    }
    page.styled.tiles.push(styled);
    mixStyles(page, styled, levels);
  }
}

/** Places the tiles, and gives the pages with the light of every style that is on. */
export function buildAtlas(
  tiles: readonly Tile[],
  lumps: Lumps<['faces', 'lighting']>,
  darkStyles: ReadonlySet<number>,
  pageSize = PAGE_SIZE,
): Lightmap[] {
  for (const tile of tiles) {
    const bytes = widthOf(tile) * tile.face.luxelsHigh * 4 * countStyles(tile.face);
    checkRun(lumps.faces, tile.face.lightOffset, bytes, lumps.lighting.bytes.length, 'bytes of lighting');
  }
  const sizes = placeTiles(tiles, lumps, pageSize);
  checkMapLimit(
    lumps.faces,
    sizes.reduce((sum, { width, height }) => sum + width * height, 0),
    'lightmap texels',
  );
  const pages: Lightmap[] = sizes.map((size) => ({ ...size, data: new Uint32Array(size.width * size.height) }));
  const view = viewOf(lumps.lighting.bytes);
  const styled = pages.map((): Tile[] => []);
  for (const tile of tiles) {
    const { data, width } = pages[tile.page];
    if (isStyled(tile)) styled[tile.page].push(tile);
    else copyStyle(data, tile.y * width + tile.x, width, tile, view, 0);
  }
  const levels = new Float32Array(NO_STYLE).fill(1);
  for (const style of darkStyles) levels[style] = 0;
  for (const [index, page] of pages.entries())
    if (styled[index].length > 0) addStyles(page, styled[index], view, levels);
  return pages;
}
