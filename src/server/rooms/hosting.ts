import type { FileSource } from '../../net/routes.ts';
import type { HostWorldOptions, RoomSettings } from './options.ts';
import type { RoomGame } from './room-game.ts';
import type { RoomStore } from './room-store.ts';
import type { RoomWorlds } from './room-worlds.ts';
import type { SharedFiles } from './shared-files.ts';
import type { Ticker } from './ticker.ts';

/** A room of this process, as routes see it. */
export interface LocalRoom {
  readonly roomId: string;
  readonly game: RoomGame | undefined;
  readonly ticker: Ticker;
  readonly opened: Promise<void>;
  readonly saveProblem: string | undefined;
  /** Puts it on the shared list of rooms again. */
  relist(): Promise<void>;
  /** Saves it and frees its world. Its sockets close after. */
  close(): Promise<void>;
}

/** What the rooms and routes of one server share. */
export interface Hosting {
  readonly options: HostWorldOptions;
  readonly settings: RoomSettings;
  readonly worlds: RoomWorlds;
  readonly store: RoomStore | undefined;
  readonly files: SharedFiles;
  readonly source: FileSource;
  readonly rooms: Set<LocalRoom>;
  isAdminToken(token: string): boolean;
  /** The address for friends, where it is not this machine's own. */
  link?: string;
  /** Why the rooms of other processes cannot be reached, if they cannot. */
  redisProblem?: string;
  /** A room that fails to open now fails the whole start, which says why. */
  isStarting?: boolean;
}
