import { InputError } from '../../core/errors.ts';
import type { Random } from '../../core/random.ts';
import type { Marker, TileType } from '../level.ts';
import { type Drawing, mirrorDrawing, OUTSIDE, turnDrawing } from '../rules/drawing.ts';
import type { RulesDefinition } from '../rules/rules-schema.ts';
import { shuffled } from '../seed.ts';
import { DeadEnd, type Layout, type LayoutMaker, sketchOf, typeWithForm } from './layout.ts';
import type { GraphNode } from './section-graph.ts';

/** Placings tried for one candidate, for each node. */
const TRIES_PER_NODE = 400;
const FACINGS = [
  ['east', 1, 0],
  ['west', -1, 0],
  ['south', 0, 1],
  ['north', 0, -1],
] as const;

interface Door {
  /** Its first cell. The rest follow along the wall. */
  x: number;
  y: number;
  length: number;
  facing: number;
}

interface Piece {
  name: string;
  drawing: Drawing;
  doors: Door[];
}

interface Placed {
  piece: Piece;
  left: number;
  top: number;
  /** The door of its parent that it opens off, and its own. */
  via?: [Door, Door];
}

/** Runs of door tiles that have the outside on one side. */
function findDoors({ width, height, values }: Drawing, types: readonly TileType[]): Door[] {
  const at = (x: number, y: number) => (x < 0 || y < 0 || x >= width || y >= height ? OUTSIDE : values[y * width + x]);
  return FACINGS.flatMap(([, dx, dy], facing) => {
    const isDoor = (x: number, y: number) => types[at(x, y)]?.form === 'door' && at(x + dx, y + dy) === OUTSIDE;
    const [alongX, alongY] = [Math.abs(dy), Math.abs(dx)];
    return values.flatMap((_, cell) => {
      const [x, y] = [cell % width, Math.floor(cell / width)];
      let length = 0;
      while (isDoor(x + length * alongX, y + length * alongY)) length++;
      return length > 0 && !isDoor(x - alongX, y - alongY) ? [{ x, y, length, facing }] : [];
    });
  });
}

function doorCells({ left, top }: Placed, { x, y, length, facing }: Door): { x: number; y: number }[] {
  return Array.from({ length }, (_, step) => ({
    x: left + x + (facing < 2 ? 0 : step),
    y: top + y + (facing < 2 ? step : 0),
  }));
}

/** Neighbours share the wall that their door is in, and nothing else may overlap. */
function overlaps(a: Placed, b: Placed, types: readonly TileType[]): boolean {
  const valueIn = ({ piece: { drawing }, left, top }: Placed, x: number, y: number) =>
    drawing.values[(y - top) * drawing.width + x - left];
  const isWall = (value: number) => types[value].form === 'wall' || types[value].form === 'door';
  for (
    let y = Math.max(a.top, b.top);
    y < Math.min(a.top + a.piece.drawing.height, b.top + b.piece.drawing.height);
    y++
  ) {
    for (
      let x = Math.max(a.left, b.left);
      x < Math.min(a.left + a.piece.drawing.width, b.left + b.piece.drawing.width);
      x++
    ) {
      const [first, second] = [valueIn(a, x, y), valueIn(b, x, y)];
      if (first !== OUTSIDE && second !== OUTSIDE && !(isWall(first) && isWall(second))) return true;
    }
  }
  return false;
}

function boxAround(placed: readonly Placed[]) {
  const [left, top] = [Math.min(...placed.map((one) => one.left)), Math.min(...placed.map((one) => one.top))];
  const right = Math.max(...placed.map((one) => one.left + one.piece.drawing.width));
  return {
    left,
    top,
    width: right - left,
    height: Math.max(...placed.map((one) => one.top + one.piece.drawing.height)) - top,
  };
}

function placeAll(
  nodes: readonly GraphNode[],
  pieces: ReadonlyMap<string, Piece[]>,
  types: readonly TileType[],
  size: readonly number[],
  random: Random,
): Placed[] {
  const placed: Placed[] = [];
  let tries = nodes.length * TRIES_PER_NODE;
  let furthest = { index: -1, problem: '' };
  function place(index: number): boolean {
    if (index === nodes.length) return true;
    const { name, role, parent: parentIndex } = nodes[index];
    const parent: Placed | undefined = placed[parentIndex];
    const free = parent?.piece.doors.filter(
      (door) =>
        door !== parent.via?.[1] &&
        !placed.some((one, at) => nodes[at].parent === parentIndex && one.via?.[0] === door),
    );
    const exits = nodes.filter((node) => node.parent === index).length + Number(index > 0);
    const options = pieces
      .get(role)!
      .filter(({ doors }) => doors.length >= exits)
      .flatMap((piece): Placed[] => {
        if (!parent || !free) return [{ piece, left: 0, top: 0 }];
        return free.flatMap((door) =>
          piece.doors
            .filter(({ facing, length }) => facing === (door.facing ^ 1) && length === door.length)
            .map(
              (own): Placed => ({
                piece,
                left: parent.left + door.x - own.x,
                top: parent.top + door.y - own.y,
                via: [door, own],
              }),
            ),
        );
      });
    for (const option of shuffled(random, options)) {
      const { width, height } = boxAround([...placed, option]);
      if (--tries < 0) break;
      if (width > size[0] || height > size[1] || placed.some((one) => overlaps(one, option, types))) continue;
      placed.push(option);
      if (place(index + 1)) return true;
      placed.pop();
    }
    const doors = free?.map(({ facing, length }) => `the ${FACINGS[facing][0]} door, ${length} wide`).join(', or ');
    const where = parent
      ? ` at ${doors || 'a spare door'} of "${nodes[parentIndex].name}" (the section "${parent.piece.name}")`
      : '';
    if (index > furthest.index)
      furthest = {
        index,
        problem: `No "${role}" section with ${exits} or more doors fits the node "${name}"${where}.`,
      };
    return false;
  }
  if (!place(0)) throw new DeadEnd(furthest.problem);
  return placed;
}

