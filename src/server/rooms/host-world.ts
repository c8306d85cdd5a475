import type { HostWorldOptions } from './options.ts';
import type { RoomServer } from './start-rooms.ts';

/**
 * Serves the app and rooms of a world to play in together, on one port. Colyseus is loaded only now.
 * It has one matchmaker in a process, so a process hosts one world at a time.
 */
export async function hostWorld(pathOrName?: string, options: HostWorldOptions = {}): Promise<RoomServer> {
  return (await import('./start-rooms.ts')).startRooms(pathOrName, options);
}
