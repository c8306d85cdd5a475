import type { WorldFile } from '../world/world-file.ts';
import { jumpCourse, tower, tunnel } from './yard/course.ts';
import { dungeon, passages, porch } from './yard/dungeon.ts';
import { garden, land, pool, walls } from './yard/grounds.ts';
import { hill } from './yard/hill.ts';
import { house } from './yard/house.ts';
import { machines } from './yard/machines.ts';
import { joinParts } from './yard/parts.ts';
import { clay, slimes } from './yard/pottery.ts';
import { scenery } from './yard/scenery.ts';
import { shootingRange, targets } from './yard/shooting.ts';
import { signposts, signs } from './yard/signs.ts';
import { toys } from './yard/toys.ts';

const CRATE = 0.8;

/** Three, two and one. */
const pyramid = [3, 2, 1].flatMap((count, level) =>
  Array.from({ length: count }, (_, n) => ({
    model: 'cube',
    at: [-3.7 + (n - (count - 1) / 2) * 0.9, (level + 0.5) * CRATE, -6] as [number, number, number],
    rotate: [0, ((n * 5 + level * 3) % 7) - 3, 0] as [number, number, number],
  })),
);

/** The world that opens when no other is named: a walled garden with every way of moving and every kind of space. */
export const yard: WorldFile = {
  version: 1,
  spawn: { at: [0, 0.02, 0], yaw: 0 },
  // A low sun from the left lights the surf ramp and lays shadows across the first view.
  environment: { sun: { direction: [-0.58, 0.62, 0.52] }, ambient: { brightness: 1.15 }, sky: { horizon: '#b4d6f7' } },
  layers: [
    {
      kind: 'blocks',
      id: 'yard',
      ...joinParts([
        land,
        pool,
        garden,
        walls,
        house,
        jumpCourse,
        tunnel,
        tower,
        scenery,
        porch,
        shootingRange,
        signposts,
      ]),
    },
    hill,
    dungeon,
    clay,
  ],
  entities: [...machines, ...passages, ...slimes, ...targets, ...signs],
  props: [
    ...pyramid,
    { model: 'cube', at: [-2.6, 0.4, -3.9], rotate: [0, 25, 0] },
    { model: 'cube', size: [1.3, 1.3, 1.3], mass: 45, at: [4.2, 0.65, -11], rotate: [0, -15, 0] },
    { model: 'cube', size: [0.5, 0.5, 0.5], mass: 3, at: [4.1, 1.55, -11], rotate: [0, 20, 0] },
    { model: 'cube', at: [-21.5, 0.4, -21.5] },
    { model: 'cube', at: [-20.5, 0.4, -21.3], rotate: [0, 12, 0] },
    { model: 'cube', at: [-13, 4.4, -14], rotate: [0, 30, 0] },
    ...toys,
    { model: 'ball', mass: 2, at: [2.4, 0.3, -4.6] },
    { model: 'ball', mass: 2, at: [3.3, 0.3, -5.6], rotate: [40, 80, 0] },
    { model: 'ball', radius: 0.6, mass: 6, at: [4.6, 0.6, -7.4], rotate: [0, -50, 20] },
  ],
};
