import type { WorldFile } from '../world/world-file.ts';

/** Endless land to dig and build. It starts in a meadow above a bay, with a peak across the water. */
export const hills: WorldFile = {
  version: 1,
  spawn: { at: [-159.5, 70.02, -267.5], yaw: 4 },
  tool: 'blocks',
  layers: [{ kind: 'voxel', id: 'hills', terrain: { seed: 32 } }],
  props: [
    { model: 'cube', at: [-163.9, 68.4, -273.3], rotate: [0, 8, 0] },
    { model: 'cube', at: [-162.9, 68.4, -273.2], rotate: [0, -6, 0] },
    { model: 'cube', at: [-163.4, 69.2, -273.2], rotate: [0, 25, 0] },
    { model: 'barrel', at: [-164.8, 68.45, -272.3] },
    { model: 'ball', mass: 2, at: [-157.5, 68.3, -274.5] },
    { model: 'duck', at: [-156, 62.2, -306], rotate: [0, 120, 0] },
  ],
};
