import { clamp } from '../../core/math.ts';
import { type Paint, stretchPaint } from '../../generate/paint.ts';
import type { TilePin } from './design.ts';

/** A rules file holds paint as digits, so the brush has no finer steps than these. */
export const PAINT_STEPS = 9;
/** The share of a brush's radius that has its full strength. */
const CORE = 0.65;

export interface Brush {
  /** Cells across. */
  size: number;
  /** From 1 to `PAINT_STEPS`. */
  strength: number;
  erases: boolean;
}

export interface Cell {
  x: number;
  y: number;
}

/** Paint at a level's own size, in whole steps. */
export function fitPaint(paint: Paint | undefined, width: number, height: number): Paint {
  const values = paint ? stretchPaint(paint, width, height) : new Float64Array(width * height);
  return { width, height, values: values.map((value) => Math.round(value * PAINT_STEPS) / PAINT_STEPS) };
}

function distanceToLine(x: number, y: number, from: Cell, to: Cell): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = clamp(((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return Math.hypot(x - from.x - along * dx, y - from.y - along * dy);
}

/**
 * `paint` after the brush has gone from one cell to another, or the same object if that changed nothing. The middle of
 * the brush sets its strength outright, so it can weaken paint too, and its soft rim only adds.
 */
export function paintLine(paint: Paint, from: Cell, to: Cell, { size, strength, erases }: Brush): Paint {
  const { width, height } = paint;
  const radius = size / 2;
  const span = (a: number, b: number, end: number) => [
    Math.max(Math.floor(Math.min(a, b) - radius), 0),
    Math.min(Math.ceil(Math.max(a, b) + radius), end - 1),
  ];
  const [[left, right], [top, bottom]] = [span(from.x, to.x, width), span(from.y, to.y, height)];
  let values: Float64Array | undefined;
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      const distance = distanceToLine(x, y, from, to);
      if (distance > radius) continue;
      const was = paint.values[y * width + x];
      const inCore = distance <= Math.max(radius * CORE, 0.5);
      const share = inCore ? 1 : 1 - (0.75 * (distance / radius - CORE)) / (1 - CORE);
      const laid = Math.ceil(strength * share) / PAINT_STEPS;
      const value = erases ? 0 : inCore ? laid : Math.max(was, laid);
      if (value === was) continue;
      values ??= Float64Array.from(paint.values);
      values[y * width + x] = value;
    }
  }
  return values ? { width, height, values } : paint;
}

/** `pins` with each cell of the line pinned to `tile`, or freed without one. The same array if that changed nothing. */
export function pinLine(
  pins: readonly TilePin[],
  from: Cell,
  to: Cell,
  { width, height }: { width: number; height: number },
  tile?: string,
): readonly TilePin[] {
  const byPlace = new Map(pins.map((pin) => [String(pin.at), pin]));
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  let changed = false;
  for (let step = 0; step <= steps; step++) {
    const between = (a: number, b: number) => Math.round(a + ((b - a) * step) / (steps || 1));
    const at = [between(from.x, to.x), between(from.y, to.y)] as const;
    const isInside = at[0] >= 0 && at[1] >= 0 && at[0] < width && at[1] < height;
    if (!isInside || byPlace.get(String(at))?.tile === tile) continue;
    changed = true;
    if (tile === undefined) byPlace.delete(String(at));
    else byPlace.set(String(at), { at, tile });
  }
  return changed ? [...byPlace.values()] : pins;
}
