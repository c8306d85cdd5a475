import type { Level } from '../../generate/level.ts';
import { type Paint, stretchPaint } from '../../generate/paint.ts';

/** Steps beyond which a marker is not felt. */
const REACH = 8;

const FELT = {
  danger: new Map([
    ['enemy', 1],
    ['boss', 3],
  ]),
  reward: new Map([
    ['loot', 1],
    ['key', 2],
  ]),
};

/** Both have a value for each cell of the route. */
export interface Curve {
  /** The markers nearby, each counting less with every step that it takes to walk to it. */
  met: number[];
  /** The paint underfoot, from 0 to 1. */
  painted: number[];
}

function spread({ width, height, walkable }: Level, start: number, weight: number, field: Float64Array): void {
  const steps = new Map([[start, 0]]);
  for (const [cell, taken] of steps) {
    field[cell] += weight * (1 - taken / REACH);
    if (taken + 1 >= REACH) continue;
    const [x, y] = [cell % width, Math.floor(cell / width)];
    const beside = [
      x > 0 && cell - 1,
      x < width - 1 && cell + 1,
      y > 0 && cell - width,
      y < height - 1 && cell + width,
    ];
    for (const next of beside) if (next !== false && walkable[next] && !steps.has(next)) steps.set(next, taken + 1);
  }
}

/** What a player meets on the way from the entry to the exit, beside what was painted there. */
export function routeCurve(level: Level, layer: keyof typeof FELT, paint?: Paint): Curve {
  const { width, height, markers, route } = level;
  const field = new Float64Array(width * height);
  for (const { kind, x, y } of markers) {
    const weight = FELT[layer].get(kind);
    if (weight) spread(level, y * width + x, weight, field);
  }
  const stretched = paint && stretchPaint(paint, width, height);
  return { met: route.map((cell) => field[cell]), painted: route.map((cell) => stretched?.[cell] ?? 0) };
}
