import { InputError } from '../../core/errors.ts';
import { sameWord } from '../../core/schema.ts';
import { describeUnknown } from '../../core/suggest.ts';
import { flipsOf } from './read-tileset.ts';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, type MapTileset } from './tile-map.ts';
import type { Tileset, WangSet } from './tiled-schema.ts';

/** A set has far more edges than plain ground. At equal weights it would make a patchwork, with no open ground. */
const EDGE_WEIGHT = 0.02;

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
export function wangTiles({ firstId, data }: MapTileset, { type, colors = [], wangtiles }: WangSet): WangTile[] {
  const odds = new Map(data.tiles.map(({ id, probability }) => [id, probability]));
  const counts = (at: number) => type !== (at & 1 ? 'edge' : 'corner');
  const given = wangtiles.map((tile) => ({
    ...tile,
    wangid: tile.wangid.map((color, at) => (counts(at) ? color : 0)),
  }));
  const plain = new Set(given.map(({ wangid }) => wangid.join()));
  const tiles = given.flatMap((tile) => {
    const used = [...new Set(tile.wangid.filter((_, at) => counts(at)))];
    const weight = used.reduce(
      (product, color) => product * (colors[color - 1]?.probability ?? 1),
      (odds.get(tile.tileid) ?? 1) * (used.length > 1 ? EDGE_WEIGHT : 1),
    );
    const turned = (flipsOf(tile) ? [0] : allowedFlips(data))
      .map((flips) => ({ flips, colors: flipColors(tile.wangid, flips) }))
      .filter((one) => one.flips === 0 || !(data.transformations?.preferuntransformed && plain.has(one.colors.join())));
    // Flips that leave the colours as they are share the tile's weight.
    return turned.map((one) => ({
      id: firstId + tile.tileid + flipsOf(tile) + one.flips,
      colors: one.colors,
      weight: weight / turned.filter((other) => other.colors.join() === one.colors.join()).length,
    }));
  });
  // One terrain alone is drawn over nothing.
  const blank = Array.from({ length: 8 }, () => 0);
  const hasGaps = colors.length === 1 && given.some(({ wangid }) => wangid.some((color, at) => counts(at) && !color));
  return hasGaps ? [...tiles, { id: 0, colors: blank, weight: 1 }] : tiles;
}