/** Authored sections, joined door to door along the designer's graph. */
export function sectionsLayout(
  definition: RulesDefinition<'sections'>,
  types: readonly TileType[],
  nodes: readonly GraphNode[],
  drawings: ReadonlyMap<string, Drawing>,
): LayoutMaker {
  const wall = typeWithForm(types, 'wall');
  const pieces = new Map(nodes.map(({ role }) => [role, [] as Piece[]]));
  for (const [name, first] of drawings) {
    const turned = [first];
    while (turned.length < 4 && definition.view === 'top') turned.push(turnDrawing(turned.at(-1)!));
    for (const drawing of turned.flatMap((one) => [one, mirrorDrawing(one)]))
      pieces.get(definition.sections[name].role)?.push({ name, drawing, doors: findDoors(drawing, types) });
  }
  const uncast = nodes.find(({ role }) => pieces.get(role)!.length === 0);
  if (uncast) throw new InputError(`No section has the role "${uncast.role}", which the node "${uncast.name}" needs.`);

  return function* ({ random, size = definition.size }): Generator<() => ReturnType<typeof sketchOf>, Layout> {
    const placed = placeAll(nodes, pieces, types, size, random);
    const { left, top, width, height } = boxAround(placed);
    const cellOf = ({ x, y }: { x: number; y: number }) => (y - top) * width + x - left;
    const grid = new Int32Array(width * height).fill(-1);
    const markers: Marker[] = [];
    const mark = (kind: string, { x, y }: { x: number; y: number }, lock?: string) =>
      markers.push({ kind, x: x - left, y: y - top, ...(lock !== undefined && { lock }) });
    const last = nodes.findLastIndex(({ role }) => role === 'exit');
    for (const [index, one] of placed.entries()) {
      const { drawing, doors } = one.piece;
      const spots = drawing.values.map((type, at) => ({
        type,
        x: one.left + (at % drawing.width),
        y: one.top + Math.floor(at / drawing.width),
      }));
      for (const spot of spots) if (spot.type !== OUTSIDE && grid[cellOf(spot)] < 0) grid[cellOf(spot)] = spot.type;
      for (const door of doors)
        for (const spot of doorCells(one, door))
          if (!markers.some(({ x, y }) => y * width + x === cellOf(spot))) grid[cellOf(spot)] = wall;
      for (const spot of one.via ? doorCells(one, one.via[1]) : []) {
        grid[cellOf(spot)] = drawing.values[(spot.y - one.top) * drawing.width + spot.x - one.left];
        mark('door', spot, nodes[index].lock);
      }
      const offCentre = ({ x, y }: { x: number; y: number }) =>
        Math.abs(2 * (x - one.left) - drawing.width + 1) + Math.abs(2 * (y - one.top) - drawing.height + 1);
      const bare = spots
        .filter(({ type }) => types[type]?.form === 'floor' && types[type].marker === undefined)
        .sort((a, b) => offCentre(a) - offCentre(b));
      const isDrawn = (kind: string) => spots.some(({ type }) => types[type]?.marker === kind);
      const ends = [index === 0 && 'entry', index === (last < 0 ? nodes.length - 1 : last) && 'exit']
        .filter((kind) => kind !== false)
        .filter((kind) => !isDrawn(kind));
      if (bare.length < ends.length + nodes[index].keys.length)
        throw new DeadEnd(`The section "${one.piece.name}" has too little bare floor for what it must hold.`);
      for (const kind of ends) mark(kind, bare.shift()!);
      for (const lock of nodes[index].keys) mark('key', bare.shift()!, lock);
      yield () => sketchOf(width, height, grid);
    }
    const rooms = { count: placed.length, links: placed.filter(({ via }) => via).length };
    return { width, height, cells: Uint16Array.from(grid, (type) => (type < 0 ? wall : type)), markers, rooms };
  };
}
