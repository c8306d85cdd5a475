import type { Picture } from '../../core/png.ts';
import { cellCorner, FLIP_DIAGONAL, FLIP_X, FLIP_Y, ID_MASK, type MapTileset } from './tile-map.ts';
import type { LayerLook, MapGrid, Property } from './tiled-schema.ts';

/** A tile's pixels, and how far they are moved from its cell. */
export interface TileImage extends Picture {
  shift: [number, number];
}

/** What a designer's own tileset adds to a level, as plain data. A tile's `ids` has one number for each layer. */
export interface LevelArt {
  /** Names, from the bottom up. */
  layers: readonly string[];
  looks: readonly (LayerLook & { groups: string[] })[];
  grid: MapGrid;
  tilesets: readonly MapTileset[];
  /** The map's own. */
  properties: readonly Property[];
  /** By id without its flips, for the tiles that are in use. */
  images: Record<number, TileImage | undefined>;
  /** Files that are not there or could not be read. */
  missing: string[];
}

/** A level's picture is scaled down to stay within this many pixels along a side. */
const LONGEST_PICTURE = 4096;

type Box = [left: number, top: number, width: number, height: number];

/** Stretches a tile over a box, flipped as its id says, on top of what is there. */
function drawTile(target: Picture, image: Picture, id: number, opacity: number, [left, top, wide, tall]: Box): void {
  const { data } = target;
  for (let y = Math.max(0, Math.round(top)); y < Math.min(target.height, Math.round(top + tall)); y++) {
    for (let x = Math.max(0, Math.round(left)); x < Math.min(target.width, Math.round(left + wide)); x++) {
      const across = id & FLIP_X ? 1 - (x + 0.5 - left) / wide : (x + 0.5 - left) / wide;
      const down = id & FLIP_Y ? 1 - (y + 0.5 - top) / tall : (y + 0.5 - top) / tall;
      const column = Math.min(image.width - 1, Math.floor((id & FLIP_DIAGONAL ? down : across) * image.width));
      const row = Math.min(image.height - 1, Math.floor((id & FLIP_DIAGONAL ? across : down) * image.height));
      const from = (row * image.width + column) * 4;
      const to = (y * target.width + x) * 4;
      const cover = image.data[from + 3] * opacity;
      if (!(cover > 0)) continue;
      const under = (data[to + 3] * (255 - cover)) / 255;
      for (let channel = 0; channel < 3; channel++)
        data[to + channel] = (image.data[from + channel] * cover + data[to + channel] * under) / (cover + under) + 0.5;
      data[to + 3] = cover + under + 0.5;
    }
  }
}

const blank = (width: number, height: number): Picture => ({ width, height, data: new Uint8Array(width * height * 4) });

/**
 * One of a level's `types` as a cell shows it: all layers, flipped, and each fitted to the cell. It may be partly
 * clear. Undefined if it has no art, or the image is missing.
 */
export function tilePicture(art: LevelArt | undefined, { ids = [] }: { ids?: readonly number[] }): Picture | undefined {
  let picture: Picture | undefined;
  for (const [layer, id] of ids.entries()) {
    const image = art?.images[id & ID_MASK];
    if (!image || !art.looks[layer].visible) continue;
    picture ??= blank(Math.min(art.grid.tilewidth, 256), Math.min(art.grid.tileheight, 256));
    drawTile(picture, image, id, art.looks[layer].opacity, [0, 0, picture.width, picture.height]);
  }
  return picture;
}

/** As Tiled would draw the tile layers. `scale` is the picture's pixels for each of the map's. */
export function drawLayers(
  { grid, looks, images }: LevelArt,
  [columns, rows]: [number, number],
  idAt: (cell: number, layer: number) => number,
): Picture & { scale: number } {
  const [xs, ys] = [columns, rows].map((count) => [0, Math.max(count - 2, 0), count - 1]);
  const corners = xs.flatMap((x) => ys.map((y) => cellCorner(grid, x, y, rows)));
  const size = [grid.tilewidth, grid.tileheight].map((side, axis) => side + Math.max(...corners.map((at) => at[axis])));
  const scale = Math.min(1, LONGEST_PICTURE / Math.max(...size));
  const picture = blank(Math.ceil(size[0] * scale), Math.ceil(size[1] * scale));
  for (const [layer, { visible, opacity, offsetx = 0, offsety = 0 }] of looks.entries()) {
    for (let cell = 0; visible && cell < columns * rows; cell++) {
      const id = idAt(cell, layer);
      const image = images[id & ID_MASK];
      if (!image) continue;
      const [wide, tall] = id & FLIP_DIAGONAL ? [image.height, image.width] : [image.width, image.height];
      const [left, top] = cellCorner(grid, cell % columns, Math.floor(cell / columns), rows);
      // A tile that is larger than its cell stands on the cell's bottom left corner.
      const box = [
        left + offsetx + image.shift[0],
        top + grid.tileheight - tall + offsety + image.shift[1],
        wide,
        tall,
      ];
      drawTile(picture, image, id, opacity, box.map((value) => value * scale) as Box);
    }
  }
  return { ...picture, scale };
}

/** As `#rrggbb`, with each pixel counting as much as it covers. */
export function meanColor({ data }: Picture): string {
  const sums = [0, 0, 0, 0];
  for (let at = 0; at < data.length; at++) sums[at & 3] += data[at | 3] * ((at & 3) === 3 ? 1 : data[at]);
  const bytes = sums.slice(0, 3).map((sum) => Math.round(sum / (sums[3] || 1)));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

/** Red, green, blue and alpha of `#rrggbb`. Tiled's `#aarrggbb` counts as opaque. */
export function bytesOfColor(color: string): number[] {
  return [...[0, 2, 4].map((at) => Number.parseInt(color.slice(-6).slice(at, at + 2), 16)), 255];
}
