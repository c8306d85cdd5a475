import type { Block } from './blocks.ts';
import type { Rect } from './faces.ts';
import { OCCLUSION_REACH } from './occlusion.ts';

/** A block near a face, and its outline on it. */
export interface Neighbour extends Rect {
  block: Block;
  /** What lies within the outline cannot be seen. */
  hides: boolean;
  /** It stands in front of the face and keeps light from it. */
  shades: boolean;
}

export interface Cell extends Rect {
  neighbours: Neighbour[];
}

export type Point = readonly [u: number, v: number];

/** Work that may still be spent on cutting faces up. It keeps the cost of any heap of blocks linear. */
export interface Budget {
  left: number;
}

/** Edges closer than this are the same edge, in metres. */
export const TOUCH = 1e-4;
/** Shading alone makes no cell narrower than this, in metres. */
const NARROWEST = 0.16;
/** Shade gets vertices on an outline, this many metres from it, and where it ends. */
const INNER_RING = 0.35;
/** How far along an outline's side from its corner the shade comes to full strength, in metres. */
const END_ZONE = 0.8;
/** What shading a finished cell by one neighbour takes from the budget. */
const SHADING_COST = 4;

function overlaps(a: Rect, b: Rect, reach: number): boolean {
  return a.u0 < b.u1 + reach && a.u1 > b.u0 - reach && a.v0 < b.v1 + reach && a.v1 > b.v0 - reach;
}

function encloses(outer: Rect, inner: Rect): boolean {
  return (
    outer.u0 <= inner.u0 + TOUCH &&
    outer.u1 >= inner.u1 - TOUCH &&
    outer.v0 <= inner.v0 + TOUCH &&
    outer.v1 >= inner.v1 - TOUCH
  );
}

/** The line that splits the cell most evenly, of those where something changes. */
function chooseCut(cell: Cell): { across: boolean; at: number } | undefined {
  let best: { across: boolean; at: number } | undefined;
  let bestScore = 0;
  const offer = (across: boolean, at: number, narrowest: number, weight: number) => {
    const smaller = across ? Math.min(at - cell.u0, cell.u1 - at) : Math.min(at - cell.v0, cell.v1 - at);
    if (smaller < narrowest || smaller * weight <= bestScore) return;
    bestScore = smaller * weight;
    best = { across, at };
  };
  const offerOutline = ({ u0, u1, v0, v1 }: Rect, margin: number, narrowest: number, weight: number) => {
    offer(true, u0 - margin, narrowest, weight);
    offer(true, u1 + margin, narrowest, weight);
    offer(false, v0 - margin, narrowest, weight);
    offer(false, v1 + margin, narrowest, weight);
  };
  for (const neighbour of cell.neighbours) {
    if (neighbour.hides && overlaps(neighbour, cell, -TOUCH)) offerOutline(neighbour, 0, TOUCH, 4);
    if (!neighbour.shades) continue;
    if (overlaps(neighbour, cell, TOUCH)) {
      offerOutline(neighbour, 0, NARROWEST, 2);
      // Shade is weaker at the ends of a long wall, and must not be stretched from there along all of it.
      const { u0, u1, v0, v1 } = neighbour;
      if (u1 - u0 > 3 * END_ZONE) for (const u of [u0 + END_ZONE, u1 - END_ZONE]) offer(true, u, END_ZONE / 2, 2);
      if (v1 - v0 > 3 * END_ZONE) for (const v of [v0 + END_ZONE, v1 - END_ZONE]) offer(false, v, END_ZONE / 2, 2);
    }
    if (overlaps(neighbour, cell, INNER_RING - TOUCH)) offerOutline(neighbour, INNER_RING, NARROWEST, 1);
    // The outer ring goes first, so that the finer cuts stay inside it.
    offerOutline(neighbour, OCCLUSION_REACH, NARROWEST, 100);
  }
  return best;
}

/** Cuts a face into rectangles, small only near its neighbours, and leaves out those that cannot be seen. */
export function splitFace({ u0, u1, v0, v1 }: Rect, neighbours: Neighbour[], budget: Budget): Cell[] {
  const cells: Cell[] = [];
  const pending: Cell[] = [{ u0, u1, v0, v1, neighbours }];
  for (let cell = pending.pop(); cell; cell = pending.pop()) {
    const here = cell;
    budget.left -= cell.neighbours.length;
    cell.neighbours = cell.neighbours.filter((near) =>
      overlaps(near, here, (near.shades ? OCCLUSION_REACH : 0) - TOUCH),
    );
    if (cell.neighbours.some((near) => near.hides && encloses(near, here))) continue;
    if (budget.left < 0) cell.neighbours = [];
    const cut = chooseCut(cell);
    if (!cut) {
      budget.left -= SHADING_COST * cell.neighbours.length;
      cells.push(cell);
      continue;
    }
    const rest = { u0: cell.u0, u1: cell.u1, v0: cell.v0, v1: cell.v1, neighbours: cell.neighbours };
    if (cut.across) cell.u1 = rest.u0 = cut.at;
    else cell.v1 = rest.v0 = cut.at;
    pending.push(cell, rest);
  }
  return cells;
}

function firstAbove(sorted: readonly number[], value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] > value) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Each cell's outline, counter-clockwise, through the corners of adjoining cells too, so that no crack opens. */
export function outlinesOf(cells: readonly Rect[]): Point[][] {
  const [rows, columns] = [new Map<number, number[]>(), new Map<number, number[]>()];
  const note = (lines: Map<number, number[]>, line: number, from: number, to: number) => {
    if (!lines.get(line)?.push(from, to)) lines.set(line, [from, to]);
  };
  for (const { u0, u1, v0, v1 } of cells) {
    for (const v of [v0, v1]) note(rows, v, u0, u1);
    for (const u of [u0, u1]) note(columns, u, v0, v1);
  }
  for (const lines of [rows, columns]) {
    for (const [line, stops] of lines)
      lines.set(
        line,
        [...new Set(stops)].sort((a, b) => a - b),
      );
  }
  const along = (stops: number[], from: number, to: number) =>
    stops.slice(firstAbove(stops, from) - 1, firstAbove(stops, to));
  return cells.map(({ u0, u1, v0, v1 }) => [
    ...along(rows.get(v0)!, u0, u1)
      .slice(0, -1)
      .map((u): Point => [u, v0]),
    ...along(columns.get(u1)!, v0, v1)
      .slice(0, -1)
      .map((v): Point => [u1, v]),
    ...along(rows.get(v1)!, u0, u1)
      .slice(1)
      .reverse()
      .map((u): Point => [u, v1]),
    ...along(columns.get(u0)!, v0, v1)
      .slice(1)
      .reverse()
      .map((v): Point => [u0, v]),
  ]);
}

/** The part of a convex outline where `height` is not positive. */
export function clipOutline(outline: readonly Point[], height: (point: Point) => number): Point[] {
  return outline.flatMap((point, n): Point[] => {
    const next = outline[(n + 1) % outline.length];
    const [a, b] = [height(point), height(next)];
    const kept = a <= TOUCH ? [point] : [];
    if (Math.min(a, b) >= -TOUCH || Math.max(a, b) <= TOUCH) return kept;
    const share = a / (a - b);
    return [...kept, [point[0] + (next[0] - point[0]) * share, point[1] + (next[1] - point[1]) * share]];
  });
}
