import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import { readYaml } from '../core/document.ts';
import { InputError } from '../core/errors.ts';
import { memberOf, sameWord } from '../core/schema.ts';
import type { Recipe } from '../generate/recipes/index.ts';
import { fileSource } from '../server/disk.ts';
import { print, printJson } from './output.ts';
import { checkWritable, writeOutput } from './write-output.ts';

interface RecipeFlags {
  seed: bigint;
  count: number;
  json?: boolean;
  out?: string;
  printRules?: boolean;
}

async function isRecipeFile(path: string): Promise<boolean> {
  if (!/\.(ya?ml|json)$/i.test(path) || !existsSync(path)) return false;
  const { data } = await readYaml(await fileSource(path));
  return sameWord(String(memberOf(data, 'generator')), 'recipe');
}

function describeRecipe({ name, seed, palette, plants, creatures }: Recipe): string {
  return [
    `${name}, seed ${seed}: turf ${palette.turf}, water ${palette.water}, sky ${palette.zenith}`,
    `  plants: ${plants.map(({ kind, leaf }) => `${kind} ${leaf}`).join(', ') || 'none'}`,
    `  creatures: ${creatures.map((creature) => `${creature.name} (${creature.length} m)`).join(', ') || 'none'}`,
  ].join('\n');
}

/** `propyard generate` for `planet` or a file of recipe rules. False, with nothing done, for any other rules. */
export async function generateRecipes(
  name: string,
  { seed, count, json, out, printRules }: RecipeFlags,
): Promise<boolean> {
  const isBuiltIn = sameWord(name, 'planet');
  if (!isBuiltIn && !(await isRecipeFile(name))) return false;
  const { PLANET_RULES, readRecipeRules } = await import('../generate/recipes/recipe-rules.ts');
  const { generateRecipe } = await import('../generate/recipes/recipe.ts');
  const { planetWorld } = await import('../games/planet/world.ts');
  if (printRules) print(PLANET_RULES.trimEnd());
  if (out !== undefined && !/\.(ya?ml|json)$/i.test(out))
    throw new InputError('A planet is written as a world file, so its name should end in .json or .yaml.', {
      file: out,
    });
  if (out !== undefined) await checkWritable(out);
  const rules = await readRecipeRules(isBuiltIn ? undefined : await fileSource(name));
  for (let next = seed; next < seed + BigInt(count) && !printRules; next++) {
    const recipe = generateRecipe(rules, next);
    if (json) printJson(recipe);
    else print(describeRecipe(recipe));
    // JSON is YAML too, and a fraction of the size for so many cells.
    if (out !== undefined)
      await writeOutput(
        count > 1 ? `${out.slice(0, -extname(out).length)}-${next}${extname(out)}` : out,
        `${JSON.stringify(planetWorld(recipe))}\n`,
      );
  }
  return true;
}
