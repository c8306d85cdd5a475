import type { LevelArt } from './maps/level-art.ts';
import type { Moves, TileType } from './rules/rules-schema.ts';

export type { LevelArt, Moves, TileType };

/** Something that stands in a cell. `entry`, `exit`, `enemy` and `loot` are the usual kinds. */
export interface Marker {
  kind: string;
  x: number;
  y: number;
  /** What a `story` marker says. */
  text?: string;
  /** The name that a `door` and its `key` share. */
  lock?: string;
  /** A `checkpoint`'s place in the order, from 0. */
  order?: number;
}

/** A finished level, as plain data. Cells run along each row, and rows from the top. */
export interface Level {
  name: string;
  seed: number | string;
  width: number;
  height: number;
  /** From above, or from the side with the first row highest. */
  view: 'top' | 'side';
  /** Metres across a cell. */
  cell: number;
  moves: Moves;
  types: readonly TileType[];
  /** For each cell, its place in `types`. */
  cells: Uint16Array;
  /** The same for each floor above that one, of a grid with three dimensions. */
  floors: Uint16Array[];
  /** 1 where a player may be. */
  walkable: Uint8Array;
  markers: Marker[];
  /** The cells of a way from the entry to the exit, by each key that it needs and each checkpoint. */
  route: number[];
  art?: LevelArt;
  /** How many candidates each radar, and then the full search, rejected before this one. */
  rejected: Record<string, number>;
  /** What a later run needs to keep parts of this one. */
  memory?: { tiles: Int32Array; places: Record<string, number> };
}

/** What `propyard generate --json` prints. */
export function describeLevel({
  seed,
  width,
  height,
  view,
  cell,
  types,
  cells,
  floors,
  walkable,
  markers,
  route,
  art,
  rejected,
}: Level) {
  const rows = <Value>(grid: ArrayLike<number>, valueIn: (value: number) => Value) =>
    Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_cell, x) => valueIn(grid[y * width + x])));
  const tiles = art
    ? art.layers.map((_, layer) => rows(cells, (type) => types[type].ids?.[layer] ?? 0))
    : [cells, ...floors].map((grid) => rows(grid, (type) => type));
  return {
    seed,
    width,
    height,
    walkable: rows(walkable, Number).map((row) => row.join('')),
    markers,
    tiles,
    layers: art?.layers ?? tiles.map((_, floor) => `floor ${floor}`),
    ...(!art && { tileNames: types.map(({ name }) => name) }),
    view,
    cell,
    length: Math.max(route.length - 1, 0),
    rejected,
  };
}
