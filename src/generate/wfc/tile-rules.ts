import { InputError } from '../../core/errors.ts';
import { groupBy } from '../../core/group.ts';

export const MOST_TILES = 16_384;

/** Directions come in pairs, so that `direction ^ 1` is the opposite one. Y runs down the rows, and Z up the floors. */
const DIRECTION_NAMES = ['to its right', 'to its left', 'below it', 'above it', 'on top of it', 'under it'];

/** What Wave Function Collapse places: tiles, numbered from 0, and which may stand beside which. */
export interface TileRules {
  readonly names: readonly string[];
  /** How often each should occur. One of weight 0 never does, unless it is pinned. */
  readonly weights: readonly number[];
  /** By direction, four or six, and then by tile: the tiles that may stand on that side of it. */
  readonly neighbours: readonly (readonly (readonly number[])[])[];
}

export function checkTileCount(count: number): void {
  if (count > MOST_TILES) throw new InputError(`This gives more than the limit of ${MOST_TILES} tiles or patterns.`);
}

/** `pairs` has a list for each axis, of a tile and one that may follow it: to its right, below it, on top of it. */
export function rulesFromPairs(
  names: readonly string[],
  weights: readonly number[],
  pairs: readonly Iterable<readonly [number, number]>[],
): TileRules {
  checkTileCount(names.length);
  const neighbours = pairs.flatMap((list) => {
    const [after, before] = [0, 1].map(() => names.map(() => new Set<number>()));
    for (const [first, second] of list) {
      after[first].add(second);
      before[second].add(first);
    }
    return [after, before].map((sets) => sets.map((tiles) => [...tiles]));
  });
  return { names, weights, neighbours };
}

/** Two tiles fit where their facing sides are the same text. `sideOf` is asked for each tile and direction. */
export function rulesFromSides(
  names: readonly string[],
  weights: readonly number[],
  directions: 4 | 6,
  sideOf: (tile: number, direction: number) => string,
): TileRules {
  checkTileCount(names.length);
  const sides = Array.from({ length: directions }, (_, direction) =>
    names.map((_name, tile) => sideOf(tile, direction)),
  );
  const neighbours = sides.map((own, direction) => {
    const bySide = groupBy(names.keys(), (tile) => sides[direction ^ 1][tile]);
    return own.map((side) => bySide.get(side) ?? []);
  });
  return { names, weights, neighbours };
}

/** A sentence for each tile that nothing may stand beside on some side. It can then stand only at an edge. */
export function findLoneTiles({ names, weights, neighbours }: TileRules): string[] {
  return names.flatMap((name, tile) => {
    const direction = neighbours.findIndex((lists) => !lists[tile].some((other) => weights[other] > 0));
    return weights[tile] > 0 && direction >= 0
      ? `No tile may stand beside "${name}", ${DIRECTION_NAMES[direction]}.`
      : [];
  });
}
