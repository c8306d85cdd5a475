import type { SdfInput } from '../../layers/sdf/index.ts';

type Triple = [number, number, number];

const STONE = '#efe6d4';

const layer = (id: string, at: Triple, keys: SdfInput) => ({ kind: 'sdf', id, at, gloss: 0.85, ...keys });

const plinth = { cylinder: { radius: 0.7, height: 0.4 }, round: 0.1, at: [0, 0.25, 0], color: STONE };

const times = (parameter: string, factor: number, plus = 0) => ({ parameter, times: factor, plus });

const twister = {
  parameters: { twist: { value: 0, min: -75, max: 75 } },
  shape: {
    union: [
      plinth,
      { roundBox: { size: [0.7, 2.2, 0.7], radius: 0.09 }, twist: 'twist', at: [0, 1.6, 0], color: '#2fa3a8' },
      { sphere: { radius: 0.3 }, at: [0, 3, 0], color: '#f2bd3c' },
    ],
  },
};

const drops = {
  parameters: { apart: { value: 0.5, min: 0, max: 1 }, turn: { value: 0, min: 0, max: 360 } },
  shape: {
    union: [
      plinth,
      {
        smoothUnion: {
          k: 0.55,
          of: [
            { sphere: { radius: 0.5 }, at: [0, 1.05, 0], color: '#ff5a8a' },
            {
              sphere: { radius: 0.36 },
              at: [times('apart', 0.45, 0.1), times('apart', 0.9, 1.35), 0],
              color: '#ffc23c',
            },
            {
              sphere: { radius: 0.3 },
              at: [times('apart', 0.7, -0.8), times('apart', -0.7, 2.1), 0],
              color: '#7a62ff',
            },
          ],
        },
        rotate: [0, 'turn', 0],
      },
    ],
  },
};

const pierced = {
  union: [
    plinth,
    {
      smoothSubtract: {
        k: 0.05,
        of: [
          {
            intersect: [
              { box: { size: 1.4 }, color: '#e8743b' },
              { sphere: { radius: 0.93 }, color: '#3f7fc4' },
            ],
          },
          ...[
            [0, 0, 0],
            [90, 0, 0],
            [0, 0, 90],
          ].map((rotate) => ({ cylinder: { radius: 0.42, height: 2 }, rotate, color: STONE })),
        ],
      },
      rotate: [0, 35, 0],
      at: [0, 1.24, 0],
    },
  ],
};

export const FOUNTAIN = { at: [5.2, 0, -5] as Triple, reach: 1.05, height: 2.25 };

const fountain = {
  smoothUnion: {
    k: 0.25,
    of: [
      { cone: { radius: 0.42, topRadius: 0.14, height: 2.4 }, at: [0, 1.1, 0], color: STONE },
      {
        subtract: [{ ellipsoid: { size: [2.2, 1.1, 2.2] } }, { box: { size: [3, 1, 3] }, at: [0, -0.5, 0] }],
        round: 0.06,
        at: [0, 2.35, 0],
        color: '#3f7fc4',
      },
    ],
  },
};

export const CRYSTALS: Triple[] = [
  [-2.2, 0, -13.2],
  [3, 0, -12.6],
];

const crystal = {
  union: [
    { prism: { sides: 6, radius: 0.3, height: 2 }, at: [0, 0.9, 0], color: '#4a5561' },
    { octahedron: { radius: 0.36 }, scale: [1, 1.6, 1], at: [0, 2.4, 0], color: '#ff5ad2' },
  ],
};

/** Each is traced, ray by ray. */
export const sculptures = [
  layer('twister', [-6, 0, -0.4], { shape: twister, animate: { twist: { seconds: 7, phase: 0.45 } } }),
  layer('drops', [-2.9, 0, -5.6], {
    shape: drops,
    animate: { apart: { seconds: 5, phase: 0.3 }, turn: { seconds: 12, mode: 'loop' } },
  }),
  layer('pierced', [6.2, 0, 0], { shape: pierced }),
  layer('fountain', FOUNTAIN.at, { shape: fountain }),
  ...CRYSTALS.map((at, n) => layer(`crystal-${n + 1}`, at, { shape: crystal })),
];
