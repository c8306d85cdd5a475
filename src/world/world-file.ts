import * as z from 'zod';
import { LIMITS } from '../core/limits.ts';
import { vectorSchema, versionSchema } from '../core/schema.ts';
import { entitySchema } from './entity-definition.ts';
import { environmentSchema } from './environment-definition.ts';
import { movementSchema } from './movement-profiles.ts';
import { propSchema } from './prop-definition.ts';

/** The keys that every layer has. The rest are checked by its kind, once that has loaded. */
const layerSchema = z.looseObject({
  kind: z.string(),
  id: z.string().min(1).max(100).optional(),
  at: vectorSchema.optional(),
});

export const worldFileSchema = z.strictObject({
  version: versionSchema,
  name: z.string().max(200).optional(),
  movement: movementSchema.optional(),
  /** What players start with in hand. */
  tool: z.enum(['physgun', 'toolgun', 'hands', 'blocks']).default('physgun'),
  /** Seconds. */
  tick: z.number().min(0.001).max(0.1).optional(),
  /** For props, in m/s². */
  gravity: z.number().min(-1000).max(1000).default(9.81),
  spawn: z.strictObject({ at: vectorSchema, yaw: z.number().min(-1e6).max(1e6).default(0) }).optional(),
  environment: environmentSchema.optional(),
  layers: z.array(layerSchema).max(LIMITS.layers).default([]),
  /** The name of a game, from `registerRules`. */
  rules: z.string().optional(),
  /** Model files to offer for spawning. Those that props name need not be listed. */
  models: z.array(z.string().min(1)).max(LIMITS.props).default([]),
  props: z.array(propSchema).max(LIMITS.props).default([]),
  entities: z.array(entitySchema).max(LIMITS.entities).default([]),
});

/** A world file as plain data: metres and degrees. */
export type WorldFile = z.input<typeof worldFileSchema>;

export type WorldDefinition = z.output<typeof worldFileSchema>;
