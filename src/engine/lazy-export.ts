import type { exportWorld as write } from './export-world.ts';

/** A world as a binary glTF scene, with its textures and baked light. The writer is loaded on the first call. */
export const exportWorld: typeof write = async (world, options) =>
  (await import('./export-world.ts')).exportWorld(world, options);
