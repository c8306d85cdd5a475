import { basename, dirname } from 'node:path';
import { importGame } from '../../engine/game-bundle.ts';
import type { WorldFile } from '../../world/world-file.ts';
import type { SiteManifest } from '../site.ts';
import type { GameBundle } from './bundle-game.ts';

export interface LoadedGame extends GameBundle {
  /** The module's name and folder. */
  name: string;
  folder: string;
  world: WorldFile & { rules: string };
}

let loads = 0;

/** Runs a game's module in this process, which registers its rules. It is code: load only your own. */
export async function loadGame(file: string, onWarning?: (text: string) => void): Promise<LoadedGame> {
  const bundle = await (await import('./bundle-game.ts')).bundleGame(file);
  for (const warning of bundle.warnings) onWarning?.(warning);
  // Stack traces give this name, and the count has an unchanged game run again.
  const code = `${bundle.code}\n// ${++loads}\n//# sourceURL=${encodeURIComponent(basename(file))}`;
  const world = await importGame(
    `data:text/javascript;base64,${Buffer.from(code).toString('base64')}`,
    bundle.imports,
    file,
  );
  return { ...bundle, name: basename(file), folder: dirname(file), world };
}

/** For the manifest. */
export function describeGame(game: LoadedGame | undefined): SiteManifest['game'] {
  return game && { name: game.name, imports: game.imports };
}
