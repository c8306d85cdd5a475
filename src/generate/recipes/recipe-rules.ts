import * as z from 'zod';
import { blame, check, documentOf, parseYaml, readYaml } from '../../core/document.ts';
import type { ByteSource } from '../../core/files.ts';
import { versionSchema } from '../../core/schema.ts';
import { drawLSystem, expandLSystem } from './l-system.ts';

/** A number, or the least and the greatest that a seed may pick. */
function range(least: number, most: number, usual: [number, number]) {
  const value = z.number().min(least).max(most);
  return z
    .union([value, z.tuple([value, value])], {
      error: `Expected a number from ${least} to ${most}, or two in brackets.`,
    })
    .default(usual);
}

const plantSchema = z.strictObject({
  axiom: z.string().min(1).max(1000),
  rules: z.record(z.string().length(1), z.string().max(1000)).default({}),
  rounds: range(0, 20, [2, 3]),
  angle: range(0, 180, [22, 40]).describe('Degrees in each turn.'),
  shrink: range(0.1, 2, [0.7, 0.9]).describe("A branch's steps against its parent's."),
  height: range(2, 22, [8, 14]).describe('In metres.'),
  leaf: range(0, 4, [1.2, 2]).describe('The radius of a leaf, in metres.'),
});

const recipeSchema = z.strictObject({
  $schema: z.string().optional(),
  version: versionSchema,
  generator: z.enum(['recipe']),
  palette: z.strictObject({ hue: range(0, 360, [0, 360]), saturation: range(0, 1, [0.45, 0.7]) }).prefault({}),
  terrain: z
    .strictObject({
      sea: range(0, 120, [50, 68]),
      continents: range(0, 100, [20, 45]),
      hills: range(0, 60, [8, 22]),
      hillSize: range(8, 1000, [55, 130]),
      mountains: range(0, 200, [40, 140]),
      caves: range(0, 1, [0.2, 0.8]),
      growth: range(0, 1, [0.05, 0.12]).describe('The share of plots that have a plant.'),
    })
    .prefault({}),
  species: range(0, 8, [3, 4]).describe('Kinds of plant on one planet.'),
  plants: z
    .record(z.string(), plantSchema)
    .default({})
    .describe('L-systems to pick those from; by default, those of "planet".'),
  creatures: z
    .strictObject({ species: range(0, 8, [3, 4]), length: range(0.3, 10, [0.9, 2.4]), legPairs: range(1, 3, [1, 3]) })
    .prefault({}),
});

export type RecipeFile = z.input<typeof recipeSchema>;
export type RecipeRules = z.output<typeof recipeSchema>;
export type Range = RecipeRules['species'];

export const PLANET_RULES = `version: 1
generator: recipe
palette: { hue: [0, 360], saturation: [0.45, 0.7] }
terrain: { sea: [50, 68], hills: [8, 22], mountains: [40, 140], growth: [0.05, 0.12] }
species: [3, 4]
plants:
  fork: { axiom: FFA, rules: { A: 'F[&FAL]////[&FAL]////[&FAL]' }, rounds: 2, angle: [27, 36], height: [11, 17], leaf: [1.3, 1.9] }
  parasol: { axiom: FFFFFA, rules: { A: '[^FBL]/[^FBL]/[^FBL]/[^FBL]/[^FBL]/[^FL]', B: 'LF' }, rounds: 2, angle: [60, 72], height: [9, 14], leaf: [1.2, 1.8] }
  spire: { axiom: FFA, rules: { A: 'F[&FL]//[&FL]//FA' }, rounds: [4, 6], angle: [62, 80], shrink: [1, 1.4], height: [14, 21], leaf: [1, 1.5] }
  coral: { axiom: FA, rules: { A: '[+FAL]/[-FAL]' }, rounds: [2, 3], angle: [35, 50], height: [5, 9], leaf: [0.6, 0.9] }
  crook: { axiom: FFFA, rules: { A: 'F&F[^^^FL]A' }, rounds: [4, 5], angle: [18, 26], height: [9, 14], leaf: [1.2, 1.7] }
creatures: { species: [3, 4], length: [0.9, 2.4] }
`;

/** Reads a recipe's rules from a YAML file or from data; by default the built-in `planet`. */
export async function readRecipeRules(rules?: ByteSource | RecipeFile): Promise<RecipeRules> {
  const document = !rules
    ? parseYaml(PLANET_RULES, 'planet')
    : 'read' in rules
      ? await readYaml(rules)
      : documentOf(rules, 'rules');
  const checked = check(document, recipeSchema);
  for (const [name, plant] of Object.entries(checked.plants)) {
    blame(document, ['plants', name], () =>
      drawLSystem(expandLSystem({ ...plant, rounds: Math.round(Math.max(...[plant.rounds].flat())) }), 0),
    );
  }
  return Object.keys(checked.plants).length > 0 ? checked : { ...checked, plants: (await readRecipeRules()).plants };
}

export function recipeJsonSchema(): object {
  return { title: 'Propyard recipe rules', ...z.toJSONSchema(recipeSchema, { io: 'input' }) };
}
