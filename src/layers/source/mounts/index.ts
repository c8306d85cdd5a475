export { findArchive, openArchive } from './archives.ts';
export { type MountOptions, mountFolder } from './mount-folder.ts';
