// A level's tile is a stack: what all of a map's layers hold in one cell.
import { InputError } from '../../core/errors.ts';
import type { TileFile } from '../rules/rules-schema.ts';
import type { SourceTile } from '../rules/tile-sources.ts';
import { type LevelArt, meanColor, tilePicture } from './level-art.ts';
import { covers, markerOfName } from './map-objects.ts';
import { formOfName, keysOfProperties, overlayKeys, valuesOf } from './tile-keys.ts';
import {
  classOf,
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  type FoundTile,
  HEX_TURN,
  type MapTileset,
  type TileMap,
  tileFinder,
} from './tile-map.ts';
import { colorsByTile } from './wang.ts';

/** The name of the property that marks a map, or a tileset of swatches, as written here. */
export const OWN_PROPERTY = 'propyard';

const MOST_STACKS = 16_384;
/** A tile blocks the way if its collision shapes cover this share of it. */
const SOLID_SHARE = 0.25;
const USUAL_PAINT = new Map(Object.entries({ enemy: 'danger', boss: 'danger', loot: 'reward' }));
const FLIP_LETTERS = Object.entries({ h: FLIP_X, v: FLIP_Y, d: FLIP_DIAGONAL, r: HEX_TURN });

export const isOwnTileset = ({ data }: MapTileset) => valuesOf(data).has(OWN_PROPERTY);

/** The different stacks of maps that have the same layers, and for each map its cells as places in that list. */
export function findStacks(maps: readonly TileMap[]): { stacks: number[][]; cells: Uint16Array[] } {
  const places = new Map<string, number>();
  const stacks: number[][] = [];
  const cells = maps.map(({ width, height, layers, file }) =>
    Uint16Array.from({ length: width * height }, (_, cell) => {
      const stack = layers.map(({ ids }) => ids[cell]);
      const key = stack.join();
      if (!places.has(key)) places.set(key, stacks.push(stack) - 1);
      if (stacks.length > MOST_STACKS)
        throw new InputError(`Its layers make more than the limit of ${MOST_STACKS} different stacks of tiles.`, {
          file,
        });
      return places.get(key)!;
    }),
  );
  return { stacks, cells };
}

function isSolid({ tile, tileset: { data } }: FoundTile): boolean {
  const shapes = tile?.objectgroup?.objects ?? [];
  if (shapes.length === 0) return false;
  const [wide, tall] = [tile?.imagewidth ?? data.tilewidth, tile?.imageheight ?? data.tileheight];
  const probes = Array.from({ length: 64 }, (_, at): [number, number] => [
    (((at & 7) + 0.5) * wide) / 8,
    (((at >> 3) + 0.5) * tall) / 8,
  ]);
  return probes.filter((point) => shapes.some((shape) => covers(shape, point))).length >= SOLID_SHARE * probes.length;
}

/** Names a tile by its id in its tileset, as Tiled shows it: `29`, with flips `29hv`, or `Props:3` beyond the first. */
export function stackNamer(tilesets: readonly MapTileset[]): (ids: readonly number[]) => string {
  const find = tileFinder(tilesets);
  const nameOf = (gid: number) => {
    const found = find(gid);
    if (!found) return '-';
    const { tileset, id, tile } = found;
    const flips = FLIP_LETTERS.map(([letter, bit]) => (gid & bit ? letter : '')).join('');
    if ((tileset.swatches || isOwnTileset(tileset)) && classOf(tile)) return classOf(tile) + flips;
    return `${tileset === tilesets[0] ? '' : `${tileset.data.name ?? tileset.firstId}:`}${id}${flips}`;
  };
  return (ids) =>
    ids
      .slice(0, ids.findLastIndex(Boolean) + 1)
      .map(nameOf)
      .join('+') || 'empty';
}

