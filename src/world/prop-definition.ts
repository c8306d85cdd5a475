import * as z from 'zod';
import { colorSchema, sizeSchema, vectorSchema } from '../core/schema.ts';

/** How a body behaves, unless its prop says otherwise. */
export const BODY_PRESETS = {
  crate: { mass: 10, linearDrag: 0.1, angularDrag: 0.1, friction: 0.6, bounce: 0.1 },
};

export const propSchema = z.strictObject({
  id: z.string().min(1).max(100).optional(),
  model: z.string().default('cube'),
  size: sizeSchema.optional(),
  radius: z.number().min(0.001).max(5000).optional(),
  preset: z.enum(Object.keys(BODY_PRESETS) as (keyof typeof BODY_PRESETS)[]).default('crate'),
  at: vectorSchema,
  /** Degrees about X, Y and Z. */
  rotate: vectorSchema.optional(),
  velocity: vectorSchema.optional(),
  color: colorSchema.optional(),
  mass: z.number().min(1e-6).max(1e9).optional(),
  frozen: z.boolean().default(false),
});

/** A prop as a world file describes it, once checked. */
export type PropDefinition = z.output<typeof propSchema>;
