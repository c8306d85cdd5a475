import { InputError } from '../../core/errors.ts';
import type { TileType } from '../level.ts';
import { biasOf, PROGRESS_LAYER, progressField } from '../paint.ts';
import { ANY, type Drawing } from '../rules/drawing.ts';
import type { RulesDefinition } from '../rules/rules-schema.ts';
import { drawWeighted, randomBelow } from '../seed.ts';
import { UnsolvableError } from '../unsolvable.ts';
import { borderCells } from '../wfc/grid.ts';
import type { Count, Pin } from '../wfc/problem.ts';
import { Solver } from '../wfc/solver.ts';
import { DeadEnd, type LayoutMaker, type LayoutRequest, markerAt } from './layout.ts';
import type { TileModel } from './tile-model.ts';

/** Without paint, the exit is the furthest from the entry of this many cells. */
const EXIT_TRIES = 12;
/** Cells of floor that are promised in each layer that draws markers, so that they have somewhere to stand. */
const FOOTHOLDS = 3;
/** One candidate's share of the search. It is cheaper to start again than to struggle. */
const EFFORT = 300;

export interface CollapsePlan {
  definition: RulesDefinition<'wfc'>;
  types: readonly TileType[];
  model: TileModel;
  /** Each type, or the one that it is `like`. */
  baseOf: readonly number[];
  /** The types that may lie along the edges. */
  border?: number[];
  places: { name: string; drawing: Drawing; paint?: string }[];
}

/** Draws the cells of all that must be in one place, by the paint, and clear of one another. */
function createSiting(width: number, height: number, margin: number, request: LayoutRequest) {
  const { random, keep } = request;
  const fields = request.fieldsFor(width, height);
  const taken = new Uint8Array(width * height);
  const chosen: Record<string, number> = {};
  for (const { x, y } of request.pins) taken[y * width + x] = 1;

  /** The middle cell of a free box of that size. */
  function site(
    name: string,
    layer: string | undefined,
    [wide, tall] = [1, 1],
    prefer?: (cell: number) => number,
  ): number {
    const field = layer === undefined ? undefined : fields.get(layer);
    const inset = wide * tall > 1 ? margin * 3 : margin;
    const boxOf = (cell: number) => ({
      left: (cell % width) - (wide >> 1),
      top: Math.floor(cell / width) - (tall >> 1),
    });
    const isFree = (cell: number) => {
      const { left, top } = boxOf(cell);
      if (left < inset || top < inset || left + wide > width - inset || top + tall > height - inset) return false;
      for (let y = top; y < top + tall; y++)
        if (taken.subarray(y * width + left, y * width + left + wide).includes(1)) return false;
      return true;
    };
    const free = Float64Array.from(taken, (_, cell) => Number(isFree(cell)));
    let weights = free.map((isOpen, cell) => isOpen * (field?.[cell] ?? 1));
    const isStrict = layer === 'entry' || layer === 'exit';
    if (!isStrict && !weights.some(Boolean)) weights = free;
    const before = keep?.level.memory?.places[name];
    const draws = Array.from({ length: prefer && !field ? EXIT_TRIES : 1 }, () => drawWeighted(random, weights));
    const cell =
      before !== undefined && weights[before] > 0 ? before : draws.sort((a, b) => prefer!(b) - prefer!(a))[0];
    if (cell < 0)
      throw new DeadEnd(
        `There is no room for ${name}${field && isStrict ? ' in its paint, clear of the border and the pins' : ''}.`,
      );
    const { left, top } = boxOf(cell);
    for (let y = top; y < top + tall; y++) taken.fill(1, y * width + left, y * width + left + wide);
    chosen[name] = cell;
    return cell;
  }
  return { fields, site, chosen };
}

