import { InputError } from '../../core/errors.ts';
import { sameWord } from '../../core/schema.ts';
import { describeUnknown } from '../../core/suggest.ts';
import { flipsOf } from './read-tileset.ts';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, type MapTileset } from './tile-map.ts';
import type { Described, Tileset, WangSet } from './tiled-schema.ts';

/** A set has far more edges than plain ground. At equal weights it would make a patchwork, with no open ground. */
const EDGE_WEIGHT = 0.1;
/** Without this, whichever terrain comes first fills the level. */
const GROUND_WEIGHT = 3;

/** The places in a Wang id along a tile's right, left, bottom and top. They run clockwise from the top edge. */
const SIDES = [
  [1, 2, 3],
  [7, 6, 5],
  [5, 4, 3],
  [7, 0, 1],
];

export interface WangTile {
  /** As a map holds it, with flips. */
  id: number;
  colors: number[];
  weight: number;
}

export const wangSide = ({ colors }: WangTile, direction: number) => SIDES[direction].map((at) => colors[at]).join();

function flipColors(colors: readonly number[], flips: number): number[] {
  const mirrors = [
    [FLIP_DIAGONAL, 14],
    [FLIP_X, 8],
    [FLIP_Y, 12],
  ];
  return mirrors.reduce(
    (before, [bit, axis]) => (flips & bit ? before.map((_, at) => before[(axis - at) % 8]) : before),
    [...colors],
  );
}

function allowedFlips({ transformations: { hflip, vflip, rotate } = {} }: Tileset): number[] {
  const turns = [0, FLIP_DIAGONAL + FLIP_X, FLIP_X + FLIP_Y, FLIP_DIAGONAL + FLIP_Y];
  if (rotate) return hflip || vflip ? [...turns, ...turns.map((turn) => (turn ^ FLIP_X) >>> 0)] : turns;
  return (vflip ? [0, FLIP_Y] : [0]).flatMap((flips) => (hflip ? [flips, flips + FLIP_X] : [flips]));
}

/** The colour that borders the most others, if there are several. The rest are drawn on it. */
function groundColor({ colors = [], wangtiles }: WangSet): number | undefined {
  const borders = colors.map(() => new Set<number>());
  for (const { wangid } of wangtiles)
    for (const color of wangid) for (const other of wangid) if (other > 0) borders[color - 1]?.add(other);
  const most = borders.reduce((best, { size }, color) => (size > borders[best].size ? color : best), 0);
  return colors.length > 1 ? most + 1 : undefined;
}

interface ColorShare {
  color: Described;
  /** Of the tile's corners and edges. */
  share: number;
}

/** By tile: its colours, the least first. A lake's corner is lake, though most of it is the ground. */
export function colorsByTile({ data }: MapTileset): Map<number, ColorShare[]> {
  const found = new Map<number, ColorShare[]>();
  for (const set of data.wangsets) {
    const { colors = [], wangtiles, type } = set;
    const ground = groundColor(set);
    const slots = type === 'corner' || type === 'edge' ? 4 : 8;
    for (const { tileid, wangid } of wangtiles) {
      const share = (color: number) => wangid.filter((other) => other === color).length / slots;
      const own = [...new Set(wangid)]
        .filter((color) => color > 0 && (color !== ground || share(color) > 0.75))
        .sort((a, b) => share(a) - share(b));
      found.set(tileid, [
        ...(found.get(tileid) ?? []),
        ...own.map((color) => ({ color: colors[color - 1], share: share(color) })),
      ]);
    }
  }
  return found;
}

/** The set of that name, or the first. */
export function findWangSet(tilesets: readonly MapTileset[], wanted: string | undefined, file: string) {
  const sets = tilesets.flatMap((tileset) => tileset.data.wangsets.map((set) => ({ tileset, set })));
  const found = sets.find(({ set }) =>
    wanted === undefined ? set.wangtiles.length > 0 : sameWord(set.name ?? '', wanted),
  );
  if (found?.set.wangtiles.length) return found;
  const names = sets.map(({ set }) => set.name ?? '');
  const problem =
    wanted === undefined || found || sets.length === 0
      ? 'It has no Wang set with tiles to learn from. Add a terrain set in Tiled, or learn from a map.'
      : describeUnknown('Wang set', wanted, names);
  throw new InputError(problem, { file });
}

/** Each tile of the set in each flip that the tileset allows. */
export function wangTiles({ firstId, data }: MapTileset, set: WangSet): WangTile[] {
  const { type, colors = [], wangtiles } = set;
  const odds = new Map(data.tiles.map(({ id, probability }) => [id, probability]));
  const counts = (at: number) => type !== (at & 1 ? 'edge' : 'corner');
  const given = wangtiles.map((tile) => ({
    ...tile,
    wangid: tile.wangid.map((color, at) => (counts(at) ? color : 0)),
  }));
  const plain = new Set(given.map(({ wangid }) => wangid.join()));
  const colorsOf = (wangid: readonly number[]) => [...new Set(wangid.filter((_, at) => counts(at)))];
  const ground = groundColor(set);

  const variants = given.flatMap((tile) =>
    (flipsOf(tile) ? [0] : allowedFlips(data))
      .map((flips) => ({
        id: firstId + tile.tileid + flipsOf(tile) + flips,
        colors: flipColors(tile.wangid, flips),
        weight: odds.get(tile.tileid) ?? 1,
      }))
      .filter(
        (one, index) => index === 0 || !(data.transformations?.preferuntransformed && plain.has(one.colors.join())),
      ),
  );
  // Tiles with the same colours share one weight, so that drawing more of them does not change the lie of the land.
  const shares = new Map<string, { sum: number; most: number }>();
  for (const { colors: own, weight } of variants) {
    const { sum = 0, most = 0 } = shares.get(own.join()) ?? {};
    shares.set(own.join(), { sum: sum + weight, most: Math.max(most, weight) });
  }
  const tiles = variants.map((tile) => {
    const { sum, most } = shares.get(tile.colors.join())!;
    const used = colorsOf(tile.colors);
    const shape = used.length > 1 ? EDGE_WEIGHT : used[0] === ground ? GROUND_WEIGHT : 1;
    const weight = used.reduce((product, color) => product * (colors[color - 1]?.probability ?? 1), shape * most);
    return { ...tile, weight: sum > 0 ? (weight * tile.weight) / sum : 0 };
  });
  // One terrain alone is drawn over nothing.
  const blank = Array.from({ length: 8 }, () => 0);
  const hasGaps = colors.length === 1 && given.some(({ wangid }) => wangid.some((color, at) => counts(at) && !color));
  return hasGaps ? [...tiles, { id: 0, colors: blank, weight: 1 }] : tiles;
}
