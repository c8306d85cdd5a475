import { InputError } from '../core/errors.ts';
import { describeUnknown } from '../core/suggest.ts';
import { placeVariants, tellStory } from './furnish.ts';
import { DeadEnd, type Layout, type LayoutRequest, markerAt, type Sketch, typeWithForm } from './layouts/layout.ts';
import type { Level } from './level.ts';
import { type Fields, type Paint, PROGRESS_LAYER, progressField, stretchPaint } from './paint.ts';
import { BUILT_IN_RADARS, firstRejection, type Radar } from './radars.ts';
import { canStand, findRoute, findSafeCells, flood, movesFrom, stepsFrom } from './reach.ts';
import type { LevelRules } from './rules/read-rules.ts';
import { LONGEST_SIDE } from './rules/rules-schema.ts';
import { findType } from './rules/tile-types.ts';
import { drawWeighted, plainSeed, type Seed, seededRandom } from './seed.ts';
import { UnsolvableError } from './unsolvable.ts';

export interface GenerateOptions {
  seed?: Seed;
  /** Width and height, in cells. Rooms round it to whole rooms, and sections take it as the most. */
  size?: readonly number[];
  /** By layer. Each replaces the rules' own. */
  paint?: Readonly<Record<string, Paint>>;
  /** Besides the rules' own. */
  pins?: readonly { at: readonly [number, number]; tile: string }[];
  /** Besides the built-in ones. */
  radars?: readonly Radar[];
  /** For `wfc`: an earlier level of these rules to keep as it is, where it can be, outside the cells marked 1 in `redo`. */
  keep?: { level: Level; redo: Uint8Array };
}

/** The counts in `rejected` besides the radars': candidates that came to nothing, and those that the search refused. */
const [UNBUILT, SEARCH] = ['generator', 'search'];

function toLevel(
  { name, definition: { view, cell, moves }, types, art }: LevelRules,
  layout: Layout,
  request: LayoutRequest,
  fields: Fields,
): Level {
  const { width, height, cells, floors = [], memory } = layout;
  for (const { x, y, type } of layout.isFinal ? [] : request.pins)
    if (x < width && y < height) cells[y * width + x] = type;
  const walkable = Uint8Array.from(cells, (type) => Number(types[type].walkable));
  const level = {
    name,
    seed: 0,
    width,
    height,
    view,
    cell,
    moves,
    types,
    cells,
    floors,
    walkable,
    markers: layout.markers,
    route: [],
    art,
    rejected: {},
    memory,
  };
  for (const kind of ['entry', 'exit']) {
    const drawn = cells.findIndex((type) => types[type].marker === kind);
    if (drawn >= 0 && !level.markers.some((marker) => marker.kind === kind))
      level.markers.push(markerAt(kind, drawn, width));
    const field = layout.isFinal || layout.track ? undefined : fields.get(kind);
    if (!field) continue;
    const taken = new Set(level.markers.map(({ x, y }) => y * width + x));
    const spot = drawWeighted(
      request.random,
      field.map(
        (value, at) => value * Number(types[cells[at]].form === 'floor' && canStand(level, at) && !taken.has(at)),
      ),
    );
    if (spot < 0) throw new DeadEnd(`There was nowhere to stand in the ${kind}'s paint.`);
    level.markers = [markerAt(kind, spot, width), ...level.markers.filter((marker) => marker.kind !== kind)];
  }
  return level;
}

/** The full search. It fills in the route, and gives what is wrong, if anything is. */
function search(level: Level, { definition }: LevelRules, isFinal: boolean, entry: number): string | undefined {
  const { min = 0, max = Infinity } = definition.length;
  const { cells, walkable } = level;
  const route = findRoute(level);
  if (!route) return 'No way led from the entry to the exit.';
  if (route.length - 1 < min || route.length - 1 > max)
    return `The way from the entry to the exit took ${route.length - 1} steps, which "length" does not allow.`;
  level.route = route;
  const { distances } = flood(cells.length, entry, (cell) => stepsFrom(level, cell));
  const pockets = [...cells.keys()].filter((cell) => walkable[cell] && distances[cell] < 0);
  for (const cell of isFinal ? [] : pockets) [cells[cell], walkable[cell]] = [typeWithForm(level.types, 'wall'), 0];
  if (definition.generator !== 'wfc') return undefined;
  if (definition.connected && pockets.length > 0) return 'Some floor could not be reached.';
  const share = walkable.reduce((sum, open) => sum + open, 0) / cells.length;
  return share < definition.floorShare
    ? `Only ${Math.round(share * 100)}% was floor, which is less than "floorShare".`
    : undefined;
}

