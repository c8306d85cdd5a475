// What the file server and the page agree on. The page imports this file, so it must not import Node's modules.

import type { WorldChanges } from '../engine/world-changes.ts';

export const MANIFEST_PATH = 'propyard.json';
/** `world/N` is the file at index N of the manifest's `files`. */
export const WORLD_PATH = 'world/';
/** `mounts/PATH` is a mounted file, and `mounts/FOLDER/` the list of those below a folder. */
export const MOUNTS_PATH = 'mounts/';
/** The same for those of them that come with a game. */
export const STOCK_PATH = 'stock/';

/** The answer for a file that is not there. A browser would log every 404, and missing assets are normal. */
export const ABSENT_STATUS = 204;

/** A page plays such a file as a recording, and any other as a world. */
export const isReplayName = (path: string) => /\.replay$/i.test(path.trim());

export interface Manifest extends WorldChanges {
  /** A built-in name, or one of `files`. */
  world: string;
  /** The paths that opening the world asks for, spelt as it asks. */
  files: string[];
  hasMounts: boolean;
  fov?: number;
  /** No world was named, so the page offers a choice. */
  startScreen?: boolean;
  /** The server has rooms, and the page is to join one. */
  multiplayer?: boolean;
}