/** Lays a level out by Wave Function Collapse. */
export function collapseLayout({ definition, types, model, baseOf, border, places }: CollapsePlan): LayoutMaker {
  const { rules, typeOf } = model;
  const tilesWhere = (test: (type: TileType, index: number) => boolean) =>
    [...typeOf.keys()].filter((tile) => test(types[typeOf[tile]], typeOf[tile]));
  const byType = new Map<number, number[]>();
  const tilesOf = (type: number) =>
    byType.get(baseOf[type]) ??
    byType
      .set(
        baseOf[type],
        tilesWhere((_, index) => index === baseOf[type]),
      )
      .get(baseOf[type])!;
  const walkable = tilesWhere((type) => type.walkable);
  const plainFloor = tilesWhere(
    ({ walkable: isOpen, marker, form }) => isOpen && marker === undefined && form !== 'door',
  );
  const counts = types.flatMap(({ name, like, min, max }, type): Count[] =>
    like === undefined && (min ?? max) !== undefined
      ? [{ tiles: tilesOf(type), min, max, spread: true, label: `"${name}"` }]
      : [],
  );
  const drawingLayers = new Set(
    types.flatMap(({ like, paint }) =>
      like === undefined ? [] : Object.keys(paint).filter((layer) => paint[layer] > 0),
    ),
  );
  if (plainFloor.length === 0) throw new InputError('No tile is walkable, so there is nowhere for the entry.');

  return function* (request) {
    const [width, height, depth = definition.size[2] ?? 1] = request.size ?? definition.size;
    const { fields, site, chosen } = createSiting(width, height, border === undefined ? 0 : 1, request);
    const pins: Pin[] = request.pins.map(({ x, y, type }) => ({
      cells: [y * width + x],
      tiles: tilesOf(type),
      label: `the pin of "${types[type].name}" at (${x}, ${y})`,
    }));
    const pinned = new Map(request.pins.map(({ x, y, type }) => [y * width + x, type]));
    const edge = borderCells({ width, height, depth }).filter((cell) => !pinned.has(cell));
    if (border !== undefined)
      pins.unshift({ cells: edge, tiles: border.flatMap(tilesOf), label: `the border of "${definition.border}"` });
    const fixedPins = [...pins];
    const foothold = (name: string, layer: string, prefer?: (cell: number) => number) => {
      const cell = site(name, layer, undefined, prefer);
      pins.push({ cells: [cell], tiles: plainFloor, label: name });
      return cell;
    };

    const entry = foothold('the entry', 'entry');
    const exit = foothold(
      'the exit',
      'exit',
      (cell) =>
        Math.abs((cell % width) - (entry % width)) + Math.abs(Math.floor(cell / width) - Math.floor(entry / width)),
    );
    const markers = [markerAt('entry', entry, width), markerAt('exit', exit, width)];
    for (const { name, drawing, paint } of places) {
      const corner =
        site(`the place "${name}"`, paint, [drawing.width, drawing.height]) -
        (drawing.height >> 1) * width -
        (drawing.width >> 1);
      drawing.values.forEach((type, at) => {
        const cell = corner + Math.floor(at / drawing.width) * width + (at % drawing.width);
        if (type === ANY) return;
        pins.push({ cells: [cell], tiles: tilesOf(type), label: `the place "${name}"` });
        pinned.set(cell, type);
      });
    }
    for (const [index] of fields.has('story') ? definition.story.entries() : [])
      markers.push(markerAt('story', foothold(`story ${index + 1}`, 'story'), width));
    for (const layer of drawingLayers)
      for (let index = 0; index < FOOTHOLDS && fields.has(layer); index++)
        foothold(`floor ${index + 1} in ${layer}`, layer);
    fields.set(PROGRESS_LAYER, progressField(width, height, entry, exit));

    const old = request.keep?.level.memory?.tiles;
    const problem = {
      rules,
      width,
      height,
      depth,
      periodic: definition.periodic,
      seed: randomBelow(request.random, 0x100000000),
      counts,
      connected: definition.connected && definition.view === 'top' ? walkable : undefined,
      connectedFloors: 1,
      effort: EFFORT,
    };
    try {
      const keep = old?.map((tile, cell) => (request.keep?.redo[cell % (width * height)] ? -1 : tile));
      const solver = new Solver({
        ...problem,
        pins,
        keep,
        bias: biasOf(model.affinities, fields, definition.paint, depth),
      });
      const sketch = () => {
        const options = Array.from({ length: width * height }, (_, cell) => solver.optionsAt(cell));
        const cells = Int32Array.from(options, (tiles) =>
          tiles.every((tile) => typeOf[tile] === typeOf[tiles[0]]) ? typeOf[tiles[0]] : -1,
        );
        return { width, height, cells, options: Uint16Array.from(options, ({ length }) => length) };
      };
      while (solver.step()) yield sketch;
      const tiles = solver.solve();
      const all = Uint16Array.from(tiles, (tile, cell) => pinned.get(cell) ?? typeOf[tile]);
      const [cells, ...floors] = Array.from({ length: depth }, (_, floor) =>
        all.slice(floor * width * height, (floor + 1) * width * height),
      );
      return { width, height, cells, floors, markers, isFinal: true, memory: { tiles, places: chosen } };
    } catch (error) {
      if (!(error instanceof UnsolvableError)) throw error;
      // This throws if the fault lies in the rules, and not in where things fell this time.
      if (error.isProven) new Solver({ ...problem, pins: fixedPins }).step();
      throw new DeadEnd(error.message);
    }
  };
}
