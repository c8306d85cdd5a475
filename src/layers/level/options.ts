import * as z from 'zod';
import type { Level } from '../../generate/level.ts';
import { LONGEST_SIDE, type RulesFile } from '../../generate/rules/rules-schema.ts';

const path = z.string().min(1).max(1000);
const isData = (value: unknown) => typeof value === 'object' && value !== null;

export const levelLayerSchema = z
  .strictObject({
    rules: z
      .custom<string | RulesFile>(
        (value) => isData(value) || typeof value === 'string',
        'Expected the name of built-in rules, a file, or the rules themselves.',
      )
      .optional(),
    seed: z.union([z.number(), z.string()]).optional(),
    size: z.array(z.int().min(1).max(LONGEST_SIDE)).min(2).max(3).optional(),
    /** By layer, a greyscale PNG. */
    paint: z.record(z.string(), path).optional(),
    /** A Tiled map or an LDtk project, and which of the project's levels. */
    map: path.optional(),
    subset: z.string().optional(),
    /** A finished level. */
    level: z.custom<Level>(isData, 'Expected a level, as generateLevel gives it.').optional(),
    roof: z.boolean().optional(),
    /** False for a level that is one part of a larger world: it asks for no sky, movement or game. */
    wishes: z.boolean().optional(),
  })
  .refine(
    ({ rules, map, level }) => [rules, map, level].filter((given) => given !== undefined).length === 1,
    'Give one of "rules", "map" and "level", such as "rules: crypt".',
  );

export type LevelOptions = z.output<typeof levelLayerSchema>;
