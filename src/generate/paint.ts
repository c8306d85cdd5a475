import { InputError } from '../core/errors.ts';
import { clamp, pow } from '../core/math.ts';
import type { Picture } from '../core/png.ts';
import { rowsOf } from './rules/drawing.ts';
import type { Bias } from './wfc/problem.ts';

export const PAINT_LAYERS = ['danger', 'reward', 'entry', 'exit', 'story'] as const;
/** Never painted: it runs from 0 at the entry to 1 at the exit. */
export const PROGRESS_LAYER = 'progress';
const USUAL_GAIN = 81;
/** A cell in full paint is decided as if its entropy were this many times less, and one more. */
const ORDER_STRENGTH = 4;

/** One layer of a heat map, from 0 to 1. It is stretched over the level. */
export interface Paint {
  width: number;
  height: number;
  values: ArrayLike<number>;
}

/** Painted layers at the level's own size. Those with no paint are left out. */
export type Fields = Map<string, Float64Array>;

/** White is strongest, and clear counts as black. */
export function paintFromPicture({ width, height, data }: Picture): Paint {
  const valueAt = (at: number) => ((data[at] + data[at + 1] + data[at + 2]) * data[at + 3]) / (3 * 255 * 255);
  return { width, height, values: Float32Array.from({ length: width * height }, (_, pixel) => valueAt(pixel * 4)) };
}

export function paintFromRows(text: string): Paint {
  const rows = rowsOf(text);
  const bad = rows.findIndex((row) => !/^[0-9.]+$/.test(row) || row.length !== rows[0].length);
  if (bad >= 0) throw new InputError(`Row ${bad + 1} should be ${rows[0].length} digits or dots.`);
  return {
    width: rows[0].length,
    height: rows.length,
    values: Float64Array.from(rows.join(''), (char) => (char === '.' ? 0 : Number(char) / 9)),
  };
}

export function paintToRows({ width, height, values }: Paint): string {
  const digit = (value: number) => '.123456789'[Math.round(clamp(value, 0, 1) * 9)];
  return Array.from(
    { length: height },
    (_, y) => `${Array.from({ length: width }, (_cell, x) => digit(values[y * width + x])).join('')}\n`,
  ).join('');
}

/** A cell takes the paint at its middle. Paint so fine that it misses every middle goes to the cells that it lies in. */
export function stretchPaint(paint: Paint, width: number, height: number): Float64Array {
  const scale = (at: number, from: number, to: number) => Math.floor(((at + 0.5) * to) / from);
  const field = Float64Array.from({ length: width * height }, (_, cell) =>
    clamp(
      paint.values[
        scale(Math.floor(cell / width), height, paint.height) * paint.width + scale(cell % width, width, paint.width)
      ] || 0,
      0,
      1,
    ),
  );
  for (let at = 0, isBare = !field.some(Boolean); isBare && at < paint.values.length; at++) {
    const cell =
      scale(Math.floor(at / paint.width), paint.height, height) * width + scale(at % paint.width, paint.width, width);
    field[cell] = Math.max(field[cell], clamp(paint.values[at] || 0, 0, 1));
  }
  return field;
}

export function progressField(width: number, height: number, entry: number, exit: number): Float64Array {
  const distance = (a: number, b: number) => {
    const [dx, dy] = [(a % width) - (b % width), Math.floor(a / width) - Math.floor(b / width)];
    return Math.sqrt(dx * dx + dy * dy);
  };
  return Float64Array.from(
    { length: width * height },
    (_, cell) => distance(cell, entry) / (distance(cell, entry) + distance(cell, exit) || 1),
  );
}

export type Affinity = Readonly<Record<string, number>>;
export type PaintSettings = Readonly<Record<string, { gain: number; importance: number } | undefined>>;

/**
 * A tile's weight is multiplied by gain^(affinity × paint) for each layer, and divided by the mean of that over the
 * map, so that paint moves a tile rather than adding more of it. `floors` repeats the paint upwards.
 */
export function biasOf(affinities: readonly Affinity[], fields: Fields, settings: PaintSettings, floors = 1): Bias {
  const size = fields.values().next().value?.length ?? 0;
  const overCells = (valueAt: (cell: number) => number) =>
    Float64Array.from({ length: size * floors }, (_, cell) => valueAt(cell % size));
  const made = new Map<string, Float64Array>();
  const felt = new Set<string>();
  const factors = affinities.map((affinity) => {
    const pulls = Object.entries(affinity).filter(([layer, pull]) => pull !== 0 && fields.has(layer));
    if (pulls.length === 0) return undefined;
    const key = pulls.sort().join();
    if (!made.has(key)) {
      const raw = overCells((cell) =>
        pulls.reduce(
          (product, [layer, pull]) =>
            product * pow(settings[layer]?.gain ?? USUAL_GAIN, pull * fields.get(layer)![cell]),
          1,
        ),
      );
      const mean = raw.reduce((sum, factor) => sum + factor) / raw.length;
      made.set(
        key,
        raw.map((factor) => factor / mean),
      );
    }
    for (const [layer] of pulls) felt.add(layer);
    return made.get(key);
  });
  const ordering = [...felt]
    .map((layer) => ({
      field: fields.get(layer)!,
      share: settings[layer]?.importance ?? Number(layer !== PROGRESS_LAYER),
    }))
    .filter(({ share }) => share > 0);
  const importance = (cell: number) =>
    1 + ORDER_STRENGTH * Math.max(...ordering.map(({ field, share }) => field[cell] * share));
  return { factors, importance: ordering.length > 0 ? overCells(importance) : undefined };
}
