import * as z from 'zod';
import { colorSchema } from '../../../core/schema.ts';
import { describeUnknown } from '../../../core/suggest.ts';
import { BUILT_IN_PICTURES, isPictureFile, PALE } from '../pictures/built-in-pictures.ts';

/** The name of a built-in picture, or the path of a PNG. */
const picture = z
  .string()
  .min(1)
  .max(500)
  .refine((name) => BUILT_IN_PICTURES.has(name.replace(PALE, '')) || isPictureFile(name), {
    error: ({ input }) =>
      `${describeUnknown('picture', String(input), [...BUILT_IN_PICTURES.keys()])} A file's name ends in .png or .jpg.`,
  });

export const blockSchema = z.strictObject({
  /** A `plant` is two crossed pictures that nothing collides with. */
  shape: z.enum(['cube', 'slab', 'stairs', 'plant']).default('cube'),
  /** `cutout` has holes where its picture is clear; `translucent` is seen through. */
  look: z.enum(['opaque', 'cutout', 'translucent']).default('opaque'),
  texture: z
    .union([picture, z.strictObject({ top: picture, side: picture, bottom: picture.optional() })], {
      error: 'Expected the name of a picture, or { top, side, bottom }.',
    })
    .default('plain'),
  /** Multiplies the pictures. */
  color: colorSchema.optional(),
  /** Whether its pictures may be turned, mirrored and shaded by place, to hide their repeats. */
  varies: z.boolean().default(false),
  /** The light that it gives, in metres of reach. */
  light: z.int().min(0).max(15).default(0),
  falls: z.boolean().default(false),
  breakable: z.boolean().default(true),
  /** What casts report, and what it sounds like. */
  material: z.string().max(100).default('stone'),
});

/** A block as a world file writes it. */
export type BlockFile = z.input<typeof blockSchema>;

export type BlockDefinition = z.output<typeof blockSchema>;

export const blockNameSchema = z
  .string()
  .regex(/^[a-z][a-z0-9_]{0,59}$/, "A block's name is lower-case letters, digits and _, such as red_brick.");
