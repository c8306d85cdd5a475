import { InputError } from '../../core/errors.ts';
import { HOST_DEFAULTS, type HostSettings } from '../../net/host/settings.ts';
import type { Address } from '../file-server.ts';
import type { LocalWorldOptions } from '../local-world.ts';

export interface RoomSettings extends HostSettings {
  /** In each room. */
  maxPlayers: number;
  /** Open at once, over all processes. */
  maxRooms: number;
  /** False lets players walk through each other, whatever the world says. */
  playerCollision: boolean;
  /** The folder for autosaves, or false for none. */
  saves: string | false;
  autosaveSeconds: number;
  /** Seconds for which a dropped player's place is kept. */
  graceSeconds: number;
  /** Whether the mounts are used, and so given to everyone who joins. */
  shareMounts: boolean;
  /** The most that downloads take of the line, all together. */
  fileBytesPerSecond: number;
}

export const ROOM_DEFAULTS: Readonly<RoomSettings> = {
  ...HOST_DEFAULTS,
  maxPlayers: 32,
  maxRooms: 8,
  playerCollision: true,
  saves: 'propyard-rooms',
  autosaveSeconds: 30,
  graceSeconds: 60,
  shareMounts: false,
  fileBytesPerSecond: 8_000_000,
};

export interface HostWorldOptions extends LocalWorldOptions, Address, Partial<RoomSettings> {
  /** Where players reach this server, if that is through a tunnel or a proxy. */
  publicUrl?: string;
  /** Pages hosted elsewhere that may join, such as `https://example.org`. */
  allowOrigins?: readonly string[];
  /** Shares rooms with the other processes that use this Redis. */
  redis?: string;
  password?: string;
  /** A random one by default. */
  adminToken?: string;
  /** Starts the first room from the world, and puts its autosave aside. */
  fresh?: boolean;
  /** Records the first room to this file. */
  record?: string;
  onLog?(line: string): void;
}

export function settingsOf(options: HostWorldOptions): RoomSettings {
  const given = Object.entries(options).filter(([key, value]) => key in ROOM_DEFAULTS && value !== undefined);
  return { ...ROOM_DEFAULTS, ...Object.fromEntries(given) };
}

/** As people type it: a bare host name means https. It ends in a slash. */
export function webAddress(written: string): URL {
  const text = written.trim();
  const url = URL.parse(/^[a-z][a-z0-9+.-]*:\/\//i.test(text) ? text : `https://${text}`);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.hostname.includes('*'))
    throw new InputError(`${JSON.stringify(written)} is not a web address such as https://play.example.org.`);
  return new URL(url.pathname.replace(/\/?$/, '/'), url.origin);
}
