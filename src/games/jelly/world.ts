import { paletteColor } from '../../assets/palette.ts';
import type { EntityFile } from '../../world/entity-definition.ts';
import type { WorldFile } from '../../world/world-file.ts';
import { island } from './islands.ts';

type Place = [number, number, number];

const CUBE = 0.79;
/** Where each island's top is, in the order that they are visited. A jump rises 3.75 m and carries 6.6 m. */
export const ROUTE = {
  start: [0, 0, -1],
  hop1: [0, 0, -11],
  hop2: [3, 1, -17],
  hop3: [-1, 2, -23],
  rest: [0, 3, -32],
  landing: [0, 3, -56],
  stair1: [7, 5, -60],
  stair2: [12, 7, -65],
  spring: [12, 7, -73],
  high: [12, 15, -81],
  summit: [12, 16, -101],
} satisfies Record<string, Place>;

const above = ([x, y, z]: Place, height: number, across = 0, along = 0): Place => [x + across, y + height, z + along];
const zone = (place: Place, reach: number, height: number) => ({
  min: above(place, 0, -reach, -reach),
  max: above(place, height, reach, reach),
});

const coins: Place[] = [
  above(ROUTE.hop1, 0.8),
  above(ROUTE.hop2, 0.8),
  above(ROUTE.hop3, 0.8),
  [-9, 4.8, -33],
  [0, 3.8, -41],
  [0, 3.8, -47],
  above(ROUTE.stair1, 0.8),
  above(ROUTE.stair2, 0.8),
  above(ROUTE.spring, 9),
  [12, 17.3, -91],
];

function checkpoint(id: string, place: Place): EntityFile[] {
  return [
    { type: 'trigger', id, ...zone(place, 3, 2) },
    {
      type: 'platform',
      id: `${id}-marker`,
      at: above(place, 0.02),
      size: [1.3, 0.06, 1.3],
      material: 'plaster',
      color: paletteColor('teal'),
      running: false,
    },
  ];
}

/** A short platform game on tiles in the sky. */
export const jelly: WorldFile = {
  version: 1,
  name: 'Jelly',
  rules: 'jelly',
  movement: {
    base: 'arcade',
    hullWidth: CUBE,
    standHeight: CUBE,
    crouchHeight: CUBE,
    standEyeHeight: 0.5,
    crouchEyeHeight: 0.5,
    crouchScale: 1,
    stepHeight: 0.25,
  },
  spawn: { at: [0, 0, 1], yaw: 0 },
  environment: {
    sun: { direction: [-0.45, 0.75, 0.48] },
    sky: { horizon: '#c4dcf5', ground: '#d9e6f5' },
    ambient: { below: '#aebdd2', brightness: 1.2 },
    fog: { start: 18, end: 130 },
  },
  layers: [
    {
      kind: 'blocks',
      id: 'tiles',
      boxes: [
        ...island(ROUTE.start, ['.#o#.', 'T#o##', '##o#T', '##o##', '.###.']),
        ...[ROUTE.hop1, ROUTE.hop2, ROUTE.hop3, ROUTE.stair1, ROUTE.stair2].flatMap((place) =>
          island(place, ['##', '##']),
        ),
        ...island(ROUTE.rest, ['#o#', '#o#', 'To#']),
        ...island([-9, 4, -33], ['#']),
        ...island(ROUTE.landing, ['T##', '#oo', '#o#']),
        ...island(ROUTE.spring, ['###', '#o#', '###']),
        ...island(ROUTE.high, ['#o#', '#o#', '#o#']),
        ...island(ROUTE.summit, ['.T#T.', '#ooo#', '#ooo#', '##o##', '.#o#.']),
        // Out of reach, for depth.
        ...island([-22, -3, -18], ['#T.', '###', '.##']),
        ...island([24, 4, -30], ['.#T', 'T##', '##.']),
        ...island([-20, 10, -62], ['T#', '##']),
        ...island([36, 9, -84], ['#T#', '###']),
        ...island([-10, 17, -96], ['T#']),
      ],
    },
  ],
  entities: [
    { type: 'trigger', id: 'void', min: [-500, -40, -500], max: [500, -9, 500] },
    { type: 'trigger', id: 'start', min: [-20, -9, -9], max: [20, 20, -6] },
    ...checkpoint('checkpoint-1', ROUTE.rest),
    {
      type: 'platform',
      id: 'ferry',
      at: [0, 2.8, -37],
      size: [3, 0.4, 3],
      material: 'wood',
      path: [[0, 2.8, -51]],
      speed: 3.5,
      wait: 1,
    },
    ...checkpoint('checkpoint-2', ROUTE.landing),
    {
      type: 'platform',
      id: 'spring-pad',
      at: above(ROUTE.spring, 0.05),
      size: [1.6, 0.12, 1.6],
      material: 'hazard',
      running: false,
    },
    { type: 'trigger', id: 'spring', ...zone(ROUTE.spring, 0.6, 0.4), launch: [0, 26, 0] },
    ...checkpoint('checkpoint-3', ROUTE.high),
    {
      type: 'platform',
      id: 'turntable',
      at: [12, 15.3, -90],
      size: [8, 0.4, 2.2],
      material: 'plaster',
      color: paletteColor('orange'),
      spin: 35,
    },
    {
      type: 'platform',
      id: 'flag',
      running: false,
      model: 'flag',
      at: above(ROUTE.summit, 1.65, 0.6, -1),
      size: [1.5, 3.3, 0.48],
    },
    { type: 'trigger', id: 'goal', ...zone(above(ROUTE.summit, 0, 0, -1), 1.6, 3) },
    ...coins.map((at, index): EntityFile => ({ type: 'pickup', id: `coin-${index + 1}`, item: 'coin', at })),
  ],
};
