import type { WorldFile } from '../world/world-file.ts';

/** A meadow above a bay, with a mountain across the water. */
const [X, Y, Z] = [-159.5, 68, -271.5];

/** Endless land to dig and build. Everything but the seed is as a bare `terrain: {}` would have it. */
export const hills: WorldFile = {
  version: 1,
  spawn: { at: [X, Y + 0.02, Z], yaw: 0 },
  layers: [{ kind: 'voxel', id: 'hills', terrain: { seed: 32 } }],
  props: [{ model: 'cube', at: [X - 3, Y + 0.4, Z - 3], rotate: [0, 20, 0] }],
};
