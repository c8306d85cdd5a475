// What a multiplayer server and its clients agree on, besides the socket's messages.

/** The name of the one kind of Colyseus room, and of its one kind of message. */
export const ROOM_KIND = 'world';
export const MESSAGE = 0;

export const DEFAULT_ROOM = 'main';
export const ROOM_NAME = /^[a-z0-9][a-z0-9_-]{0,31}$/;

export const ROOMS_PATH = 'rooms';
/** `files/HASH/N` is the Nth block of the file with that SHA-256. It never changes, so browsers keep it. */
export const FILES_PATH = 'files/';
export const BLOCK_BYTES = 256 * 1024;
/** `shared/PATH` is a `SharedFile`, or null, for a mounted file; `shared/FOLDER/` lists those below a folder. */
export const SHARED_PATH = 'shared/';
/** `room/ROOM/PATH` is the same for a file of that room's world. */
export const ROOM_FILES_PATH = 'room/';

/** The code with which the server closes a socket that should not come back. */
export const PUT_OUT = 4400;
export const NEEDS_PASSWORD = 401;

export interface SharedFile {
  hash: string;
  size: number;
}

export interface JoinRequest {
  protocol: number;
  room: string;
  key: string;
  nick: string;
  password?: string;
  adminToken?: string;
}

/** Where a welcome's files are. */
export interface FileSource {
  sharesMounts: boolean;
  /** The address of the process that has the room, where there are several. */
  filesAt?: string;
}

export interface RoomListing {
  name: string;
  world: string;
  players: number;
  maxPlayers: number;
}

export interface RoomList {
  needsPassword: boolean;
  /** The address for friends, where it is not the server's own. */
  link?: string;
  rooms: RoomListing[];
}
