import * as z from 'zod';
import { colorSchema } from '../../core/schema.ts';

/** The colour of clay that players add. */
export const CLAY_COLOR = '#c2693f';

const animationSchema = z.strictObject({
  /** For one round. */
  seconds: z.number().min(0.05).max(1e6).default(4),
  /** `swing` eases from the parameter's least to its most and back. `loop` runs up and starts again. */
  mode: z.enum(['swing', 'loop']).default('swing'),
  /** The share of a round that it starts at. */
  phase: z.number().min(0).max(1).default(0),
});

export const sdfLayerSchema = z.strictObject({
  /** A shape, or the name of its file. Without one the layer is empty, for clay to be added to. */
  shape: z
    .union([z.string().min(1), z.record(z.string(), z.unknown())], {
      error: 'Expected a shape, such as { sphere: { radius: 1 } }, or the name of its file.',
    })
    .optional(),
  parameters: z.record(z.string(), z.number()).default({}),
  /** By parameter. It changes the picture alone. */
  animate: z.record(z.string(), animationSchema).default({}),
  solid: z.boolean().default(true),
  /** By default, whatever is solid and still. */
  carvable: z.boolean().optional(),
  /** Metres between the points at which it is meshed. */
  cell: z.number().min(0.01).max(100).optional(),
  /** Metres from the origin at which a shape that has no end is cut off. */
  extent: z.number().min(0.1).max(10_000).default(32),
  draw: z.enum(['trace', 'mesh']).default('trace'),
  gloss: z.number().min(0).max(1).default(0.3),
  /** What carving lays bare. */
  inside: colorSchema.prefault(CLAY_COLOR),
  /** What casts report, and what it sounds like. */
  material: z.string().min(1).max(100).default('clay'),
  /** A slab to stand on, under the shape. */
  floor: z.boolean().default(false),
});

export type SdfOptions = z.output<typeof sdfLayerSchema>;

export type SdfInput = z.input<typeof sdfLayerSchema>;

export type Animation = z.output<typeof animationSchema>;
