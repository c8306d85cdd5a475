import * as z from 'zod';
import { paletteColor } from '../assets/palette.ts';
import { colorSchema, vectorSchema } from '../core/schema.ts';
import { LARGEST_STROKE } from './clay.ts';

// Slimes and effects as they are written: the keys of their entities, and of the rules' calls.

export const LIQUIDS = ['water', 'slime', 'lava'] as const;

export type Liquid = (typeof LIQUIDS)[number];

const damage = z.number().min(0).max(1e6);

export const slimeKeys = {
  /** The centre. */
  at: vectorSchema,
  radius: z.number().min(0.1).max(8).default(0.5),
  color: colorSchema.prefault('#62c94e'),
  /** It hops after the nearest player. */
  chases: z.boolean().default(false),
  /** To a player whom it touches, twice a second. Pieces do less, by their radius. */
  damage: damage.default(0),
  /** The damage that splits it, for each metre of its radius. */
  toughness: damage.min(0.001).default(30),
  /** How often it can be halved before its pieces burst. */
  splits: z.int().min(0).max(5).default(2),
};

export const dripKeys = {
  at: vectorSchema,
  liquid: z.enum(LIQUIDS).default('water'),
  radius: z.number().min(0.02).max(1).default(0.09),
  color: colorSchema.optional(),
  velocity: vectorSchema.default([0, 0, 0]),
};

export const lavaKeys = {
  /** The middle of its surface. */
  at: vectorSchema,
  radius: z.number().min(0.2).max(50).default(1.5),
};

export const smokeKeys = {
  at: vectorSchema,
  radius: z.number().min(0.1).max(20).default(0.8),
  color: colorSchema.prefault(paletteColor('concrete')),
  /** Until a puff has thinned away. */
  seconds: z.number().min(0.2).max(600).default(7),
  /** In m/s. */
  rise: z.number().min(-20).max(20).default(0.9),
};

export const snowKeys = {
  at: vectorSchema,
  radius: z.number().min(1).max(10_000).default(12),
  /** It starts with the ground already white. */
  settled: z.boolean().default(false),
};

export const beamKeys = {
  at: vectorSchema,
  /** It stops short at whatever is in the way. */
  to: vectorSchema,
  color: colorSchema.prefault('#ff5ad2'),
  /** Each second, to what it meets. */
  damage: damage.default(0),
};

export const slimeSchema = z.strictObject({
  ...slimeKeys,
  /** Slimes merge only with those of their name, and the rules hear when the last of a name has died. */
  name: z.string().max(100).default(''),
});
export const dripSchema = z.strictObject(dripKeys);
export const lavaSchema = z.strictObject(lavaKeys);
export const smokeSchema = z.strictObject(smokeKeys);
export const snowSchema = z.strictObject(snowKeys);
export const beamSchema = z.strictObject({ ...beamKeys, seconds: z.number().min(0).max(3600).default(0.5) });
export const sculptSchema = z.strictObject({
  at: vectorSchema,
  radius: z.number().min(0.05).max(LARGEST_STROKE).default(1),
  adds: z.boolean().default(false),
});
