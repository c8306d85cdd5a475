import { check, type Document } from '../../core/document.ts';
import { isRecord, type KeyPath } from '../../core/schema.ts';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, pathBeside } from './tile-map.ts';
import { type Described, type Tileset, tilesetSchema, type WangSet } from './tiled-schema.ts';

/** Before 1.2, JSON kept tiles, and apart from them their properties, by id. */
function listTiles(given: unknown): unknown {
  if (!isRecord(given) || Array.isArray(given.tiles)) return given;
  const { tiles, tileproperties, tilepropertytypes: _, ...rest } = given;
  const [byId, properties] = [tiles, tileproperties].map((table) => (isRecord(table) ? table : {}));
  const ids = Object.keys({ ...byId, ...properties });
  return { ...rest, tiles: ids.map((id) => ({ ...(byId[id] as object), id: Number(id), properties: properties[id] })) };
}

/** Before 1.5, edges and corners had separate lists of colours, and each flip of a tile was listed by itself. */
function mergeColors({ edgecolors = [], cornercolors = [], ...set }: WangSet): WangSet {
  if (set.colors) return set;
  const isPlain = ({ hflip, vflip, dflip }: WangSet['wangtiles'][0]) => !(hflip || vflip || dflip);
  return {
    ...set,
    type: edgecolors.length === 0 ? 'corner' : cornercolors.length === 0 ? 'edge' : 'mixed',
    colors: [...edgecolors, ...cornercolors],
    wangtiles: set.wangtiles
      .map((tile) => ({
        ...tile,
        wangid: tile.wangid.map((color, at) => color && color + (at & 1) * edgecolors.length),
      }))
      .sort((a, b) => Number(isPlain(a)) - Number(isPlain(b))),
  };
}

/** The flips of an old Wang tile, as the top bits of an id. */
export function flipsOf({ hflip, vflip, dflip }: WangSet['wangtiles'][0]): number {
  return (hflip ? FLIP_X : 0) + (vflip ? FLIP_Y : 0) + (dflip ? FLIP_DIAGONAL : 0);
}

/** Gives each path in a part's `image` and file properties another spelling. */
export function movePaths<Part extends Described & { image?: string }>(
  part: Part,
  move: (path: string) => string,
): Part {
  const properties = part.properties?.map((property) =>
    property.type === 'file' && property.value ? { ...property, value: move(String(property.value)) } : property,
  );
  return { ...part, ...(part.image && { image: move(part.image) }), ...(properties && { properties }) };
}

export function moveTilesetPaths(tileset: Tileset, move: (path: string) => string): Tileset {
  return { ...movePaths(tileset, move), tiles: tileset.tiles.map((tile) => movePaths(tile, move)) };
}

/** The tileset under `keys` of the file at `path`, in today's format, with terrains as a Wang set. */
export function readTileset(document: Document, given: unknown, keys: KeyPath, path: string): Tileset {
  const { terrains, firstgid: _, ...tileset } = check(document, tilesetSchema, listTiles(given), keys);
  const wangsets = tileset.wangsets.map(mergeColors);
  wangsets.forEach(({ colors = [], wangtiles }, set) => {
    const stray = wangtiles.findIndex(({ wangid }) => wangid.some((color) => color > colors.length));
    if (stray >= 0)
      throw document.error(
        [...keys, 'wangsets', set, 'wangtiles', stray],
        `The set has only ${colors.length} colours.`,
      );
  });
  if (terrains?.length) {
    const wangtiles = tileset.tiles.flatMap(({ id, terrain }) => {
      const [topLeft, topRight, left, right] = terrain?.map((index) => (index < terrains.length ? index + 1 : 0)) ?? [];
      return terrain ? [{ tileid: id, wangid: [0, topRight, 0, right, 0, left, 0, topLeft] }] : [];
    });
    const colors = terrains.map((terrain) => ({ color: '#808080', probability: 1, ...terrain }));
    wangsets.push({ name: 'Terrains', type: 'corner', tile: -1, colors, wangtiles });
  }
  const tiles = tileset.tiles.map(({ terrain: _terrain, ...tile }) => tile);
  return moveTilesetPaths({ ...tileset, tiles, wangsets }, (written) => pathBeside(path, written));
}
