import { clamp } from '../../core/math.ts';
import type { Affinity } from '../paint.ts';
import type { TileType } from '../rules/rules-schema.ts';
import { learnPatterns, type PatternOptions, type Sample } from '../wfc/patterns.ts';
import { rulesFromPairs, rulesFromSides, type TileRules } from '../wfc/tile-rules.ts';

/** What the solver places, and how that becomes a level's tiles. */
export interface TileModel {
  rules: TileRules;
  /** By the solver's tile: its place in the level's types. */
  typeOf: number[];
  affinities: Affinity[];
}

/** Where the solver's tiles are the first of the level's own. */
export function plainModel(rules: TileRules, types: readonly TileType[]): TileModel {
  const weights = rules.weights.map((weight, type) =>
    types[type].like === undefined ? weight * types[type].weight : 0,
  );
  return {
    rules: { ...rules, weights },
    typeOf: [...weights.keys()],
    affinities: weights.map((_, type) => types[type].paint),
  };
}

export function modelFromSides(types: readonly TileType[], directions: 4 | 6): TileModel {
  const keys = ['right', 'left', 'down', 'up', 'top', 'bottom'] as const;
  const sideOf = (type: number, direction: number) => types[type].sides?.[keys[direction]] ?? '';
  return plainModel(
    rulesFromSides(
      types.map(({ name }) => name),
      types.map(() => 1),
      directions,
      sideOf,
    ),
    types,
  );
}

function learnNeighbours(samples: readonly Sample[], types: readonly TileType[], wraps: boolean): TileModel {
  const weights = types.map(() => 0);
  const [across, down]: [number, number][][] = [[], []];
  for (const { width, height, values } of samples) {
    for (let at = 0; at < values.length; at++) {
      const [x, y] = [at % width, Math.floor(at / width)];
      weights[values[at]]++;
      if (wraps || x + 1 < width) across.push([values[at], values[y * width + ((x + 1) % width)]]);
      if (wraps || y + 1 < height) down.push([values[at], values[((y + 1) % height) * width + x]]);
    }
  }
  return plainModel(
    rulesFromPairs(
      types.map(({ name }) => name),
      weights,
      [across, down],
    ),
    types,
  );
}

/** A sample's values are places in `types`. */
export function modelFromSamples(
  samples: readonly Sample[],
  types: readonly TileType[],
  options: Required<PatternOptions>,
): TileModel {
  if (options.n === 1) return learnNeighbours(samples, types, options.periodicInput);
  const { rules, patterns, n } = learnPatterns(samples, options, (type) => types[type].name);
  const middle = ((n - 1) >> 1) * (n + 1);
  // Choosing a pattern settles all of its cells, so each of them has a say in its weight.
  const affinities = patterns.map((pattern) => {
    const sums = new Map<string, number>();
    for (const [layer, pull] of pattern.flatMap((type) => Object.entries(types[type].paint)))
      sums.set(layer, (sums.get(layer) ?? 0) + pull);
    return Object.fromEntries([...sums].map(([layer, sum]) => [layer, clamp(sum, -1, 1)]));
  });
  const weights = rules.weights.map((weight, tile) =>
    [...new Set(patterns[tile])].reduce((product, type) => product * types[type].weight, weight),
  );
  return { rules: { ...rules, weights }, typeOf: patterns.map((pattern) => pattern[middle]), affinities };
}
