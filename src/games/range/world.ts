import { paletteColor } from '../../assets/palette.ts';
import { signModel } from '../../assets/props/sign.ts';
import { PLATE_DEPTH } from '../../assets/props/targets.ts';
import type { Triple } from '../../core/vec3.ts';
import type { EntityFile } from '../../world/entity-definition.ts';
import type { WorldFile } from '../../world/world-file.ts';
import { around, type Box, box, type Ramp, ramp, type Span } from '../yard/parts.ts';
import { LANES, type Lane, WALL_GAP } from './plan.ts';

const FIELD: Span = [-16, 18];
const END = -108;
const [SLATE, ORANGE] = [paletteColor('slate'), paletteColor('orange')];
const sequence = (count: number) => Array.from({ length: count }, (_, n) => n);

const ground: Box[] = [
  box([-300, 300], [-1, -0.04], [-400, 200], 'grass'),
  box(FIELD, [-0.5, 0], [END, -0.25], 'sand'),
  box(FIELD, [-0.5, 0], [-0.25, 0], 'hazard'),
  box(FIELD, [-0.5, 0], [0, 8], 'paving'),
  // A line for every ten metres.
  ...sequence(10).map((n) => box(FIELD, [0, 0.01], around(-10 * (n + 1), 0.1 + n * 0.06), 'plaster')),
];

/** Banks of earth on three sides catch what misses. */
const banks: Ramp[] = [
  ramp('-x', [FIELD[0] - 9, FIELD[0]], [-0.04, 4.5], [END - 18, 8], 'grass'),
  ramp('+x', [FIELD[1], FIELD[1] + 9], [-0.04, 4.5], [END - 18, 8], 'grass'),
  ramp('+x', [FIELD[0] - 18, FIELD[0] - 9], [-0.04, 4.5], [END - 18, 8], 'grass'),
  ramp('-x', [FIELD[1] + 9, FIELD[1] + 18], [-0.04, 4.5], [END - 18, 8], 'grass'),
  ramp('-z', [FIELD[0] - 18, FIELD[1] + 18], [-0.04, 17], [END - 18, END], 'grass'),
];

const trees: Box[] = sequence(22).flatMap((n) => {
  const [x, z] = [n % 2 ? FIELD[1] + 9 : FIELD[0] - 9, -8 - n * 4.7];
  const [width, top] = [3 + ((n * 7) % 4) * 0.5, 6 + ((n * 5) % 3) * 0.6];
  return [
    box(around(x, 0.5), [4, top], around(z, 0.5), 'timber', '#8a6a48'),
    box(around(x, width), [top, top + 2], around(z, width), 'leaves'),
    box(around(x, width * 0.6), [top + 2, top + 3.3], around(z, width * 0.6), 'leaves'),
  ];
});

/** An open shelter over the firing line. Gaps in its counter lead down range. */
const shelter: Box[] = [
  box(FIELD, [0, 3.6], [8, 8.4], 'brick'),
  ...[-13.5, -7, 7.4, 13.4].flatMap((x) => [
    box(around(x, 0.22), [0, 3.4], around(0.9, 0.22), 'timber'),
    box(around(x, 0.16), [3.4, 3.62], [0.2, 8.2], 'timber'),
  ]),
  ...sequence(9).map((n) => box(FIELD, [3.62, 3.7], around(0.5 + n * 0.92, 0.34), 'timber')),
  ...(
    [
      [-13.5, -7],
      [-4.5, -1.2],
      [1.2, 4.5],
      [7.4, 13.4],
    ] as const
  ).flatMap((x) => [box(x, [0, 0.78], [-0.7, -0.45], 'concrete'), box(x, [0.78, 0.84], [-0.85, -0.3], 'wood')]),
];

function standOf({ x, y, metres, width, runs, wall, id }: Lane): Box[] {
  const behind = around(-metres - PLATE_DEPTH - 0.06, 0.12);
  const post = (at: number, top: number) =>
    box(around(at, 0.1 * Math.max(1, metres / 30)), [0, top], behind, 'metal', SLATE);
  if (runs) {
    const rail: Span = [Math.min(x, runs.to) - 0.6, Math.max(x, runs.to) + 0.6];
    return [...rail.map((end) => post(end, y)), box(rail, around(y, 0.08), behind, 'metal', ORANGE)];
  }
  if (id === 'board')
    return [
      post(x - width / 2, y + width / 2 + 0.6),
      post(x + width / 2, y + width / 2 + 0.6),
      box(around(x, width), around(y + width / 2 + 0.5, 0.1), behind, 'metal', SLATE),
    ];
  if (!wall) return [post(x, y)];
  const face = WALL_GAP - metres;
  // The top of the target shows over the wall, to aim by.
  return [post(x, y + 1), box(around(x, 1.6), [0, y + 0.15], [face - wall.thickness, face], wall.material)];
}

function entitiesOf({ id, x, y, metres, width, runs, wall, sign: lines }: Lane): EntityFile[] {
  const z = -metres - PLATE_DEPTH / 2;
  const plate = { id, at: [x, y, z] as [...Triple], size: [width, width, PLATE_DEPTH] as [...Triple] };
  // Far signs are larger, so that all can be read from the line.
  const scale = Math.max(1, metres / 14);
  const model = `sign ${lines.join('|')}`;
  const { x: across, y: up, z: deep } = signModel(model)!.size;
  const gap = width / 2 + (up * scale) / 2 + 0.15;
  const signAt: [...Triple] = runs
    ? [runs.to + Math.sign(runs.to - x) * (0.8 + (across * scale) / 2), y, z]
    : [x, y + (wall || id === 'board' ? gap : -gap), z];
  return [
    runs
      ? {
          type: 'platform',
          ...plate,
          model: 'target',
          path: [[runs.to, y, z]],
          speed: runs.speed,
          wait: 0,
          quiet: true,
        }
      : { type: 'fixture', ...plate, model: id === 'board' ? 'spray-board' : 'target' },
    { type: 'fixture', at: signAt, size: [across * scale, up * scale, deep], model },
  ];
}

/** A shooting range in the morning, with the sun behind the shooter. */
export const range: WorldFile = {
  version: 1,
  rules: 'range',
  tool: 'rifle',
  spawn: { at: [0, 0.02, 1.6], yaw: 0 },
  environment: { sun: { direction: [-0.42, 0.58, 0.7] }, ambient: { brightness: 1.15 }, sky: { horizon: '#c4ddf5' } },
  layers: [
    { kind: 'blocks', id: 'range', boxes: [...ground, ...trees, ...shelter, ...LANES.flatMap(standOf)], ramps: banks },
  ],
  entities: LANES.flatMap(entitiesOf),
  props: [
    { model: 'barrel', at: [-7.2, 0.45, -16] },
    { model: 'barrel', at: [-7.9, 0.45, -16.5] },
    { model: 'cube', at: [-9.5, 0.4, -24], rotate: [0, 15, 0] },
    { model: 'cube', at: [-9.4, 1.2, -24], rotate: [0, -10, 0] },
  ],
};
