import * as z from 'zod';
import { MATERIAL_NAMES } from '../../assets/built-in-materials.ts';
import { colorSchema, vectorSchema } from '../../core/schema.ts';
import type { Triple } from '../../core/vec3.ts';

export const BLOCK_LIMITS = {
  /** In one layer. Each step of a staircase counts as one. */
  blocks: 20_000,
  steps: 1000,
  /** Metres, on every axis. */
  thickness: 0.001,
  /** Metres; a ladder is drawn rung by rung. */
  ladderHeight: 500,
  ladders: 200,
} as const;

/** The tallest riser of a staircase that does not give `steps`, in metres. */
const RISER = 0.2;

export interface Corners {
  min: Triple;
  max: Triple;
}

export function stepCount({ min, max, steps }: Corners & { steps?: number }): number {
  // The margin keeps 0.6 / 0.2 from rounding up to four steps.
  return steps ?? Math.max(1, Math.ceil(Math.abs(max[1] - min[1]) / RISER - 1e-6));
}

function checkThickness({ min, max }: Corners, context: z.RefinementCtx): void {
  const axis = min.findIndex((low, n) => Math.abs(max[n] - low) < BLOCK_LIMITS.thickness * 0.999);
  if (axis < 0) return;
  const message = `This block has no thickness along ${'xyz'[axis]}. Put "min" and "max" at least ${BLOCK_LIMITS.thickness} m apart on every axis.`;
  context.addIssue({ code: 'custom', path: ['max'], message });
}

const corners = { min: vectorSchema, max: vectorSchema, color: colorSchema.optional() };
const solid = { ...corners, material: z.enum([...MATERIAL_NAMES, 'clip']).default('grid') };
const rises = z.enum(['+x', '-x', '+z', '-z']);

export type Rise = z.output<typeof rises>;

function listOf<Item extends z.ZodType<Corners>>(item: Item, limit: number = BLOCK_LIMITS.blocks) {
  return z.array(item.superRefine(checkThickness)).max(limit).default([]);
}

const stairsSchema = z
  .strictObject({ ...solid, rises, steps: z.int().min(1).max(BLOCK_LIMITS.steps).optional() })
  .refine((stairs) => stepCount(stairs) <= BLOCK_LIMITS.steps, {
    path: ['max'],
    error: `A staircase has at most ${BLOCK_LIMITS.steps} steps. Make it lower, or give "steps".`,
  });

const ladderSchema = z
  .strictObject(corners)
  .refine(({ min, max }) => Math.abs(max[1] - min[1]) <= BLOCK_LIMITS.ladderHeight, {
    path: ['max'],
    error: `A ladder is at most ${BLOCK_LIMITS.ladderHeight} m tall.`,
  });

export const blocksSchema = z
  .strictObject({
    boxes: listOf(z.strictObject(solid)),
    ramps: listOf(z.strictObject({ ...solid, rises })),
    stairs: listOf(stairsSchema),
    water: listOf(z.strictObject(corners)),
    ladders: listOf(ladderSchema, BLOCK_LIMITS.ladders),
  })
  .superRefine(({ boxes, ramps, stairs, water, ladders }, context) => {
    const steps = stairs.reduce((sum, flight) => sum + stepCount(flight), 0);
    const count = boxes.length + ramps.length + steps + water.length + ladders.length;
    if (count <= BLOCK_LIMITS.blocks) return;
    const message = `This layer has ${count} blocks, counting each step of its stairs. The most is ${BLOCK_LIMITS.blocks}: split it into several layers.`;
    context.addIssue({ code: 'custom', message });
  });

export type BlocksOptions = z.output<typeof blocksSchema>;

/** The keys of a `blocks` layer, as a world file writes them. */
export type BlocksInput = z.input<typeof blocksSchema>;