function createRequest(
  rules: LevelRules,
  { seed = 0, size, paint = {}, pins = [], keep }: GenerateOptions,
): LayoutRequest {
  const { definition, types, layers } = rules;
  if (
    size &&
    !(size.length >= 2 && size.every((side) => Number.isInteger(side) && side >= 1 && side <= LONGEST_SIDE))
  ) {
    throw new InputError(`A level has from 1 to ${LONGEST_SIDE} cells along a side.`);
  }
  for (const layer of Object.keys(paint))
    if (!layers.includes(layer)) throw new InputError(describeUnknown('paint layer', layer, layers));
  const [width, height] = definition.generator === 'wfc' ? (size ?? definition.size) : [Infinity, Infinity];
  return {
    random: seededRandom(seed),
    size,
    keep: keep?.level.width === width && keep.level.height === height ? keep : undefined,
    pins: [...definition.pins, ...pins].map(({ at: [x, y], tile }) => {
      if (!(x >= 0 && y >= 0 && x < width && y < height))
        throw new InputError(`The pin at (${x}, ${y}) lies outside the level.`);
      return { x, y, type: findType(types, tile) };
    }),
    fieldsFor: (wide, tall) =>
      new Map(
        Object.entries({ ...rules.paint, ...paint })
          .map(([layer, painted]) => [layer, stretchPaint(painted, wide, tall)] as const)
          .filter(([, field]) => field.some(Boolean)),
      ),
  };
}

/** `generateLevel` a step at a time. Each step yields a function that sketches the work so far. */
export function* growLevel(rules: LevelRules, options: GenerateOptions = {}): Generator<() => Sketch, Level> {
  const { attempts, length, view } = rules.definition;
  const request = createRequest(rules, options);
  const radars = [...BUILT_IN_RADARS, ...(options.radars ?? [])];
  const rejected = new Map([UNBUILT, ...radars.map(({ name }) => name), SEARCH].map((name) => [name, 0]));
  const reasons = new Map<string, string>();
  for (let attempt = 0; attempt < attempts; attempt++) {
    let stage = UNBUILT;
    try {
      const layout = yield* rules.layOut(request);
      const { width, height, rooms, track, isFinal = false } = layout;
      const fields = request.fieldsFor(width, height);
      const level = toLevel(rules, layout, request, fields);
      const { markers, walkable, cells, types } = level;
      const [entry, exit] = ['entry', 'exit'].map(
        (end) => markers.filter(({ kind }) => kind === end).map(({ x, y }) => y * width + x)[0],
      );
      const isPlain = view === 'top' && !markers.some(({ kind }) => kind === 'key' || kind === 'checkpoint');
      const radar = firstRejection(radars, {
        width,
        height,
        walkable,
        walkableCount: walkable.reduce((sum, open) => sum + open, 0),
        entry,
        exit,
        markers,
        isPlain,
        length,
        rooms,
        track,
      });
      stage = radar?.name ?? SEARCH;
      const problem = radar ? `The radar "${radar.name}" rejected it.` : search(level, rules, isFinal, entry);
      if (problem) throw new DeadEnd(problem);
      const { safe, traps } = findSafeCells(level, entry, exit);
      if (traps > 0) throw new DeadEnd('A player could drop to where no way led on to the exit.');

      fields.set(PROGRESS_LAYER, progressField(width, height, entry, exit));
      const furnishing = { rules, fields, safe, random: request.random, keep: request.keep };
      tellStory(level, flood(cells.length, entry, (cell) => movesFrom(level, cell)).distances, furnishing);
      placeVariants(level, furnishing);
      cells.forEach((type, cell) => {
        const { marker } = types[type];
        if (marker !== undefined && marker !== 'entry' && marker !== 'exit' && (safe[cell] || !walkable[cell]))
          markers.push(markerAt(marker, cell, width));
      });
      return { ...level, seed: plainSeed(options.seed ?? 0), rejected: Object.fromEntries(rejected) };
    } catch (error) {
      if (!(error instanceof DeadEnd)) throw error;
      rejected.set(stage, rejected.get(stage)! + 1);
      reasons.set(stage, error.message);
      // What was to be kept may itself be in the way.
      if (attempt >= attempts / 10) request.keep = undefined;
    }
  }
  const [[stage, count]] = [...rejected].sort((a, b) => b[1] - a[1]);
  throw new UnsolvableError(
    `None of ${attempts} candidates met the rules. ${count} failed like this one: ${reasons.get(stage)}`,
    false,
  );
}

/** The same rules and options always give the same level. Throws `UnsolvableError` if no candidate meets the rules. */
export function generateLevel(rules: LevelRules, options: GenerateOptions = {}): Level {
  const growing = growLevel(rules, options);
  for (;;) {
    const { done, value } = growing.next();
    if (done) return value;
  }
}
