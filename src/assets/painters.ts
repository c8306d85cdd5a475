import { cellValue, fractalNoise, noise, smoothstep } from './noise.ts';
import type { Painter } from './paint.ts';
import { PALETTE } from './palette.ts';

function fraction(value: number): number {
  return value - Math.floor(value);
}

/** The distance to the nearest of `count` evenly spaced lines, as a share of the texture. */
function toLine(position: number, count: number): number {
  return Math.abs(position * count - Math.round(position * count)) / count;
}

/** 1 on a line of this half-width, and 0 beside it. */
function stroke(distance: number, halfWidth: number): number {
  return 1 - smoothstep(halfWidth - 0.001, halfWidth + 0.001, distance);
}

const _unit = { joint: 0, tone: 0, hue: 0 };

/** Finds the brick, slab or plank at a point. Each row is shifted from the last by `stagger` of a unit. */
function findUnit(u: number, v: number, columns: number, rows: number, stagger: number): typeof _unit {
  const row = Math.floor(v * rows) % rows;
  const shifted = u + (row * stagger) / columns;
  const column = Math.floor(shifted * columns) % columns;
  _unit.joint = Math.min(toLine(shifted, columns), toLine(v, rows));
  _unit.tone = cellValue(column, row, 1) * 2 - 1;
  _unit.hue = cellValue(column, row, 2);
  return _unit;
}

function grain(u: number, v: number): number {
  return noise(u, v, 256, 256, 3);
}

const grid: Painter = (texel, u, v) => {
  const checker = (Math.floor(u * 2) + Math.floor(v * 2)) & 1;
  const metre = stroke(Math.min(toLine(u, 2), toLine(v, 2)), 0.003);
  const quarter = stroke(Math.min(toLine(u, 8), toLine(v, 8)), 0.0014);
  texel.fill(PALETTE.concrete).shade(0.03 + checker * 0.07 + grain(u, v) * 0.012);
  texel.mix(PALETTE.white, Math.max(metre, quarter * 0.45));
};

const concrete: Painter = (texel, u, v) => {
  const { joint, tone } = findUnit(u, v, 2, 2, 0);
  const stain = fractalNoise(u, v, 6, 4, 4);
  const speck = grain(u, v);
  const across = toLine(u + 0.125, 4);
  const down = toLine(v + 0.125, 4);
  const groove = Math.max(stroke(joint, 0.0018), stroke(Math.sqrt(across * across + down * down), 0.005));
  texel.fill(PALETTE.concrete).shade(tone * 0.025 + stain * 0.07 + speck * 0.025 - groove * 0.25);
  texel.alpha = 0.7 + speck * 0.05 - groove * 0.5;
};

const plaster: Painter = (texel, u, v) => {
  const trowel = fractalNoise(u, v, 20, 3, 5);
  const speck = grain(u, v);
  texel.fill(PALETTE.white).shade(-0.05 + noise(u, v, 5, 4, 6) * 0.015 + trowel * 0.018 + speck * 0.012);
  texel.alpha = 0.5 + trowel * 0.3 + speck * 0.05;
};

const brick: Painter = (texel, u, v) => {
  const { joint, tone, hue } = findUnit(u, v, 6, 18, 0.5);
  const rough = fractalNoise(u, v, 48, 3, 7);
  const face = smoothstep(0.002, 0.0055, joint + rough * 0.0016);
  texel.fill(PALETTE.brick).mix(hue > 0.5 ? PALETTE.wood : PALETTE.bark, Math.abs(hue - 0.5) * 0.7);
  texel.shade(tone * 0.07 + rough * 0.09).mix(PALETTE.stone, 1 - face);
  texel.alpha = 0.2 + face * 0.6 + rough * 0.15;
};

