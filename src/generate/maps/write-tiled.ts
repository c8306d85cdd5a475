import { writePng } from '../../core/png.ts';
import type { Level } from '../level.ts';
import { colorOfTile } from '../level-picture.ts';
import { tmxOf } from './json-to-tmx.ts';
import { bytesOfColor, type LevelArt } from './level-art.ts';
import { recordOf } from './level-record.ts';
import { movePaths, moveTilesetPaths } from './read-tileset.ts';
import { OWN_PROPERTY } from './stacks.ts';
import { cellMiddle, type MapTileset } from './tile-map.ts';
import type { Property } from './tiled-schema.ts';

const SWATCH_SIDE = 16;

export interface TiledOptions {
  /** The start of the names of any images that go with the map. By default, the level's name. */
  name?: string;
  /** Turns a path as seen from the level's rules or map into one as seen from the file that is being written. */
  pathOf?: (path: string) => string;
}

export interface TiledFiles {
  text: string;
  /** PNG files to save beside it, by name: the swatches of tiles that have no art. */
  images: Record<string, Uint8Array>;
}

function propertiesOf(values: Record<string, string | number | boolean | undefined>): Property[] {
  const typeOf = (value: unknown) =>
    typeof value === 'number'
      ? Number.isInteger(value)
        ? 'int'
        : 'float'
      : typeof value === 'boolean'
        ? 'bool'
        : 'string';
  return Object.entries(values).flatMap(([name, value]) =>
    value === undefined ? [] : [{ name, type: name === 'model' ? 'file' : typeOf(value), value }],
  );
}

/** For a level with no art: a tile for each type, whose properties say what it is. */
function swatchArt({ name, types, floors }: Level): Omit<LevelArt, 'images' | 'missing'> {
  const swatches = types.map((type) => colorOfTile(type, types));
  const tiles = types.map(
    ({ name: type, form, walkable, marker, like, char, color, material, model, turn, paint }, id) => {
      const pulls = Object.fromEntries(Object.entries(paint).map(([layer, pull]) => [`paint.${layer}`, pull]));
      const properties = propertiesOf({ form, walkable, marker, like, char, color, material, model, turn, ...pulls });
      return { id, type, properties };
    },
  );
  const size = { tilewidth: SWATCH_SIDE, tileheight: SWATCH_SIDE };
  const properties = propertiesOf({ [OWN_PROPERTY]: 'swatches' });
  const layers = ['Tiles', ...floors.map((_, floor) => `Floor ${floor + 1}`)];
  return {
    layers,
    looks: layers.map(() => ({ visible: true, opacity: 1, groups: [] })),
    grid: { orientation: 'orthogonal', ...size },
    tilesets: [
      { firstId: 1, swatches, data: { name, ...size, margin: 0, spacing: 0, properties, tiles, wangsets: [] } },
    ],
    properties: [],
  };
}

function drawSwatches(colors: readonly string[], { tilewidth, tileheight }: MapTileset['data']) {
  // Tiled counts the tiles by the image, so the last row must be full.
  let columns = Math.ceil(Math.sqrt(colors.length));
  while (colors.length % columns !== 0) columns++;
  const rows = colors.length / columns;
  const [width, height] = [columns * tilewidth, rows * tileheight];
  const data = new Uint8Array(width * height * 4);
  for (const [id, bytes] of colors.map(bytesOfColor).entries()) {
    const corner = Math.floor(id / columns) * tileheight * width + (id % columns) * tilewidth;
    for (let y = 0; y < tileheight; y++)
      for (let x = 0; x < tilewidth; x++) data.set(bytes, (corner + y * width + x) * 4);
  }
  return {
    png: writePng({ width, height, data }),
    columns,
    tilecount: colors.length,
    imagewidth: width,
    imageheight: height,
  };
}

/** A level as a Tiled map, with the designer's tilesets, ids, flips and layers, and the markers as objects. */
export function writeTiled(level: Level, format: 'tmx' | 'tmj', options: TiledOptions = {}): TiledFiles {
  const { width, height, types, cells, floors, markers, view, cell, moves } = level;
  const { name = level.name, pathOf = (path) => path } = options;
  const art = level.art ?? swatchArt(level);
  const images: TiledFiles['images'] = {};
  const tilesets = art.tilesets.map(({ firstId: firstgid, source, data, swatches }, index) => {
    if (source !== undefined) return { firstgid, source: pathOf(source) };
    const embedded = { firstgid, ...moveTilesetPaths(data, pathOf) };
    if (!swatches) return embedded;
    const { png, ...sheet } = drawSwatches(swatches, data);
    const image = `${name}.tiles${index > 0 ? index + 1 : ''}.png`;
    images[image] = png;
    return { ...embedded, ...sheet, image };
  });

  let nextlayerid = 1;
  const common = () => ({ id: nextlayerid++, x: 0, y: 0, visible: true, opacity: 1 });
  const layers: object[] = [];
  // The groups that the last layer went into, the outermost first.
  let open: { name: string; layers: object[] }[] = [];
  for (const [index, { groups, ...look }] of art.looks.entries()) {
    const parted = open.findIndex((group, depth) => group.name !== groups[depth]);
    open = parted < 0 ? open : open.slice(0, parted);
    for (const group of groups.slice(open.length)) {
      const made = { ...common(), type: 'group', name: group, layers: [] };
      (open.at(-1)?.layers ?? layers).push(made);
      open.push(made);
    }
    const data = level.art
      ? Array.from(cells, (type) => types[type].ids?.[index] ?? 0)
      : Array.from(index > 0 ? floors[index - 1] : cells, (type) => type + 1);
    const shown = {
      ...movePaths(look, pathOf),
      offsetx: look.offsetx || undefined,
      offsety: look.offsety || undefined,
    };
    (open.at(-1)?.layers ?? layers).push({
      ...common(),
      type: 'tilelayer',
      name: art.layers[index],
      width,
      height,
      ...shown,
      data,
    });
  }
  const objects = markers.map(({ kind, x: column, y: row, text, lock, order }, index) => {
    const [x, y] = cellMiddle(art.grid, column, row);
    const shape = { x, y, width: 0, height: 0, rotation: 0, visible: true, point: true };
    return { id: index + 1, name: kind, type: kind, ...shape, properties: propertiesOf({ text, lock, order }) };
  });
  layers.push({ ...common(), type: 'objectgroup', name: 'Markers', draworder: 'topdown', objects });

  const own = propertiesOf({
    view,
    cell,
    ...(view === 'side' && { 'moves.jump': moves.jump, 'moves.gap': moves.gap, 'moves.fall': moves.fall }),
    [OWN_PROPERTY]: JSON.stringify(recordOf(level, pathOf)),
  });
  const theirs = movePaths({ properties: [...art.properties] }, pathOf).properties;
  const map = {
    type: 'map',
    version: '1.10',
    ...art.grid,
    renderorder: art.grid.renderorder ?? 'right-down',
    width,
    height,
    infinite: false,
    nextlayerid,
    nextobjectid: objects.length + 1,
    properties: [...theirs.filter((one) => !own.some((ours) => ours.name === one.name.toLowerCase())), ...own],
    tilesets,
    layers,
  };
  return { text: format === 'tmx' ? tmxOf(map) : `${JSON.stringify(map)}\n`, images };
}
