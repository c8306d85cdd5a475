// What a manifest has for a game, for reloading, and for a built site. The page imports this file too.
import type { SharedModule } from '../engine/game-bundle.ts';
import type { Manifest } from './manifest.ts';

export const GAME_PATH = 'game.js';
/** A stream of server-sent events, one for each time that the world's files have changed. */
export const CHANGES_PATH = 'changes';

export interface SiteManifest extends Manifest {
  /** `GAME_PATH` is to be run before the world is opened. */
  game?: { name: string; imports: SharedModule[] };
  /** Counts up when the files change. Without it, they are not watched. */
  revision?: number;
  /** Why the world cannot be opened as its files now are. */
  problem?: string;
  /** In a built site, all the mounted files that there are: `mounts/N` is the Nth. */
  mounted?: string[];
  /** In a built site, the server that the page joins if it can. */
  server?: string;
}
