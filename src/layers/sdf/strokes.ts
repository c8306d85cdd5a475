import * as z from 'zod';
import { InputError } from '../../core/errors.ts';
import { checkValue } from '../../core/schema.ts';
import { LARGEST_STROKE } from '../../world/clay.ts';

export const MOST_STROKES = 100_000;
/** Metres from a layer's origin. Meshes are 32-bit, and hold a millimetre no further. */
export const FURTHEST_STROKE = 16_000;

/** A ball that is added or, with a negative radius, carved. Strokes act in order of id. */
export type Stroke = readonly [id: number, x: number, y: number, z: number, radius: number, tick: number];

const coordinate = z.number().min(-FURTHEST_STROKE).max(FURTHEST_STROKE);
const id = z.int().min(0);
const radius = z.number().min(-LARGEST_STROKE).max(LARGEST_STROKE).refine(Boolean, 'A stroke needs a radius.');
const strokes = z.array(z.tuple([id, coordinate, coordinate, coordinate, radius, id])).max(MOST_STROKES);

export const editSchema = z.strictObject({ put: strokes.optional(), take: z.array(id).max(MOST_STROKES).optional() });

export const savedSchema = z.strictObject({
  version: z.literal(1, { error: 'This clay was saved by a newer Propyard.' }),
  nextId: id,
  strokes,
});

export function checked<Output>(schema: z.ZodType<Output>, value: unknown): Output {
  const result = checkValue(schema, value);
  if (!result.ok) throw new InputError(`${result.path.join('.')}: ${result.problem}`);
  return result.value;
}

/** The width of a stroke's seam: added clay is smoothed on, and a cut has a soft lip. */
function seamOf(radius: number): number {
  return Math.min(radius > 0 ? 0.45 * radius : -0.25 * radius, 0.6);
}

/** How far from its middle a stroke changes the field. Beyond, it would change only values that no mesh reads. */
export function reachOf(stroke: Stroke, cell: number): number {
  return Math.abs(stroke[4]) + seamOf(stroke[4]) + 3 * cell;
}

/** The field after a stroke, at a point `apart` metres from its middle. */
export function blendStroke(value: number, radius: number, apart: number): number {
  const seam = seamOf(radius);
  const ball = radius > 0 ? apart - radius : -radius - apart;
  const overlap = Math.max(seam - Math.abs(value - ball), 0);
  const easing = (overlap * overlap) / (4 * seam);
  return radius > 0 ? Math.min(value, ball) - easing : Math.max(value, ball) + easing;
}
