import { cellValue, fractalNoise, noise, smoothstep } from '../../../assets/noise.ts';
import type { Painter } from '../../../assets/paint.ts';
import { PALETTE } from '../../../assets/palette.ts';

const fraction = (value: number) => value - Math.floor(value);
const toEdge = (share: number) => Math.min(share, 1 - share);
const grit = (u: number, v: number) => noise(u, v, 240, 240, 39);

/** Courses of worn blocks of uneven length. */
export const stonework: Painter = (texel, u, v) => {
  const [rows, columns] = [10, 5];
  const row = Math.floor(v * rows);
  const along = (u + cellValue(row, 0, 40)) * columns;
  const jointAt = (n: number) => n + (cellValue((n + columns) % columns, row, 41) - 0.5) * 0.55;
  let block = Math.floor(along);
  block += along < jointAt(block) ? -1 : along >= jointAt(block + 1) ? 1 : 0;
  const joint = Math.min(
    (along - jointAt(block)) / columns,
    (jointAt(block + 1) - along) / columns,
    toEdge(fraction(v * rows)) / rows,
  );
  const [tone, hue] = [42, 43].map((channel) => cellValue((block + columns) % columns, row, channel));
  const rough = fractalNoise(u, v, 24, 4, 44);
  const face = smoothstep(0, 0.009, joint + rough * 0.005 - 0.001);
  texel.fill(PALETTE.stone).mix(hue > 0.5 ? PALETTE.sand : PALETTE.steel, Math.abs(hue - 0.5) * 0.9);
  texel.shade((tone - 0.5) * 0.24 + rough * 0.16 + grit(u, v) * 0.06 - (1 - face) * 0.4);
  texel.alpha = 0.08 + face * (0.45 + tone * 0.15) + rough * 0.4 + grit(u, v) * 0.04;
};

/** Four by four slabs, some cut in two or four, so that it may be shifted by whole slabs. */
export const flagstone: Painter = (texel, u, v) => {
  const cut = Math.floor(cellValue(Math.floor(u * 4), Math.floor(v * 4), 45) * 5);
  const [columns, rows] = [cut & 1 ? 8 : 4, cut & 2 ? 8 : 4];
  const [x, y] = [Math.floor(u * columns) + columns, Math.floor(v * rows) + rows];
  const joint = Math.min(toEdge(fraction(u * columns)) / columns, toEdge(fraction(v * rows)) / rows);
  const [tone, hue] = [cellValue(x, y, 46), cellValue(x, y, 47)];
  const rough = fractalNoise(u, v, 20, 4, 48);
  const crack = tone > 0.72 ? 1 - smoothstep(0, 0.022, Math.abs(fractalNoise(u, v, 6, 3, 52))) : 0;
  const face = smoothstep(0, 0.007, joint + rough * 0.004 - 0.001) * (1 - crack * 0.5);
  texel.fill(PALETTE.stone).mix(hue > 0.5 ? PALETTE.cream : PALETTE.slate, Math.abs(hue - 0.5) * 0.5);
  texel.shade((tone - 0.5) * 0.14 + rough * 0.15 + grit(u, v) * 0.05 - (1 - face) * 0.5);
  texel.alpha = 0.1 + face * 0.55 + rough * 0.2;
};

const _stone = { gap: 0, tone: 0 };

/** The nearest of scattered points, and how far it is to the crack around it. */
function findStone(u: number, v: number, columns: number, rows: number): typeof _stone {
  let [nearest, next] = [9, 9];
  for (let n = 0; n < 9; n++) {
    const [x, y] = [Math.floor(u * columns) + (n % 3) - 1, Math.floor(v * rows) + Math.floor(n / 3) - 1];
    const [column, row] = [(x + columns) % columns, (y + rows) % rows];
    const [across, down] = [x + cellValue(column, row, 53) - u * columns, y + cellValue(column, row, 54) - v * rows];
    const distance = Math.sqrt(across * across + down * down);
    if (distance < nearest) _stone.tone = cellValue(column, row, 55);
    next = Math.min(next, Math.max(distance, nearest));
    nearest = Math.min(nearest, distance);
  }
  _stone.gap = next - nearest;
  return _stone;
}

