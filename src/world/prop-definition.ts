import * as z from 'zod';
import type { Model } from '../assets/model.ts';
import { InputError } from '../core/errors.ts';
import { colorSchema, sizeSchema, vectorSchema } from '../core/schema.ts';
import { cloneVec3, fromTriple, type Vec3, vec3 } from '../core/vec3.ts';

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

/** The prop's width, height and depth. Throws if its model cannot take that size. */
export function propSize(model: Model, { size, radius }: Pick<PropDefinition, 'size' | 'radius'>): Vec3 {
  if (size && radius) throw new InputError('Give either "size" or "radius", not both.');
  if (radius) return vec3(radius * 2, radius * 2, radius * 2);
  if (!size) return cloneVec3(model.size);
  const stretch = [size[0] / model.size.x, size[1] / model.size.y, size[2] / model.size.z];
  if (model.shapes.some(({ type }) => type === 'sphere') && Math.max(...stretch) > Math.min(...stretch) * 1.001) {
    throw new InputError('A round model cannot be stretched. Give it a "radius".');
  }
  return fromTriple(size);
}
