export { drawLSystem, expandLSystem, type LSystem } from './l-system.ts';
export { generateRecipe, type Recipe } from './recipe.ts';
export { type RecipeFile, type RecipeRules, readRecipeRules, recipeJsonSchema } from './recipe-rules.ts';
