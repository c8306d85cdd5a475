import * as z from 'zod';
import type { Model } from '../assets/model.ts';
import { InputError } from '../core/errors.ts';
import { colorSchema, idSchema, sizeSchema, vectorSchema } from '../core/schema.ts';
import { cloneVec3, fromTriple, type Vec3, vec3 } from '../core/vec3.ts';
import { BODY_PRESETS, type BodyPreset, bodySchema } from './body-settings.ts';
import type { Catalog } from './catalog.ts';

export const propSchema = z.strictObject({
  id: idSchema.optional(),
  /** A model, an assembly, or a model's file. */
  model: z.string().default('cube'),
  size: sizeSchema.optional(),
  radius: z.number().min(0.001).max(5000).optional(),
  at: vectorSchema,
  /** Degrees about X, Y and Z, and degrees per second. */
  rotate: vectorSchema.optional(),
  spin: vectorSchema.optional(),
  velocity: vectorSchema.optional(),
  color: colorSchema.optional(),
  frozen: z.boolean().default(false),
  health: z.number().positive().max(1e9).optional(),
  preset: z.enum(Object.keys(BODY_PRESETS) as BodyPreset[]).optional(),
  ...bodySchema.partial().shape,
});

/** A prop as a world file writes it. */
export type PropFile = z.input<typeof propSchema>;

/** The same, once checked. */
export type PropDefinition = z.output<typeof propSchema>;

function isUneven(...stretches: number[]): boolean {
  return Math.max(...stretches) > Math.min(...stretches) * 1.001;
}

/** The prop's width, height and depth. Throws if its model cannot take that size. */
export function propSize(model: Model, { size, radius }: Pick<PropDefinition, 'size' | 'radius'>): Vec3 {
  if (size && radius) throw new InputError('Give either "size" or "radius", not both.');
  const natural = model.size;
  if (radius) {
    const scale = (radius * 2) / natural.x;
    return vec3(radius * 2, natural.y * scale, natural.z * scale);
  }
  if (!size) return cloneVec3(natural);
  const [x, y, z] = [size[0] / natural.x, size[1] / natural.y, size[2] / natural.z];
  const fault = model.shapes.find(({ type }) =>
    type === 'sphere' ? isUneven(x, y, z) : type === 'cylinder' && isUneven(x, z),
  );
  if (fault) throw new InputError('A round model cannot be stretched. Give it a "radius".');
  return fromTriple(size);
}

/** Throws if the catalog cannot make the prop. */
export function checkProp(catalog: Catalog, prop: PropDefinition): void {
  if (!catalog.assembly(prop.model)) propSize(catalog.model(prop.model), prop);
  else if (prop.size || prop.radius) throw new InputError(`A ${prop.model} is several props, and cannot be resized.`);
}
