import * as z from 'zod';
import { LIMITS } from '../core/limits.ts';
import { vectorSchema, versionSchema } from '../core/schema.ts';
import { entitySchema } from './entity-definition.ts';
import { environmentSchema } from './environment-definition.ts';
import { movementSchema } from './movement-profiles.ts';
import { propSchema } from './prop-definition.ts';
import { inlineWeaponSchema, MOST_WEAPONS } from './weapon-definition.ts';

/** The keys that every layer has. The rest are checked by its kind, once that has loaded. */
const layerSchema = z.looseObject({
  kind: z.string(),
  id: z.string().min(1).max(100).optional(),
  at: vectorSchema.optional(),
});

export const combatSchema = z.strictObject({
  friendlyFire: z.boolean().default(false),
  solidPlayers: z.boolean().default(true),
  /** Whether explosions dig voxels and clay. */
  craters: z.boolean().default(true),
  /** Picks every shot's spread. */
  seed: z.int().min(0).max(0xffffffff).default(1),
});

export type CombatSettings = z.output<typeof combatSchema>;

export const TOOLS = ['physgun', 'toolgun', 'hands', 'blocks', 'clay', 'beam'];

export const worldFileSchema = z.strictObject({
  version: versionSchema,
  name: z.string().max(200).optional(),
  movement: movementSchema.optional(),
  /** What players start with in hand: one of `TOOLS`, or a weapon. */
  tool: z.string().toLowerCase().default('physgun'),
  /** Each a weapon, or the path of a `.weapon.yaml` file. */
  weapons: z
    .array(z.union([z.string().min(1), inlineWeaponSchema], { error: 'Expected a weapon, or the path of its file.' }))
    .max(MOST_WEAPONS)
    .default([]),
  /** The weapons that players start with. */
  loadout: z.array(z.string().toLowerCase()).max(MOST_WEAPONS).default([]),
  combat: combatSchema.prefault({}),
  /** Seconds. */
  tick: z.number().min(0.001).max(0.1).optional(),
  /** For props, in m/s². */
  gravity: z.number().min(-1000).max(1000).default(9.81),
  spawn: z.strictObject({ at: vectorSchema, yaw: z.number().min(-1e6).max(1e6).default(0) }).optional(),
  environment: environmentSchema.optional(),
  layers: z.array(layerSchema).max(LIMITS.layers).default([]),
  /** The name of a game, from `registerRules`, or that as `name` beside its settings. */
  rules: z
    .union([z.string(), z.looseObject({ name: z.string() })], {
      error: 'Expected the name of a game, or such as { name: deathmatch, bots: 3 }.',
    })
    .optional(),
  /** Model files to offer for spawning. Those that props name need not be listed. */
  models: z.array(z.string().min(1)).max(LIMITS.props).default([]),
  props: z.array(propSchema).max(LIMITS.props).default([]),
  entities: z.array(entitySchema).max(LIMITS.entities).default([]),
});

/** A world file as plain data: metres and degrees. */
export type WorldFile = z.input<typeof worldFileSchema>;

export type WorldDefinition = z.output<typeof worldFileSchema>;
