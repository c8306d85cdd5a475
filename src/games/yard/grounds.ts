import { paletteColor } from '../../assets/palette.ts';
import type { BlocksInput } from '../../layers/blocks/index.ts';
import { around, type Box, box, corners, ramp, ring, type Span, widen } from './parts.ts';

/** Inside the walls. */
const YARD_X: Span = [-30, 36];
const YARD_Z: Span = [-48, 16];

const LAND: Span = [-400, 400];
/** How far a player who gets over the walls can roam. The land goes on to the horizon, and then ends. */
const ROAMING: Span = [-90, 90];
const POOL_X: Span = [8, 17];
const POOL_Z: Span = [-21, -7];
const POOL_FLOOR = -3;
const POOL_WALL = 0.5;

const [holeX, holeZ] = [widen(POOL_X, POOL_WALL), widen(POOL_Z, POOL_WALL)];
const GROUND: Span = [-4, 0];
const INLAY: Span = [-0.3, 0];

export const land: BlocksInput = {
  boxes: [
    box(LAND, GROUND, [LAND[0], holeZ[0]], 'grass'),
    box(LAND, GROUND, [holeZ[1], LAND[1]], 'grass'),
    box([LAND[0], holeX[0]], GROUND, holeZ, 'grass'),
    box([holeX[1], LAND[1]], GROUND, holeZ, 'grass'),
    ...ring(ROAMING, [0, 60], ROAMING, 1, 'clip'),
    box([-2, 2], INLAY, [YARD_Z[0], YARD_Z[1]], 'paving'),
    box([-11, -2], INLAY, [-19, -16], 'paving'),
    box([2, 24], INLAY, [-41, -38], 'paving'),
    box([-6, 6], INLAY, [-14, 5], 'brick'),
    box([-5.5, 5.5], INLAY, [-13.5, 4.5], 'paving'),
  ],
};

export const pool: BlocksInput = {
  boxes: [
    box(holeX, [GROUND[0], POOL_FLOOR], holeZ, 'tile'),
    ...[10.25, 12.5, 14.75].map((x) =>
      box(around(x, 0.5), [-3.2, POOL_FLOOR], [-19.5, -12.5], 'tile', paletteColor('blue')),
    ),
    ...ring(POOL_X, [POOL_FLOOR, -0.1], POOL_Z, POOL_WALL, 'tile'),
    ...ring(POOL_X, [-0.1, 0], POOL_Z, POOL_WALL, 'concrete'),
    ...ring(holeX, INLAY, holeZ, 1.5, 'wood'),
    box([11.7, 13.3], [0, 1.2], [-24, -21.8], 'plaster', paletteColor('teal')),
    box([12, 13], [1.2, 1.3], [-24, -19], 'plaster'),
  ],
  stairs: [
    { ...box([8, 11], [POOL_FLOOR, -0.25], [-11.4, POOL_Z[1]], 'tile'), rises: '+z', steps: 11 },
    { ...box([12, 13], [0, 1.2], [-26, -24], 'concrete'), rises: '+z' },
  ],
  water: [corners(POOL_X, [POOL_FLOOR, -0.2], POOL_Z)],
};

function pier(x: number, z: number): Box[] {
  return [
    box(around(x, 1.2), [0, 3.7], around(z, 1.2), 'stone'),
    box(around(x, 1.5), [3.7, 3.95], around(z, 1.5), 'plaster'),
  ];
}

const LOT_END = -88;

/** Leaves a gap in a wall that crosses the main path. */
function withGate(wall: Box): Box[] {
  const { min, max } = wall;
  if (min[0] > 0 || max[0] < 0) return [wall];
  return [
    { ...wall, max: [-3, max[1], max[2]] },
    { ...wall, min: [3, min[1], min[2]] },
  ];
}

export const walls: BlocksInput = {
  boxes: [
    ...[
      ...ring(YARD_X, [0, 2.9], YARD_Z, 0.6, 'brick'),
      ...ring(widen(YARD_X, -0.1), [0, 0.6], widen(YARD_Z, -0.1), 0.8, 'stone'),
      ...ring(widen(YARD_X, -0.1), [2.9, 3.1], widen(YARD_Z, -0.1), 0.8, 'plaster'),
    ].flatMap(withGate),
    // The back lot, which holds the hill, the dungeon and the clay.
    ...[-30.3, 36.3].map((x) => box(around(x, 0.6), [0, 3.1], [LOT_END, -48.9], 'brick')),
    box(widen(YARD_X, 0.6), [0, 3.1], [LOT_END - 0.6, LOT_END], 'brick'),
    box([-2, 2], INLAY, [-54, YARD_Z[0]], 'paving'),
    box([-16, 7], INLAY, [-55, -52], 'paving'),
    box([-16, -13], INLAY, [-72, -55], 'paving'),
    box([4, 7], INLAY, [-63, -55], 'paving'),
    ...[-30.3, -21, -12, -3, 3, 11, 19, 27, 36.3].flatMap((x) => [...pier(x, -48.3), ...pier(x, 16.3)]),
    ...[-40, -32, -24, -16, -8, 0, 8].flatMap((z) => [...pier(-30.3, z), ...pier(36.3, z)]),
    ...[-47.7, 15.7].map((z) => box([-3.6, 3.6], [3.95, 5], around(z, 0.3), 'timber')),
  ],
};

function bench(x: number, z: number): Box[] {
  return [
    ...[-0.8, 0.8].map((end) => box(around(x, 0.45), [0, 0.36], around(z + end, 0.25), 'concrete')),
    box(around(x, 0.6), [0.36, 0.45], around(z, 2.3), 'wood'),
  ];
}

function planter(x: Span, z: Span): Box[] {
  return [box(x, [0, 0.45], z, 'stone'), box(widen(x, -0.15), [0.45, 1.05], widen(z, -0.15), 'leaves')];
}

/** Posts and slats over the main path, for stripes of shade. */
const pergola: Box[] = [
  ...[-2.5, 2.5].flatMap((x) => [
    ...[-21, -24.5, -28].flatMap((z) => [
      box(around(x, 0.55), [0, 0.7], around(z, 0.55), 'stone'),
      box(around(x, 0.3), [0.7, 3.3], around(z, 0.3), 'plaster'),
    ]),
    box(around(x, 0.2), [3.3, 3.55], [-28.8, -20.2], 'timber'),
  ]),
  ...Array.from({ length: 9 }, (_, n) => box([-3.3, 3.3], [3.55, 3.73], around(-20.9 - n * 0.9, 0.14), 'timber')),
];

export const garden: BlocksInput = {
  boxes: [
    ...pergola,
    ...planter([-6, -2.8], [-15.4, -14.2]),
    ...planter([2.8, 6], [-15.4, -14.2]),
    ...planter([-6, -2.8], [5.2, 6.4]),
    ...planter([2.8, 6], [5.2, 6.4]),
    ...bench(-6.6, -2),
    ...bench(6.6, -2),
    ...bench(20, -11),
    ...bench(20, -17),
    box([-24, -12], INLAY, [2, 13], 'grid'),
    box([-22, -14], [0, 2], [10, 13], 'grid', paletteColor('orange')),
  ],
  // Three slopes up to one deck: gentle, steep, and too steep to stand on.
  ramps: [
    ramp('+z', [-22, -19.5], [0, 2], [3, 10], 'grid'),
    ramp('+z', [-19.25, -16.75], [0, 2], [7, 10], 'grid'),
    ramp('+z', [-16.5, -14], [0, 2], [8.6, 10], 'hazard'),
  ],
};
