import { groupBy } from '../core/group.ts';
import type { Random } from '../core/random.ts';
import { DeadEnd, type LayoutRequest, markerAt } from './layouts/layout.ts';
import type { Level } from './level.ts';
import { biasOf, type Fields } from './paint.ts';
import type { LevelRules } from './rules/read-rules.ts';
import { familyOf } from './rules/tile-types.ts';
import { drawWeighted, randomBelow } from './seed.ts';
import { UnsolvableError } from './unsolvable.ts';
import type { Pin } from './wfc/problem.ts';
import { solveTiles } from './wfc/solver.ts';

/** Nothing that is `like` another tile comes this near the entry, in cells, so that no run starts in a fight. */
const QUIET_START = 3;

interface Furnishing {
  rules: LevelRules;
  fields: Fields;
  random: Random;
  /** 1 for each cell that a player can get to and leave. */
  safe: Uint8Array;
  keep: LayoutRequest['keep'];
}

/** Gives the story's lines to markers in the order that a player meets them. Without paint they lie along the route. */
export function tellStory(level: Level, distances: Int32Array, { rules, fields, random, safe }: Furnishing): void {
  const { story } = rules.definition;
  const { width, route, markers } = level;
  const beats = markers.filter(({ kind }) => kind === 'story');
  const field = fields.get('story');
  for (let index = beats.length; index < story.length; index++) {
    const taken = new Set(markers.map(({ x, y }) => y * width + x));
    const isFree = (cell: number) =>
      safe[cell] === 1 && !taken.has(cell) && level.types[level.cells[cell]].form !== 'ladder';
    const painted = field
      ? drawWeighted(
          random,
          field.map((value, cell) => value * Number(isFree(cell))),
        )
      : -1;
    const cell =
      painted >= 0 ? painted : route.slice(Math.floor(((index + 0.2) * route.length) / story.length)).find(isFree);
    if (cell !== undefined) beats.push(markers[markers.push(markerAt('story', cell, width)) - 1]);
  }
  beats.sort((a, b) => distances[a.y * width + a.x] - distances[b.y * width + b.x]);
  for (const [index, beat] of beats.entries()) beat.text ??= story[index];
}

/** Lets tiles that are `like` another take its place, by their weights, counts and paint. The layout stays as it is. */
export function placeVariants(level: Level, { rules, fields, random, safe, keep }: Furnishing): void {
  const { types, baseOf, definition } = rules;
  const { width, cells, markers, walkable, view } = level;
  const variants = [...types.keys()].filter((type) => types[type].like !== undefined);
  // The solver's first kind is the tile as it was laid; the others are the rules' tiles that are like some.
  const families = [...groupBy(variants, (type) => familyOf(types[type]))];
  const kinds = [
    { name: 'what was laid', weight: 1, paint: {}, min: undefined, max: undefined },
    ...families.map(([name, [type]]) => ({ ...types[type], name })),
  ];
  const kindOf = new Map(families.flatMap(([, members], family) => members.map((type) => [type, family + 1])));
  const variantsOn = groupBy(variants, (type) => baseOf[type]);
  const entry = markers.find(({ kind }) => kind === 'entry')!;
  const taken = new Set(markers.map(({ x, y }) => y * width + x));
  const isOpen = (cell: number) => {
    const isNearEntry =
      Math.abs((cell % width) - entry.x) + Math.abs(Math.floor(cell / width) - entry.y) <= QUIET_START;
    return (
      !walkable[cell] ||
      (safe[cell] === 1 && !taken.has(cell) && !isNearEntry && (view === 'top' || !walkable[cell + width]))
    );
  };
  const spots = [...cells.keys()].filter(
    (cell) => kindOf.has(cells[cell]) || (variantsOn.has(cells[cell]) && isOpen(cell)),
  );
  if (spots.length === 0) return;

  // The solver's grid is the spots in a row, and any kind may stand beside any other.
  const all = [...kinds.keys()];
  const neighbours = Array.from({ length: 4 }, () => all.map(() => all));
  const choicesOn = (type: number) => [type, ...(variantsOn.get(type) ?? [])];
  const pins = [...groupBy(spots.keys(), (spot) => cells[spots[spot]])].map(
    ([type, places]): Pin => ({
      cells: places,
      tiles: choicesOn(type).map((choice) => kindOf.get(choice) ?? 0),
      label: `"${types[type].name}"`,
    }),
  );
  const counts = kinds.flatMap(({ name, min, max }, kind) =>
    (min ?? max) === undefined ? [] : [{ tiles: [kind], min, max, spread: true, label: `"${name}"` }],
  );
  const atSpots = new Map(
    [...fields].map(([layer, field]) => [layer, Float64Array.from(spots, (cell) => field[cell])]),
  );
  const bias = biasOf(
    kinds.map(({ paint }) => paint),
    atSpots,
    definition.paint,
  );
  const kept =
    keep &&
    spots.map((cell, spot) => {
      const old = keep.level.cells[cell];
      const kind = kindOf.get(old) ?? (variantsOn.has(old) ? 0 : -1);
      const isScarce = kind >= 0 && kinds[kind].max !== undefined;
      // What is scarce must be free to move into new paint.
      return keep.redo[cell] || (isScarce && (bias.factors?.[kind]?.[spot] ?? 1) < 1) ? -1 : kind;
    });
  try {
    const problem = {
      width: spots.length,
      height: 1,
      pins,
      counts,
      bias,
      keep: kept,
      order: 'fewest',
      seed: randomBelow(random, 0x100000000),
    } as const;
    const tiles = solveTiles({
      ...problem,
      rules: { names: kinds.map(({ name }) => name), weights: kinds.map(({ weight }) => weight), neighbours },
    });
    for (const [spot, cell] of spots.entries())
      cells[cell] = choicesOn(cells[cell]).find((type) => (kindOf.get(type) ?? 0) === tiles[spot])!;
  } catch (error) {
    throw error instanceof UnsolvableError ? new DeadEnd(error.message) : error;
  }
}
