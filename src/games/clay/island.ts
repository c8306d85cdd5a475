import { sin } from '../../core/math.ts';
import type { Triple } from '../../core/vec3.ts';

const COLORS = {
  grass: '#6fa343',
  moss: '#54904a',
  sand: '#d9b67a',
  clay: '#cf7a4a',
  ash: '#5b4448',
  rock: '#8d8aa6',
  pine: '#2f7a62',
  stone: '#c9bda6',
  bark: '#7d5a3a',
};

export const VOLCANO = { x: -12, z: -19, height: 10 };
export const PEAK = { x: 13, z: -19 };
/** The pool that the volcano's flank drips into. */
export const POOL = { x: -7.5, z: -7.5, radius: 2.6 };

const ball = (radius: number, at: Triple, color: string) => ({ sphere: { radius }, at, color });
const mound = (size: Triple, at: Triple, color: string) => ({ ellipsoid: { size }, at, color });

const ground = {
  smoothUnion: {
    k: 0.9,
    of: [
      { cylinder: { radius: 22.5, height: 1 }, round: 1.5, at: [0, -2, -7], color: COLORS.grass },
      {
        cone: { radius: 33, topRadius: 24, height: 5.4 },
        noise: { amplitude: 0.3, frequency: 0.13, seed: 4 },
        at: [0, -3.5, -7],
        color: COLORS.sand,
      },
      mound([13, 4, 11], [-17, -0.5, 1], COLORS.moss),
      mound([12, 3.4, 13], [17, -0.5, -1], COLORS.moss),
      mound([12, 4.5, 9], [0, -0.6, -25], COLORS.moss),
    ],
  },
};

const volcano = {
  smoothSubtract: {
    k: 0.7,
    of: [
      {
        smoothUnion: {
          k: 2,
          of: [
            { cone: { radius: 10.5, topRadius: 3, height: 6.5 }, at: [0, 2.25, 0], color: COLORS.clay },
            { cone: { radius: 5.6, topRadius: 2.4, height: 7 }, at: [0, VOLCANO.height - 3.5, 0], color: COLORS.ash },
          ],
        },
        noise: { amplitude: 0.38, frequency: 0.42, octaves: 2, seed: 2 },
      },
      ball(2.3, [0, VOLCANO.height + 0.4, 0], COLORS.ash),
    ],
  },
  at: [VOLCANO.x, 0, VOLCANO.z],
};

const peaks = {
  smoothUnion: {
    k: 1.6,
    of: [
      { cone: { radius: 10, topRadius: 0.8, height: 10 }, at: [0, 4, 0] },
      { cone: { radius: 6.5, topRadius: 1, height: 6.5 }, at: [5, 2.2, 5] },
      { cone: { radius: 6, topRadius: 1.2, height: 5 }, at: [-5, 1.6, 1] },
    ],
  },
  color: COLORS.rock,
  noise: { amplitude: 0.6, frequency: 0.33, octaves: 2, seed: 7 },
  at: [PEAK.x, 0, PEAK.z],
};

const arch = {
  shape: { torus: { radius: 3.8, tube: 1 }, rotate: [90, 0, 0] },
  color: COLORS.clay,
  noise: { amplitude: 0.22, frequency: 0.8, seed: 1 },
  rotate: [0, -12, 0],
  at: [0.5, 0.9, -14],
};

/** A lip of rock over the pool. */
const spur = {
  smoothUnion: {
    k: 1.2,
    of: [
      mound([4.6, 4.6, 4], [POOL.x - 1.2, 0.4, POOL.z - 4.4], COLORS.ash),
      mound([3.6, 1.3, 4.6], [POOL.x - 0.7, 2.6, POOL.z - 2.7], COLORS.ash),
    ],
  },
  noise: { amplitude: 0.22, frequency: 0.9 },
};

/** Flat stones from the spawn to the arch. They are too small for the island's cells. */
export const path = {
  union: Array.from({ length: 11 }, (_, n) => ({
    cylinder: { radius: 0.3 + 0.06 * (n % 3), height: 0.1 },
    round: 0.1,
    noise: { amplitude: 0.03, frequency: 2.2, seed: n },
    at: [0.9 * sin(n * 0.62) + 0.2, -0.07, 2.4 - 1.5 * n],
    color: COLORS.stone,
  })),
};

const boulders = [
  [-11.5, 0, -3.5, 1.1],
  [-10.2, 0.2, -2.6, 0.6],
  [10.5, 0.1, -3, 0.9],
  [-20, -2.2, 11, 1.8],
  [22, -2.3, 9, 2.2],
  [19.5, -2.2, 11.5, 1.3],
].map(([x, y, z, size], seed) => ({
  ellipsoid: { size: [2 * size, 1.6 * size, 1.7 * size] },
  noise: { amplitude: 0.16 * size, frequency: 1.1 / size, seed },
  at: [x, y, z],
  color: COLORS.rock,
}));

const rim = {
  torus: { radius: POOL.radius + 0.25, tube: 0.42 },
  noise: { amplitude: 0.2, frequency: 1.1 },
  at: [POOL.x, -0.05, POOL.z],
  color: COLORS.ash,
};

function pine(x: number, y: number, z: number, scale: number) {
  const tier = (radius: number, up: number) => ({ cone: { radius, height: 1.5 }, round: 0.16, at: [0, up, 0] });
  const crown = { union: [tier(1.25, 1.8), tier(0.98, 2.7), tier(0.66, 3.5)], color: COLORS.pine };
  return { union: [{ cylinder: { radius: 0.3, height: 3 }, color: COLORS.bark }, crown], scale, at: [x, y, z] };
}

function tree(x: number, y: number, z: number, color: string) {
  const crown = [ball(1.35, [0, 3.3, 0], color), ball(1, [1.1, 2.8, 0.3], color), ball(0.95, [-1, 2.9, -0.3], color)];
  const trunk = { cone: { radius: 0.55, topRadius: 0.25, height: 4 }, at: [0, 1, 0], color: COLORS.bark };
  return { union: [trunk, { smoothUnion: { k: 0.4, of: crown } }], rotate: [0, x * 20, 0], at: [x, y, z] };
}

const land = {
  smoothSubtract: {
    k: 0.4,
    of: [
      { smoothUnion: { k: 0.7, of: [ground, volcano, peaks, arch, spur, rim] } },
      mound([2 * POOL.radius, 1.3, 2 * POOL.radius], [POOL.x, 0.1, POOL.z], COLORS.ash),
    ],
  },
};

/** One shape, and all of it can be carved. */
export const island = {
  union: [
    land,
    ...boulders,
    pine(9.5, 0, -9.5, 1.05),
    pine(12.6, 0, -8, 1.3),
    pine(6.6, 0, -12.2, 0.9),
    pine(16.5, 0.5, -6.5, 1),
    tree(-14, 0.6, -3, '#f29bb2'),
    tree(-17, 1, 3, '#9cc84e'),
    tree(15, 0.7, 3, '#f2bd3c'),
    tree(-6, 0, 12, '#f29bb2'),
    tree(8, 0, 11, '#9cc84e'),
  ],
};