const stone: Painter = (texel, u, v) => {
  const { joint, tone, hue } = findUnit(u, v, 4, 8, 0.375);
  const rough = fractalNoise(u, v, 20, 4, 8);
  const face = smoothstep(0.001, 0.007, joint + rough * 0.003);
  texel.fill(PALETTE.stone).mix(PALETTE.cream, hue * 0.45);
  texel.shade(tone * 0.05 + rough * 0.09 - (1 - face) * 0.3);
  texel.alpha = 0.1 + face * 0.6 + rough * 0.28;
};

const paving: Painter = (texel, u, v) => {
  const { joint, tone, hue } = findUnit(u, v, 4, 6, 0.5);
  const rough = fractalNoise(u, v, 16, 4, 9);
  const speck = grain(u, v);
  const face = smoothstep(0.0008, 0.0042, joint + rough * 0.001);
  texel
    .fill(PALETTE.cream)
    .mix(PALETTE.stone, 0.55 + hue * 0.45)
    .mix(PALETTE.wood, 0.1);
  texel.shade(tone * 0.03 + rough * 0.05 + speck * 0.025 - (1 - face) * 0.32);
  texel.alpha = 0.2 + face * 0.55 + rough * 0.14 + speck * 0.02;
};

const tile: Painter = (texel, u, v) => {
  const { joint, tone, hue } = findUnit(u, v, 8, 8, 0);
  const face = smoothstep(0.0015, 0.0045, joint);
  texel.fill(PALETTE.ice).mix(PALETTE.teal, hue * hue * 0.4);
  texel.shade(tone * 0.025 - 0.04).mix(PALETTE.white, 1 - face);
  texel.alpha = 0.3 + face * 0.5;
};

const roof: Painter = (texel, u, v) => {
  const { tone, hue } = findUnit(u, v, 8, 6, 0);
  const side = fraction(u * 8) * 2 - 1;
  const curve = 1 - side * side;
  const lap = smoothstep(0, 0.25, fraction(v * 6));
  texel.fill(PALETTE.brick).mix(PALETTE.orange, 0.15 + hue * 0.35);
  texel.shade(tone * 0.06 + grain(u, v) * 0.03 - (1 - curve) * 0.25 - (1 - lap) * 0.25);
  texel.alpha = curve * 0.7 + lap * 0.25;
};

function woodGrain(u: number, v: number): number {
  const bent = v + 1 + noise(u, v, 4, 8, 10) * 0.012;
  return noise(u, bent, 3, 70, 11) * 0.6 + noise(u, bent, 12, 200, 12) * 0.4;
}

const wood: Painter = (texel, u, v) => {
  const { joint, tone, hue } = findUnit(u, v, 1, 10, 0.3);
  const streak = woodGrain(u + hue, v);
  const face = smoothstep(0.0008, 0.0045, joint);
  texel.fill(PALETTE.wood).mix(PALETTE.bark, 0.12 + hue * 0.25 + streak * 0.2);
  texel.shade(tone * 0.04 - (1 - face) * 0.5);
  texel.alpha = 0.15 + face * 0.65 + streak * 0.06;
};

const timber: Painter = (texel, u, v) => {
  const streak = woodGrain(u, v);
  texel.fill(PALETTE.wood).mix(PALETTE.bark, 0.2 + streak * 0.25);
  texel.alpha = 0.5 + streak * 0.1;
};

const metal: Painter = (texel, u, v) => {
  const { joint, tone } = findUnit(u, v, 2, 2, 0);
  const alongU = Math.sqrt((toLine(u, 2) - 0.022) ** 2 + toLine(v + 0.05, 10) ** 2);
  const rivet = 1 - smoothstep(0.003, 0.008, alongU);
  const seam = stroke(joint, 0.002);
  const brushed = noise(u, v, 6, 220, 13) * 0.02 + fractalNoise(u, v, 5, 3, 14) * 0.04;
  texel.fill(PALETTE.steel).shade(0.15 + tone * 0.03 + brushed + rivet * 0.1 - seam * 0.4);
  texel.alpha = 0.5 + rivet * 0.5 - seam * 0.45;
};

