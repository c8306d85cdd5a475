import * as z from 'zod';
import { vectorSchema } from '../../../core/schema.ts';

/** Terrain lies between 0 and this height. */
export const TERRAIN_HEIGHT = 256;
/** The generator. A change to what any settings give needs a new number, and the old code stays. */
export const GENERATOR = 1;

const height = z.number().min(0).max(TERRAIN_HEIGHT);
const share = z.number().min(0).max(1);
const block = z.string().min(1).max(100);
const metres = z.number().min(4).max(100_000);

function relief(size: number, tall: number, octaves: number) {
  return z
    .strictObject({
      size: metres.default(size),
      height: height.default(tall),
      octaves: z.int().min(1).max(8).default(octaves),
    })
    .prefault({});
}

const boxSchema = z
  .strictObject({ min: vectorSchema, max: vectorSchema })
  .refine(
    ({ min, max }) => min.every((least, axis) => least < max[axis]),
    '"min" must be less than "max" on each axis.',
  );

/** From its root. */
const across = z.int().min(-8).max(8);
const treeCells = z
  .array(z.tuple([across, z.int().min(0).max(24), across]))
  .max(8000)
  .default([]);

const treeSchema = z.strictObject({
  shape: z.enum(['round', 'cone', 'column']).default('round'),
  /** In place of a shape: just these cells, turned one of four ways. */
  cells: z.strictObject({ wood: treeCells, foliage: treeCells }).optional(),
  trunk: block.default('log'),
  leaves: block.default('leaves'),
  /** The share of plots, 5 m square, that have one. */
  chance: share,
});

const biomeSchema = z.strictObject({
  /** A place belongs to the biome whose climate is nearest to its own. */
  warmth: share,
  wetness: share,
  surface: block.default('grass'),
  soil: block.default('dirt'),
  trees: z.array(treeSchema).max(8).default([]),
  /** By block, the share of cells that have one. */
  plants: z.record(block, share).default({}),
});

const oreSchema = z.strictObject({
  block,
  /** The height that it stays below. */
  below: height.default(TERRAIN_HEIGHT),
  /** Veins in a cube of 32 m, and cells in a vein. */
  veins: z.number().min(0).max(200),
  size: z.int().min(1).max(64).default(8),
});

const BIOMES: Record<string, z.input<typeof biomeSchema>> = {
  meadow: {
    warmth: 0.55,
    wetness: 0.42,
    trees: [{ chance: 0.025 }],
    plants: { tall_grass: 0.16, red_flower: 0.012, yellow_flower: 0.018 },
  },
  forest: {
    warmth: 0.58,
    wetness: 0.66,
    trees: [{ chance: 0.36 }, { chance: 0.14, trunk: 'birch_log', leaves: 'birch_leaves' }],
    plants: { tall_grass: 0.08, red_flower: 0.005 },
  },
  pines: {
    warmth: 0.32,
    wetness: 0.58,
    trees: [{ chance: 0.36, shape: 'cone', trunk: 'pine_log', leaves: 'pine_leaves' }],
    plants: { tall_grass: 0.04 },
  },
  tundra: {
    warmth: 0.12,
    wetness: 0.4,
    surface: 'snowy_grass',
    trees: [{ chance: 0.06, shape: 'cone', trunk: 'pine_log', leaves: 'pine_leaves' }],
  },
  desert: {
    warmth: 0.84,
    wetness: 0.24,
    surface: 'sand',
    soil: 'sandstone',
    trees: [{ chance: 0.06, shape: 'column', trunk: 'cactus' }],
    plants: { dry_bush: 0.01 },
  },
};

const ORES: z.input<typeof oreSchema>[] = [
  { block: 'coal_ore', veins: 14, size: 12 },
  { block: 'iron_ore', veins: 9, below: 80 },
  { block: 'gold_ore', veins: 4, below: 40, size: 6 },
  { block: 'gem_ore', veins: 2, below: 24, size: 5 },
  { block: 'magma', veins: 4, below: 20, size: 20 },
];

const MOST_BIOMES = 32;

export const terrainSchema = z.strictObject({
  version: z
    .literal(GENERATOR, { error: `This Propyard has terrain of version ${GENERATOR} only.` })
    .default(GENERATOR),
  seed: z.int().default(0),
  /** The height about which the land rises and falls, and the one below which it is under water. */
  ground: height.default(70),
  sea: z
    .int()
    .min(0)
    .max(TERRAIN_HEIGHT - 1)
    .default(62),
  /** Each has features about `size` metres apart and up to `height` tall. */
  continents: relief(700, 38, 3),
  detail: relief(90, 11, 4),
  mountains: relief(330, 95, 4),
  /** Metres that beaches reach above the sea, and the height from which the land is snow. */
  beach: height.default(2),
  snowLine: height.default(135),
  /** `amount` is from 0, for none, to 1. */
  caves: z.strictObject({ amount: share.default(0.5), size: metres.default(56) }).prefault({}),
  ores: z.array(oreSchema).max(32).prefault(ORES),
  /** Terrain is made only inside `bounds`, and not in any of `clear`: to keep it out of other layers. */
  bounds: boxSchema.optional(),
  clear: z.array(boxSchema).max(1000).default([]),
  biomeSize: metres.default(520),
  biomes: z
    .record(z.string(), biomeSchema)
    .refine(
      (biomes) => Object.keys(biomes).length > 0 && Object.keys(biomes).length <= MOST_BIOMES,
      `Give from 1 to ${MOST_BIOMES} biomes.`,
    )
    .prefault(BIOMES),
});

export type TerrainFile = z.input<typeof terrainSchema>;
export type TerrainSettings = z.output<typeof terrainSchema>;
export type Biome = z.output<typeof biomeSchema>;
export type TreeSettings = z.output<typeof treeSchema>;
