import { InputError } from '../../core/errors.ts';
import type { Random } from '../../core/random.ts';
import type { TileType } from '../level.ts';
import type { Candidate } from '../radars.ts';
import type { RulesDefinition } from '../rules/rules-schema.ts';
import { randomBelow } from '../seed.ts';
import { type LayoutMaker, sketchOf, typeWithForm } from './layout.ts';

export type Point = readonly [x: number, y: number];

const LONGEST_PUSH = 4;

/** What the radars ask of a run of steps, each one cell along an axis. */
export function measureTrack(steps: readonly Point[]): NonNullable<Candidate['track']> {
  const sum = (valueIn: (step: Point, next: Point) => number) =>
    steps.reduce((total, step, at) => total + valueIn(step, steps[(at + 1) % steps.length]), 0);
  return { turns: sum(([x, y], [nextX, nextY]) => y * nextX - x * nextY), dx: sum(([x]) => x), dy: sum(([, y]) => y) };
}

/** Starts from a small ring and pushes straights out sideways into free ground, which keeps it closed and uncrossed. */
function growLoop(columns: number, rows: number, winding: number, random: Random): Point[] {
  const [x, y] = [randomBelow(random, columns - 2), randomBelow(random, rows - 1)];
  const loop: Point[] = [
    [x, y],
    [x + 1, y],
    [x + 2, y],
    [x + 2, y + 1],
    [x + 1, y + 1],
    [x, y + 1],
  ];
  const used = new Set(loop.map(String));
  for (let tries = columns * rows * 40; tries > 0 && loop.length < columns * rows * winding; tries--) {
    loop.push(...loop.splice(0, randomBelow(random, loop.length)));
    const [[fromX, fromY], [nextX, nextY]] = loop;
    const [dx, dy] = [nextX - fromX, nextY - fromY];
    const side = randomBelow(random, 2) * 2 - 1;
    let length = 2;
    // Of a straight, the longer pushes are likelier, so that the track has some.
    while (length <= LONGEST_PUSH && String(loop[length]) === `${fromX + dx * length},${fromY + dy * length}`) length++;
    if (length === 2 && randomBelow(random, 6) > 0) continue;
    const pushed = loop.slice(0, length).map(([atX, atY]): Point => [atX + dy * side, atY - dx * side]);
    if (
      pushed.some(
        (point) => point[0] < 0 || point[1] < 0 || point[0] >= columns || point[1] >= rows || used.has(String(point)),
      )
    )
      continue;
    for (const point of loop.splice(1, length - 2, ...pushed)) used.delete(String(point));
    for (const point of pushed) used.add(String(point));
  }
  return loop;
}

/** A closed race track of straights and quarter turns. The exit is just behind the start, after the last checkpoint. */
export function trackLayout(definition: RulesDefinition<'track'>, types: readonly TileType[]): LayoutMaker {
  const { road: roadWidth, verge, winding, checkpoints } = definition;
  const [wall, road, floor] = (['wall', 'road', 'floor'] as const).map((form) => typeWithForm(types, form));
  const pitch = roadWidth + 2 * verge;

  return function* ({ random, size: [width, height] = definition.size }) {
    const [columns, rows] = [width, height].map((cells) => Math.floor(cells / pitch));
    if (columns < 3 || rows < 2)
      throw new InputError(`A track with this road needs at least ${pitch * 3} × ${pitch * 2} cells.`);
    const loop = growLoop(columns, rows, winding, random);
    const stepAt = (at: number): Point =>
      [0, 1].map((axis) => loop[(at + 1) % loop.length][axis] - loop[at % loop.length][axis]) as unknown as Point;
    // The start is on a straight.
    loop.push(...loop.splice(0, 1 + loop.findIndex((_, at) => String(stepAt(at)) === String(stepAt(at + 1)))));
    const steps = loop.map((_, at) => stepAt(at));
    const middleOf = ([x, y]: Point): Point => [x * pitch + (pitch - 1) / 2, y * pitch + (pitch - 1) / 2];

    const cells = new Uint16Array(width * height).fill(wall);
    for (const [at, point] of loop.entries()) {
      const [[middleX, middleY], [inX, inY], [outX, outY]] = [middleOf(point), steps.at(at - 1)!, steps[at]];
      for (let cell = 0; cell < pitch * pitch; cell++) {
        const [x, y] = [point[0] * pitch + (cell % pitch), point[1] * pitch + Math.floor(cell / pitch)];
        // A turn is a quarter circle about the corner that it wraps.
        const [u, v] = [x - middleX - ((outX - inX) * pitch) / 2, y - middleY - ((outY - inY) * pitch) / 2];
        const aside = inX === outX ? Math.abs(u * outY - v * outX) : Math.abs(Math.sqrt(u * u + v * v) - pitch / 2);
        cells[y * width + x] = aside <= roadWidth / 2 + 0.2 ? road : aside <= pitch / 2 - 1 ? floor : wall;
      }
      yield () => sketchOf(width, height, cells);
    }
    const gate = (kind: string, at: number, along: number) => {
      const [x, y] = middleOf(loop[at]).map((middle, axis) => Math.round(middle + steps[at][axis] * along));
      return { kind, x, y };
    };
    const gates = Math.min(checkpoints, loop.length - 1);
    const markers = Array.from({ length: gates }, (_, order) => ({
      ...gate('checkpoint', Math.floor(((order + 1) * loop.length) / (gates + 1)), (pitch - 1) / 2),
      order,
    }));
    return {
      width,
      height,
      cells,
      markers: [gate('entry', 0, 1), gate('exit', 0, -1), ...markers],
      track: measureTrack(steps),
    };
  };
}