const grass: Painter = (texel, u, v) => {
  const clumps = fractalNoise(u, v, 9, 3, 15);
  const swayedU = u + 1 + noise(u, v, 40, 40, 16) * 0.008;
  const swayedV = v + 1 + noise(u, v, 40, 40, 17) * 0.008;
  const blades = Math.max(noise(swayedU, swayedV, 230, 70, 18), noise(swayedU, swayedV, 70, 230, 19)) - 0.25;
  texel.fill(PALETTE.grass).mix(PALETTE.straw, smoothstep(-0.5, 1.1, clumps * 0.6 + blades * 0.7) * 0.6);
  texel.shade(blades * 0.15 + clumps * 0.04 - 0.06);
  texel.alpha = 0.5 + blades * 0.35;
};

const LEAF_CELLS = 20;

const leaves: Painter = (texel, u, v) => {
  let height = 0;
  let tone = 0;
  for (let corner = 0; corner < 4; corner++) {
    const x = Math.floor(u * LEAF_CELLS) + (corner & 1);
    const y = Math.floor(v * LEAF_CELLS) + (corner >> 1);
    const across = u * LEAF_CELLS - x - (cellValue(x % LEAF_CELLS, y % LEAF_CELLS, 20) - 0.5) * 0.6;
    const down = v * LEAF_CELLS - y - (cellValue(x % LEAF_CELLS, y % LEAF_CELLS, 21) - 0.5) * 0.6;
    const lift = cellValue(x % LEAF_CELLS, y % LEAF_CELLS, 22);
    const dome = (1 - (across * across + down * down) / 0.49) * (0.5 + lift * 0.5);
    if (dome > height) {
      height = dome;
      tone = lift;
    }
  }
  texel.fill(PALETTE.leaf).mix(PALETTE.straw, tone * tone * 0.45);
  texel.shade(smoothstep(0, 0.5, height) * 0.35 - 0.3 + noise(u, v, 5, 5, 23) * 0.08);
  texel.alpha = height;
};

const sand: Painter = (texel, u, v) => {
  const ripple = smoothstep(0, 0.5, toLine(v * 14 + noise(u, v, 5, 4, 24) * 0.9, 1));
  const speck = grain(u, v);
  texel.fill(PALETTE.sand).shade(ripple * 0.025 + speck * 0.04 + noise(u, v, 7, 7, 25) * 0.02 - 0.03);
  texel.alpha = 0.25 + ripple * 0.5 + speck * 0.04;
};

const hazard: Painter = (texel, u, v) => {
  const wear = fractalNoise(u, v, 16, 3, 26);
  texel.fill(PALETTE.yellow).mix(PALETTE.ink, smoothstep(0.058, 0.067, toLine(u + v, 4)));
  texel.shade(wear * 0.06);
};

const surf: Painter = (texel, u, v) => {
  const chevron = stroke(toLine(u + toLine(v, 1) * 0.6, 1), 0.05);
  const line = stroke(Math.min(toLine(u, 4), toLine(v, 4)), 0.0015);
  texel
    .fill(PALETTE.teal)
    .mix(PALETTE.blue, 0.3)
    .mix(PALETTE.ice, Math.max(chevron * 0.6, line * 0.25));
  texel.shade(grain(u, v) * 0.012 - 0.2);
};

const glass: Painter = (texel, u, v) => {
  const streak = 1 - smoothstep(0.02, 0.12, toLine(u + v, 2));
  texel.fill(PALETTE.ice).mix(PALETTE.white, streak * 0.5);
  texel.alpha = 0.2 + streak * 0.07;
};

export const PAINTERS = {
  grid,
  concrete,
  plaster,
  brick,
  stone,
  paving,
  tile,
  roof,
  wood,
  timber,
  metal,
  grass,
  leaves,
  sand,
  hazard,
  surf,
  glass,
};
