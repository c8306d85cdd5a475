import * as z from 'zod';
import { LIMITS } from '../../core/limits.ts';
import { MOST_PROP_BLOCKS } from '../../world/block-grid.ts';
import { BOTTOM, TOP } from './cells/column.ts';
import { type TerrainFile, terrainSchema } from './terrain/terrain-settings.ts';
import { blockNameSchema, blockSchema } from './types/block-definition.ts';

const MOST_BLOCKS = 256;
const cell = z.int().min(-LIMITS.coordinate).max(LIMITS.coordinate);

const placementSchema = z.strictObject({
  file: z.string().min(1),
  /** Its least corner. With only x and z, it stands on the terrain at its middle. */
  at: z.array(cell).min(2).max(3).default([0, 0]),
  /** Degrees to the left. */
  turn: z.int().multipleOf(90).default(0),
});

const corner = z.tuple([
  cell,
  z
    .int()
    .min(BOTTOM)
    .max(TOP - 1),
  cell,
]);

const boxSchema = z.strictObject({
  /** Opposite cells, both filled. */
  min: corner,
  max: corner,
  block: z.string().min(1).max(100),
  /** Other blocks for its top layers, from the top down. */
  cover: z.array(z.string().min(1).max(100)).max(16).default([]),
});

const nearby = z.number().min(-256).max(256);

const figureSchema = z.strictObject({
  /** Its model's name. */
  name: z.string().regex(/^[\w-]{1,80}$/, "A figure's name is letters, digits, _ and -."),
  /** By block, its cells. */
  blocks: z.record(z.string(), z.array(z.tuple([cell, cell, cell])).max(MOST_PROP_BLOCKS)),
  /** Metres from its front to its back. */
  length: z.number().min(0.1).max(32).default(1),
  /** Where each copy stands: x and z from the layer's spawn. */
  fromSpawn: z
    .array(z.tuple([nearby, nearby]))
    .max(32)
    .default([]),
});

export const voxelSchema = z.strictObject({
  /** Without it, the layer is empty space to build in. */
  terrain: terrainSchema.optional(),
  blocks: z
    .record(blockNameSchema, blockSchema)
    .refine((blocks) => Object.keys(blocks).length <= MOST_BLOCKS, `Give at most ${MOST_BLOCKS} blocks.`)
    .default({}),
  structures: z.array(placementSchema).max(1000).default([]),
  boxes: z.array(boxSchema).max(20_000).default([]),
  figures: z.array(figureSchema).max(32).default([]),
});

/** The keys of a `voxel` layer in a world file. */
export type VoxelInput = z.input<typeof voxelSchema>;
export type VoxelOptions = z.output<typeof voxelSchema>;
export type Placement = z.output<typeof placementSchema>;

/** An endless lawn, for a file that is opened as a world of its own. */
export const LAWN: TerrainFile = {
  ground: 8,
  sea: 0,
  beach: 0,
  continents: { height: 0 },
  detail: { height: 0 },
  mountains: { height: 0 },
  caves: { amount: 0 },
  ores: [],
  biomes: { lawn: { warmth: 0.5, wetness: 0.5 } },
};
