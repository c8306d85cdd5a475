import { InputError } from '../../core/errors.ts';
import type { Random } from '../../core/random.ts';
import type { TileType } from '../level.ts';
import { canStand, flood, stepsFrom } from '../reach.ts';
import { ANY, type Drawing, mirrorDrawing } from '../rules/drawing.ts';
import { LONGEST_SIDE, type RulesDefinition } from '../rules/rules-schema.ts';
import { drawWeighted, randomBelow } from '../seed.ts';
import { UnsolvableError } from '../unsolvable.ts';
import { DeadEnd, type LayoutMaker, markerAt, sketchOf, typeWithForm } from './layout.ts';

type Side = RulesDefinition<'rooms'>['rooms'][string]['open'][number];

export interface RoomTemplate {
  drawing: Drawing;
  open: readonly Side[];
  weight: number;
}

/** Throws `InputError` unless each side that the room promises has an opening, and they are all joined inside it. */
export function checkOpenings(
  { drawing: { width, height, values }, open }: RoomTemplate,
  types: readonly TileType[],
): void {
  const walkable = Uint8Array.from(values, (type) => Number(type !== ANY && types[type].walkable));
  const isOn = (side: Side, cell: number) =>
    ({
      left: cell % width === 0,
      right: cell % width === width - 1,
      up: cell < width,
      down: cell >= width * (height - 1),
    })[side];
  const gaps = open.map((side) => [...walkable.keys()].filter((cell) => walkable[cell] && isOn(side, cell)));
  const shut = gaps.findIndex(({ length }) => length === 0);
  if (shut >= 0) throw new InputError(`It promises to be open "${open[shut]}", but that side is all wall.`);
  const joinsAll = (start: number) => {
    const { distances } = flood(values.length, start, (cell) => stepsFrom({ width, walkable }, cell));
    return gaps.every((cells) => cells.some((cell) => distances[cell] >= 0));
  };
  if (open.length > 0 && !gaps[0].some(joinsAll))
    throw new InputError(`No way inside it joins its openings: ${open.join(', ')}.`);
}

/** Sideways or down from a room of the top row, never back, until a drop from the bottom row. Gives each room's needs. */
function walkRoute(columns: number, rows: number, random: Random) {
  const needs = Array.from({ length: columns * rows }, () => new Set<Side>());
  const first = randomBelow(random, columns);
  let [room, heading] = [first, 0];
  for (;;) {
    const roll = randomBelow(random, 5);
    heading ||= roll < 2 ? -1 : 1;
    const x = (room % columns) + heading;
    const drops = roll === 4 || x < 0 || x >= columns;
    if (drops && room + columns >= needs.length) return { needs, first, last: room };
    needs[room].add(drops ? 'down' : heading < 0 ? 'left' : 'right');
    room += drops ? columns : heading;
    needs[room].add(drops ? 'up' : heading < 0 ? 'right' : 'left');
    if (drops) heading = roll === 4 ? 0 : -heading;
  }
}

/** A grid of authored rooms, with a route through it from the top row to the bottom one. */
export function roomsLayout(
  definition: RulesDefinition<'rooms'>,
  types: readonly TileType[],
  drawn: readonly RoomTemplate[],
): LayoutMaker {
  const flipped = (side: Side) => (side === 'left' ? 'right' : side === 'right' ? 'left' : side);
  const templates = drawn.flatMap((room) => [
    room,
    { ...room, drawing: mirrorDrawing(room.drawing), open: room.open.map(flipped) },
  ]);
  const { width: wide, height: tall } = templates[0].drawing;
  const [wall, floor] = [typeWithForm(types, 'wall'), typeWithForm(types, 'floor')];

  return function* ({ random, size }) {
    const [columns, rows] = size
      ? [size[0] / wide, size[1] / tall].map((rooms) => Math.max(Math.round(rooms), 1))
      : definition.grid;
    const [width, height] = [columns * wide, rows * tall];
    if (Math.max(width, height) > LONGEST_SIDE + wide + tall)
      throw new InputError(`A level has at most ${LONGEST_SIDE} cells along a side.`);
    const { needs, first, last } = walkRoute(columns, rows, random);
    const grid = new Int32Array(width * height).fill(-1);
    const cellsOf = (room: number) =>
      Array.from(
        { length: wide * tall },
        (_, at) =>
          (Math.floor(room / columns) * tall + Math.floor(at / wide)) * width + (room % columns) * wide + (at % wide),
      );
    for (const [room, sides] of needs.entries()) {
      // A hole in the floor that the route did not ask for could drop a player where there is no way on.
      const fits = ({ open }: RoomTemplate) => [...sides].every((side) => open.includes(side));
      const isExact = ({ open }: RoomTemplate) =>
        (['up', 'down'] as const).every((side) => open.includes(side) === sides.has(side));
      const places = cellsOf(room);
      const isOpen = (type: number) => types[type]?.walkable;
      // The rooms to the left and above are in place already.
      const linesUp = ({ drawing: { values } }: RoomTemplate) =>
        (!sides.has('left') ||
          values.some((type, at) => at % wide === 0 && isOpen(type) && isOpen(grid[places[at] - 1]))) &&
        (!sides.has('up') || values.some((type, at) => at < wide && isOpen(type) && isOpen(grid[places[at] - width])));
      const fitting = templates.filter(fits).filter(linesUp);
      if (fitting.length === 0 && templates.some(fits))
        throw new DeadEnd(
          `No room that is open ${[...sides].join(' and ')} had its openings in line with its neighbours'.`,
        );
      const choices = fitting.some(isExact) ? fitting.filter(isExact) : fitting;
      if (choices.length === 0)
        throw new UnsolvableError(
          `The route needs a room that is open ${[...sides].join(' and ')}, and there is none.`,
          true,
        );
      const { values } =
        choices[
          drawWeighted(
            random,
            choices.map(({ weight }) => weight),
          )
        ].drawing;
      places.forEach((cell, at) => {
        const isEdge = cell < width || cell >= width * (height - 1) || (cell + 1) % width < 2;
        grid[cell] = isEdge ? wall : values[at] !== ANY ? values[at] : [wall, floor][randomBelow(random, 2)];
      });
      yield () => sketchOf(width, height, grid);
    }

    const cells = Uint16Array.from(grid);
    const ground = {
      ...definition,
      width,
      height,
      types,
      cells,
      walkable: Uint8Array.from(cells, (type) => Number(types[type].walkable)),
    };
    const spotIn = (room: number, not = -1) => {
      const spots = cellsOf(room).filter(
        (cell) =>
          cell !== not &&
          cells[cell] === floor &&
          canStand(ground, cell) &&
          (definition.view === 'top' || !ground.walkable[cell + width]),
      );
      if (spots.length === 0) throw new DeadEnd(`Room ${room + 1} had nowhere to stand.`);
      return spots[randomBelow(random, spots.length)];
    };
    const entry = spotIn(first);
    return {
      width,
      height,
      cells,
      markers: [markerAt('entry', entry, width), markerAt('exit', spotIn(last, entry), width)],
    };
  };
}
