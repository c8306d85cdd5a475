import { paletteColor } from '../../assets/palette.ts';
import { cos, sin, TWO_PI } from '../../core/math.ts';
import { createRandom, nextRandom, randomBetween } from '../../core/random.ts';
import type { BlocksInput } from '../../layers/blocks/index.ts';
import { around, type Box, box, joinParts, ramp, type Span, widen } from './parts.ts';

const WASHES = ['#fff3dc', '#f7d9a8', '#f3c1a0', '#ffffff', '#cfe3df', '#f4dc8e'];
const STOREY = 3.2;
const random = createRandom(11);

function gableRoof(x: Span, base: number, z: Span, alongX: boolean, wash: string): BlocksInput {
  const [across, along] = alongX ? [z, x] : [x, z];
  const middle = (across[0] + across[1]) / 2;
  const rise = (middle - across[0]) * 0.55;
  const halves = (span: Span, length: Span, top: number, material: Box['material'], color?: string) =>
    alongX
      ? [
          ramp('+z', length, [base, top], [span[0], middle], material, color),
          ramp('-z', length, [base, top], [middle, span[1]], material, color),
        ]
      : [
          ramp('+x', [span[0], middle], [base, top], length, material, color),
          ramp('-x', [middle, span[1]], [base, top], length, material, color),
        ];
  return {
    ramps: [
      ...halves(widen(across, 0.6), widen(along, -0.05), base + rise + 0.33, 'roof'),
      ...halves(across, along, base + rise, 'plaster', wash),
    ],
  };
}

/** Windows are thin slabs that pass right through the house, so one box makes one on each side. */
function townHouse(atX: number, atZ: number, storeys: number, width = randomBetween(random, 8, 11)): BlocksInput {
  const [x, z] = [around(atX, width), around(atZ, width)];
  const wash = WASHES[Math.floor(nextRandom(random) * WASHES.length)];
  const pane = paletteColor(nextRandom(random) < 0.4 ? 'teal' : 'slate');
  const top = storeys * STOREY + 0.6;
  const bays = width < 7 ? [0] : [-0.3, 0, 0.3];
  const windows = Array.from({ length: storeys }, (_, storey): Span => around(storey * STOREY + 1.9, 1.5)).flatMap(
    (y) =>
      bays.flatMap((bay) => [
        box(around(atX + bay * width, 1), y, widen(z, 0.06), 'plaster', pane),
        box(widen(x, 0.06), y, around(atZ + bay * width, 1), 'plaster', pane),
      ]),
  );
  const cornice = box(widen(x, 0.1), [top - 0.3, top], widen(z, 0.1), 'plaster');
  return joinParts([
    { boxes: [box(x, [0, top], z, 'plaster', wash), cornice, ...windows] },
    gableRoof(x, top, z, nextRandom(random) < 0.5, wash),
  ]);
}

/** A clipped cypress, in tiers. */
function tree(x: number, z: number, height: number): BlocksInput {
  const tiers = [
    [0.2, 0.52, 0.3],
    [0.52, 0.74, 0.23],
    [0.74, 0.9, 0.15],
    [0.9, 1, 0.075],
  ].map(([from, to, width]) =>
    box(around(x, width * height), [from * height, to * height], around(z, width * height), 'leaves'),
  );
  return { boxes: [box(around(x, 0.35), [0, 0.2 * height], around(z, 0.35), 'timber', '#a08468'), ...tiers] };
}

const HOUSES = [
  [-39, -60, 3],
  [44, -60, 2],
  [-40, -82, 4],
  [12, -97, 4],
  [28, -98, 3],
  [-44, -40, 2],
  [-46, -22, 3],
  [-44, -2, 2],
  [-46, 14, 2],
  [51, -38, 3],
  [50, -14, 4],
  [52, 8, 3],
  [-24, 32, 2],
  [-16, 44, 3],
  [16, 32, 2],
  [30, 34, 3],
];

const TREES = [
  [-8.5, -24.5, 6.5],
  [5, -43.5, 7],
  [-25, -30, 8],
  [-25.5, -43, 7],
  [-26, -4, 7],
  [19.5, -27, 6],
  [10, 11, 7],
  [16, 8, 5.5],
  [-8, 12, 6],
  [-25, -53, 8],
  [-36, -31, 10],
  [-36, -12, 9],
  [42, -26, 11],
  [42, -2, 10],
  [-12, 24, 10],
  [-34, 23, 9],
  [40, 23, 10],
];

/** A wooded ridge on the horizon, end on to the yard. */
function hill(angle: number): BlocksInput {
  const distance = randomBetween(random, 230, 310);
  const [x, z] = [Math.round(distance * cos(angle)), Math.round(distance * sin(angle))];
  const width = randomBetween(random, 55, 90);
  const y: Span = [0, width * randomBetween(random, 0.25, 0.5)];
  const haze = '#b4c8d2';
  return {
    ramps:
      Math.abs(z) > Math.abs(x)
        ? [
            ramp('+x', [x - width, x], y, around(z, 30), 'grass', haze),
            ramp('-x', [x, x + width], y, around(z, 30), 'grass', haze),
          ]
        : [
            ramp('+z', around(x, 30), y, [z - width, z], 'grass', haze),
            ramp('-z', around(x, 30), y, [z, z + width], 'grass', haze),
          ],
  };
}

function fieldTree(angle: number): BlocksInput {
  const distance = randomBetween(random, 105, 170);
  return tree(distance * cos(angle), distance * sin(angle), randomBetween(random, 9, 16));
}

function allAround(count: number, make: (angle: number) => BlocksInput): BlocksInput[] {
  return Array.from({ length: count }, (_, n) => make(((n + nextRandom(random)) / count) * TWO_PI));
}

/** The town beyond the walls, and the country beyond that. */
export const scenery: BlocksInput = joinParts([
  ...HOUSES.map(([x, z, storeys]) => townHouse(x, z, storeys)),
  townHouse(1, -95, 8, 6),
  ...TREES.map(([x, z, height]) => tree(x, z, height)),
  ...allAround(36, fieldTree),
  ...allAround(26, hill),
]);
