import { InputError } from '../../core/errors.ts';
import type { FileSystem } from '../../core/files.ts';
import { type Picture, readPng } from '../../core/png.ts';
import { bytesOfColor, type LevelArt, type TileImage } from './level-art.ts';
import { type FoundTile, ID_MASK, type TileMap, tileFinder } from './tile-map.ts';

/** Of all tiles in use together. Tiles past it have no picture. */
const MOST_PIXELS = 64 * 1024 * 1024;

/** Undefined for a tile that lies outside its image. */
function cutTile(sheet: Picture, { tileset: { data: set }, id, tile }: FoundTile): TileImage | undefined {
  const { tilewidth, tileheight, margin, spacing, tileoffset } = set;
  const columns = set.columns || Math.floor((sheet.width - margin + spacing) / (tilewidth + spacing));
  const [left, top, width, height] = tile?.image
    ? [tile.x ?? 0, tile.y ?? 0, tile.width || sheet.width, tile.height || sheet.height]
    : [
        margin + (id % columns) * (tilewidth + spacing),
        margin + Math.floor(id / columns) * (tileheight + spacing),
        tilewidth,
        tileheight,
      ];
  if (!(width * height > 0 && left + width <= sheet.width && top + height <= sheet.height)) return undefined;
  const data = new Uint8Array(width * height * 4);
  for (let row = 0; row < height; row++) {
    const start = ((top + row) * sheet.width + left) * 4;
    data.set(sheet.data.subarray(start, start + width * 4), row * width * 4);
  }
  const clear = tile?.transparentcolor ?? set.transparentcolor;
  const [red, green, blue] = clear ? bytesOfColor(clear) : [];
  for (let at = 0; clear && at < data.length; at += 4)
    if (data[at] === red && data[at + 1] === green && data[at + 2] === blue) data[at + 3] = 0;
  return { width, height, data, shift: [tileoffset?.x ?? 0, tileoffset?.y ?? 0] };
}

/** A map's art, with pictures of the tiles in `ids`. An image that cannot be read is listed as missing. */
export async function loadArt(map: TileMap, ids: readonly number[], files: FileSystem): Promise<LevelArt> {
  const find = tileFinder(map.tilesets);
  const missing = new Set(map.missing);
  const sheets = new Map<string, Picture | undefined>();
  const images: LevelArt['images'] = {};
  let pixels = 0;
  for (const id of new Set(ids.map((flipped) => flipped & ID_MASK))) {
    const found = find(id);
    const path = found?.tile?.image ?? found?.tileset.data.image;
    if (!found || !path || pixels > MOST_PIXELS) continue;
    if (!sheets.has(path)) {
      try {
        const source = await files.open(path);
        sheets.set(path, source && (await readPng(source)));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        sheets.set(path, undefined);
      }
    }
    const sheet = sheets.get(path);
    const image = sheet && cutTile(sheet, found);
    if (!sheet) missing.add(path);
    if (!image) continue;
    images[id] = image;
    pixels += image.width * image.height;
  }
  return {
    layers: map.layers.map(({ name }) => name),
    looks: map.layers.map(({ look, groups }) => ({ ...look, groups })),
    grid: map.grid,
    tilesets: map.tilesets,
    properties: map.properties,
    images,
    missing: [...missing],
  };
}
