import { InputError } from '../core/errors.ts';
import { isRecord } from '../core/schema.ts';
import type { WorldFile } from '../world/world-file.ts';
import { defineGame, type GameDefinition } from './define-game.ts';

/** Where a bundled game finds the engine that is running it, and not a second copy. */
export const SHARED_MODULES_KEY = 'propyard.modules';

/** What a game may import without its being bundled. */
export const SHARED_MODULES = ['propyard', 'propyard/sdf', 'propyard/generate', 'zod'] as const;

export type SharedModule = (typeof SHARED_MODULES)[number];

const LOADERS: Record<SharedModule, () => Promise<unknown>> = {
  propyard: () => import('./index.ts'),
  'propyard/sdf': () => import('../sdf/index.ts'),
  'propyard/generate': () => import('../generate/index.ts'),
  zod: () => import('./shared-zod.ts'),
};

/** Runs a bundled game, which registers its rules, and gives its world. `file` is what messages call it. */
export async function importGame(
  url: string,
  imports: readonly SharedModule[],
  file: string,
): Promise<WorldFile & { rules: string }> {
  const shared = await Promise.all(imports.map(async (name) => [name, await LOADERS[name]()]));
  Object.assign(globalThis, { [Symbol.for(SHARED_MODULES_KEY)]: Object.fromEntries(shared) });
  const { default: game } = await import(/* @vite-ignore */ url).catch((error) => {
    throw new InputError(error instanceof Error ? error.message : String(error), { file });
  });
  if (!isRecord(game))
    throw new InputError('A game is the default export of its module: export default defineGame({ … }).', { file });
  return game.version === 1 && typeof game.rules === 'string'
    ? (game as WorldFile & { rules: string })
    : defineGame(game as GameDefinition);
}
