import { paletteColor } from '../../assets/palette.ts';
import type { BlocksInput } from '../../layers/blocks/index.ts';
import type { EntityFile } from '../../world/entity-definition.ts';
import { around, box, type Span } from './parts.ts';

const RANGE_X: Span = [-8, 8];
const RANGE_Z: Span = [16.6, 50];
const LINE = 22;
const SLATE = paletteColor('slate');

/** Across, and metres from the firing line. */
const PLATES = [
  [4.5, 10],
  [-4.5, 16],
  [2, 25],
];
const RAIL = LINE + 20;

/** Through the south gate. It faces away from the yard. */
export const shootingRange: BlocksInput = {
  boxes: [
    box(RANGE_X, [-0.3, 0], [16, LINE], 'paving'),
    box(RANGE_X, [-0.3, 0], [LINE, LINE + 0.25], 'hazard'),
    box(RANGE_X, [-0.3, 0], [LINE + 0.25, RANGE_Z[1]], 'sand'),
    ...[-4.6, 4.6].flatMap((x) => [
      box(around(x, 6.8), [0, 0.78], around(LINE + 0.55, 0.25), 'concrete'),
      box(around(x, 6.8), [0.78, 0.84], around(LINE + 0.55, 0.55), 'wood'),
    ]),
    ...[-8.3, 8.3].map((x) => box(around(x, 0.6), [0, 3.1], RANGE_Z, 'brick')),
    box([-8.6, 8.6], [0, 5], [RANGE_Z[1], RANGE_Z[1] + 1], 'concrete'),
    ...PLATES.map(([x, metres]) => box(around(x, 0.1), [0, 1.5], around(LINE + metres + 0.12, 0.1), 'metal', SLATE)),
    box(RANGE_X, around(2.8, 0.08), around(RAIL + 0.12, 0.1), 'metal', paletteColor('orange')),
  ],
};

const plate = { model: 'target', size: [1, 1, 0.1] as [number, number, number], yaw: 180 };

export const targets: EntityFile[] = [
  ...PLATES.map(
    ([x, metres], n): EntityFile => ({ type: 'fixture', id: `target-${n + 1}`, ...plate, at: [x, 1.5, LINE + metres] }),
  ),
  {
    type: 'platform',
    id: 'target-moving',
    ...plate,
    at: [-6, 2.8, RAIL],
    path: [[6, 2.8, RAIL]],
    wait: 0,
    quiet: true,
    running: false,
  },
  {
    type: 'trigger',
    id: 'range',
    min: [RANGE_X[0], 0, 10],
    max: [RANGE_X[1], 5, RANGE_Z[1]],
    on: { occupied: [{ to: 'target-moving', input: 'start' }], empty: [{ to: 'target-moving', input: 'stop' }] },
  },
  ...['pistol', 'rifle', 'shotgun', 'ammo'].map(
    (item, n): EntityFile => ({
      type: 'pickup',
      id: `range-${item}`,
      item,
      at: [[5.5, 3, -3, -5.5][n], 0.9, LINE - 1],
      respawn: 3,
    }),
  ),
];