/** What the map says of each stack. `counts` is how often each occurs. */
export function describeStacks(
  art: LevelArt,
  stacks: readonly number[][],
  { hasIntGrid = false, counts }: { hasIntGrid?: boolean; counts?: readonly number[] } = {},
): SourceTile[] {
  const find = tileFinder(art.tilesets);
  const nameOf = stackNamer(art.tilesets);
  const colorsIn = new Map(art.tilesets.map((tileset) => [tileset, colorsByTile(tileset)]));
  const guess = (name = ''): TileFile => {
    const form = formOfName(name);
    return form === undefined || form === 'floor' || form === 'road' ? {} : { form };
  };

  function describe(gid: number, layer: number): { keys: TileFile; aliases: string[]; shares: [string, number][] }[] {
    const found = find(gid);
    if (!found) return [];
    const { tileset, id, tile } = found;
    const look = art.looks[layer];
    const colors = colorsIn.get(tileset)!.get(id) ?? [];
    const layerNames = [...look.groups, look.class ?? '', art.layers[layer]];
    const tileNames = [...colors.map(({ color }) => color.name ?? ''), classOf(tile)];
    const isNamed = !(tileset.swatches || isOwnTileset(tileset));
    const marker = isNamed ? markerOfName(classOf(tile)) : undefined;
    const swatch = tileset.swatches?.[id];
    const sayings: TileFile[] = [
      ...(hasIntGrid ? [] : layerNames.map(guess)),
      ...(isNamed ? tileNames.map(guess) : []),
      { ...(marker && marker !== 'door' && { marker }), ...(swatch && { color: swatch }) },
      ...[tileset.data, look].map((part) => keysOfProperties(valuesOf(part))),
      ...colors.map(({ color, share }) => {
        const { paint = {}, ...keys } = keysOfProperties(valuesOf(color));
        return {
          ...keys,
          paint: Object.fromEntries(Object.entries(paint).map(([name, pull]) => [name, pull * share])),
        };
      }),
      isSolid(found) ? { walkable: false } : {},
      keysOfProperties(valuesOf(tile)),
    ];
    const ids = [`${tileset.data.name}:${id}`, tileset === art.tilesets[0] ? `${id}` : ''];
    const aliases = [...(hasIntGrid && !swatch ? [art.layers[layer]] : layerNames), ...tileNames, ...ids];
    return [
      {
        keys: sayings.reduce(overlayKeys),
        aliases: aliases.filter(Boolean),
        shares: colors.map(({ color, share }) => [color.name ?? '', share]),
      },
    ];
  }

  const known = new Map<string, ReturnType<typeof describe>>();
  const taken = new Set<string>();
  const tiles = stacks.map((ids, index): SourceTile => {
    const parts = ids.flatMap((gid, layer) => {
      const key = `${layer} ${gid}`;
      return known.get(key) ?? known.set(key, describe(gid, layer)).get(key)!;
    });
    const keys = parts.map((part) => part.keys).reduce(overlayKeys, {});
    const picture = tilePicture(art, { ids });
    if (picture) keys.color = meanColor(picture);
    const layer = USUAL_PAINT.get(keys.marker ?? '');
    if (layer) keys.paint = { [layer]: 1, ...keys.paint };
    // Said this way, it yields to either key in the rules.
    if (keys.form === 'wall') [keys.form, keys.walkable] = [undefined, keys.walkable ?? false];
    const name = taken.has(nameOf(ids).toLowerCase()) ? `${nameOf(ids)} #${index}` : nameOf(ids);
    taken.add(name.toLowerCase());
    return {
      name,
      aliases: [...new Set(parts.flatMap((part) => part.aliases))],
      shares: parts.flatMap((part) => part.shares),
      keys,
      ids,
    };
  });

  // Where the floor is drawn, a cell with no tile is outside the level. Where only walls are, it is the floor.
  const empty = stacks.findIndex((ids) => !ids.some(Boolean));
  if (empty >= 0 && counts && !hasIntGrid) {
    const drawn = counts.reduce(
      (sum, count, at) => sum + (at !== empty && tiles[at].keys.walkable !== false ? count : 0),
      0,
    );
    if (drawn * 3 >= counts[empty]) tiles[empty].keys = { form: 'pit', color: '#15161c' };
  }
  return tiles;
}

export function countStacks(stacks: readonly unknown[], cells: readonly Uint16Array[]): number[] {
  const counts = stacks.map(() => 0);
  for (const grid of cells) for (const stack of grid) counts[stack]++;
  return counts;
}
