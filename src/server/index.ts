export { fileSource } from './disk.ts';
export { folderFiles } from './folder-files.ts';
export { type LocalWorldOptions, openLocalWorld } from './local-world.ts';
export { mountPath } from './mount.ts';
export { saveToDisk } from './save-to-disk.ts';
export { type ServeOptions, serveWorld, type WorldServer } from './serve-world.ts';
export { findSteamGames, type SteamGame } from './steam.ts';