export const rock: Painter = (texel, u, v) => {
  const rough = fractalNoise(u, v, 12, 5, 56);
  const { gap, tone } = findStone(u + 1 + rough * 0.02, v + 1 + noise(u, v, 9, 9, 62) * 0.015, 4, 8);
  const face = smoothstep(0, 0.16, gap + noise(u, v, 7, 7, 63) * 0.07 + 0.03);
  const stratum = noise(u, v + 1 + rough * 0.02, 2, 36, 64);
  texel.fill(PALETTE.stone).mix(tone > 0.5 ? PALETTE.wood : PALETTE.slate, Math.abs(tone - 0.5) * 0.6);
  texel.shade(rough * 0.2 + stratum * 0.08 + grit(u, v) * 0.08 - (1 - face) * 0.3 - 0.1);
  texel.alpha = 0.12 + face * 0.2 + Math.min(gap, 0.8) * 0.45 + rough * 0.4 + stratum * 0.06 + grit(u, v) * 0.035;
};

export const gravel: Painter = (texel, u, v) => {
  const { gap, tone } = findStone(u, v, 30, 30);
  const rough = fractalNoise(u, v, 8, 5, 65);
  const pebble = tone > 0.72 - rough * 0.5 ? smoothstep(0.1, 0.4, gap) : 0;
  texel.fill(PALETTE.stone).mix(PALETTE.bark, 0.45 * (1 - pebble));
  texel.shade(rough * 0.18 + noise(u, v, 200, 200, 70) * 0.05 - 0.05);
  texel.alpha = 0.35 + pebble * 0.25 + rough * 0.25;
};

export const moss: Painter = (texel, u, v) => {
  texel.fill(PALETTE.leaf).mix(PALETTE.straw, 0.35 + fractalNoise(u, v, 10, 3, 71) * 0.6);
  texel.shade(noise(u, v, 110, 110, 74) * 0.18 - 0.1);
};

export const lava: Painter = (texel, u, v) => {
  const heat = 1 - smoothstep(0, 0.5, findStone(u, v, 7, 7).gap + fractalNoise(u, v, 10, 3, 75) * 0.3);
  texel
    .fill(0x4a1410)
    .mix(PALETTE.orange, smoothstep(0, 0.7, heat))
    .mix(PALETTE.yellow, smoothstep(0.7, 1, heat));
};

/** Mid grey on average. Over a tile of one flat colour, it shows a player that they are moving. */
export const grain: Painter = (texel, u, v) => {
  texel.fill(0x787878).shade(fractalNoise(u, v, 8, 4, 85) * 0.14 + noise(u, v, 100, 100, 89) * 0.06);
};

/** A flame on black, `phase` of the way through its loop. */
export function flame(phase: number): Painter {
  return (texel, u, v) => {
    const lick = fractalNoise(u, v + phase, 4, 2, 78);
    const across = Math.abs(u - 0.5 + noise(0, v + phase, 1, 3, 80) * 0.16 * (1 - v));
    const width = 0.42 * smoothstep(-0.15, 0.75, v) * Math.sqrt(smoothstep(0, 0.3, 1 - v));
    const heat = smoothstep(0, 0.3, width - across + lick * 0.22 * (1 - v)) * smoothstep(0, 0.2, v);
    texel
      .fill(0)
      .mix(0xff5a14, smoothstep(0, 0.3, heat))
      .mix(0xffb43c, smoothstep(0.25, 0.7, heat));
    texel.mix(0xfff3c4, smoothstep(0.7, 1, heat));
  };
}

/** White at the foot, and fading to black with height. */
export const beam: Painter = (texel, u, v) => {
  texel.fill(0).mix(0xffffff, v * v * (0.75 + 0.25 * noise(u, v, 24, 1, 81)));
};
