import { paletteColor } from '../../assets/palette.ts';
import type { BlocksInput } from '../../layers/blocks/index.ts';
import { around, type Box, box, corners, ramp, type Span, widen } from './parts.ts';

function platform(x: number, z: number, top: number, n: number): Box[] {
  const color = paletteColor((['orange', 'yellow', 'teal'] as const)[n % 3]);
  return [
    box(around(x, 1.5), [0, top - 0.25], around(z, 1.5), 'concrete'),
    box(around(x, 2), [top - 0.25, top], around(z, 2), 'plaster', color),
  ];
}

/** Each is a plain running jump from the last, and the last is one from the roof of the house. */
const PLATFORMS = [
  [-5.5, -33, 0.6],
  [-6.5, -36.8, 1.2],
  [-9.5, -40, 1.8],
  [-13.4, -40.5, 2.4],
  [-16.5, -37.2, 3],
  [-16, -33.3, 3.5],
  [-13.5, -29.8, 4],
  [-13, -26, 4],
];

export const jumpCourse: BlocksInput = {
  boxes: [
    box([-19, -3.5], [-0.3, 0], [-43, -30.5], 'sand'),
    ...PLATFORMS.flatMap(([x, z, top], n) => platform(x, z, top, n)),
  ],
};

const TUNNEL_X: Span = [8, 14];
const TUNNEL_HEIGHT = 1.1;

/** A bridge to run over, with a tunnel to crouch through. */
export const tunnel: BlocksInput = {
  boxes: [
    box(TUNNEL_X, [0, TUNNEL_HEIGHT], [-35, -33.3], 'concrete'),
    box(TUNNEL_X, [0, TUNNEL_HEIGHT], [-31.7, -30], 'concrete'),
    box(TUNNEL_X, [TUNNEL_HEIGHT, 1.5], [-35, -30], 'concrete'),
    box(widen(TUNNEL_X, 0.05), [TUNNEL_HEIGHT, 1.4], [-33.5, -31.5], 'hazard'),
    box([2, 16], [-0.3, 0], [-33.3, -31.7], 'paving'),
  ],
  ramps: [ramp('-z', [8, 11], [0, 1.5], [-30, -26.5], 'wood'), ramp('+z', TUNNEL_X, [0, 1.5], [-38, -35], 'wood')],
};

const TOWER_X: Span = [24, 30];
const TOWER_Z: Span = [-42.5, -36.5];
const DECK = 11;
const SURF_Z: Span = [-34, 8];
const RIDGE = 28;

export const tower: BlocksInput = {
  boxes: [
    box(TOWER_X, [0, 3], TOWER_Z, 'stone'),
    box(TOWER_X, [3, DECK], TOWER_Z, 'plaster'),
    box(TOWER_X, [7.6, 8.8], TOWER_Z, 'plaster', paletteColor('orange')),
    box(TOWER_X, [9.1, 9.4], TOWER_Z, 'plaster', paletteColor('orange')),
    box(TOWER_X, [DECK - 0.3, DECK], TOWER_Z, 'wood'),
    ...widen(TOWER_X, -0.25).flatMap((x) =>
      widen(TOWER_Z, -0.25).map((z) => box(around(x, 0.5), [DECK, 14.2], around(z, 0.5), 'plaster')),
    ),
    box([29.7, 30], [DECK, DECK + 1], widen(TOWER_Z, -0.5), 'plaster'),
    box(widen(TOWER_X, -0.5), [DECK, DECK + 1], [-42.5, -42.2], 'plaster'),
    box(widen(TOWER_X, 0.5), [14.2, 14.5], widen(TOWER_Z, 0.5), 'timber'),
    // The board to drop from, over the near face of the surf ramp.
    box([25.2, 27.4], [DECK - 0.3, DECK], [TOWER_Z[1], -34.6], 'metal'),
    box([25.2, 27.4], [DECK - 0.3, DECK], [-34.6, -34], 'hazard'),
  ],
  ramps: [
    ramp('+x', [23.2, 27], [14.5, 16.8], widen(TOWER_Z, 0.8), 'roof'),
    ramp('-x', [27, 30.8], [14.5, 16.8], widen(TOWER_Z, 0.8), 'roof'),
    ramp('+x', [RIDGE - 5, RIDGE], [0, 7.5], SURF_Z, 'surf'),
    ramp('-x', [RIDGE, RIDGE + 5], [0, 7.5], SURF_Z, 'surf'),
  ],
  ladders: [{ ...corners([23.88, 24], [0, DECK], around(-39.5, 0.9)), color: paletteColor('teal') }],
};
