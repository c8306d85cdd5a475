import { atan2, cos } from '../../../core/math.ts';
import { type Dab, grain, type Painter, patches, pebble, SIDE, span } from './tile.ts';

const MIDDLE = (SIDE - 1) / 2;
const STEM = 0x4f8f38;

const bark =
  (hex: number, channel: number): Painter =>
  (x, y) => {
    const ridge = (column: number) => patches(column, y, 11, 3, channel);
    const slope = ridge(x) - ridge(x - 1);
    return [hex, (ridge(x) < -0.4 ? -0.22 : 0.04) + 0.2 * slope + 0.04 * grain(x, y >> 1, 1)];
  };

/** Each leaf is lit from above, with gaps between some. */
const foliage =
  (hex: number, count: number, channel: number): Painter =>
  (x, y) => {
    const { value, dx, dy, border, distance } = pebble(x, y, count, channel);
    if (border < 1.5 && distance * count > 15 && patches(x, y, 8, 8, channel) > -0.15) return undefined;
    return [hex, border < 0.7 ? -0.22 : 0.04 + 0.11 * value - (0.003 * dx + 0.008 * dy) * count];
  };

/** Where it is rooted, how tall it is, and how far its tip leans. */
type Blade = readonly [root: number, height: number, lean: number];

/** How far up a blade the texel is, from 0 to 1, and which blade that is. */
function onBlade(x: number, y: number, blades: readonly Blade[], width: number): [number, number] | undefined {
  for (const [index, [root, height, lean]] of blades.entries()) {
    const way = (SIDE - 1 - y) / height;
    if (way <= 1 && Math.abs(x - root - lean * way * way) <= 0.5 + width * (1 - way)) return [way, index];
  }
  return undefined;
}

const tuft =
  (hex: number, width: number, ...blades: Blade[]): Painter =>
  (x, y) => {
    const found = onBlade(x, y, blades, width);
    return found && [hex, 0.3 * found[0] - 0.14 + 0.07 * grain(found[1], 0, 2)];
  };

function flower(petal: number, heart: number, ...heads: (readonly [number, number, number])[]): Painter {
  const stems = heads.map(([x, y]): Blade => [15, SIDE - 1 - y, x - 15]);
  const green = tuft(STEM, 0.5, ...stems, [14, 7, -7], [17, 8, 6]);
  return (x, y) => {
    for (const [headX, headY, radius] of heads) {
      const distance = span(x - headX, y - headY);
      if (distance < 1.2) return [heart];
      if (distance < radius + 0.7 * cos(5 * atan2(x - headX, headY - y))) return [petal, 0.04 * (headY - y)];
    }
    return green(x, y);
  };
}

/** Where it is rooted, its height, its lean and its half width. */
const SHARDS = [
  [16, 25, 1, 3.4],
  [11, 15, -6, 2.6],
  [21, 17, 6, 2.6],
];

export const GROWTH: Record<string, Painter> = {
  log: bark(0x78593a, 3),
  pine_log: bark(0x5f4732, 4),
  birch_log: (x, y) =>
    patches(x, y, 5, 16, 5) > 0.6 ? [0x45413b, 0.2 * grain(x, y, 6)] : [0xd9d5c8, 0.05 * patches(x, y, 4, 16, 7)],
  log_top(x, y) {
    const [dx, dy] = [Math.abs(x - MIDDLE), Math.abs(y - MIDDLE)];
    if (Math.max(dx, dy) > 13.6) return [0x6b4e2e, 0.1 * grain(x, y, 8)];
    const ring = (Math.max(dx, dy) + span(dx, dy)) / 2 + 0.7 * patches(x, y, 4, 4, 9);
    return [0xbf9a62, ring % 3.4 < 1.1 ? -0.14 : 0.03];
  },
  leaves: foliage(0x4f8a41, 6, 10),
  birch_leaves: foliage(0x7ba24f, 7, 14),
  pine_leaves(x, y) {
    const needle = (y + Math.abs(((x + (y >> 3) * 4) & 7) - 4)) & 3;
    if (needle >= 2 && patches(x, y, 8, 8, 18) > 0.3) return undefined;
    return [0x41744f, 0.14 - 0.11 * needle + 0.08 * patches(x, y, 4, 4, 19)];
  },
  cactus: (x, y) =>
    x % 8 === 3 && (y + (x >> 3) * 4) % 8 < 2 ? [0xe9e2b0] : [0x4f8c3c, 0.12 - 0.07 * Math.abs((x % 8) - 3)],
  cactus_top: (x, y) => [0x5d9a44, 0.1 * cos(8 * atan2(x - MIDDLE, y - MIDDLE))],
  tall_grass: tuft(
    0x6a9f48,
    0.8,
    [15, 21, 2],
    [11, 16, -4],
    [19, 17, 5],
    [7, 11, -4],
    [24, 12, 4],
    [13, 10, -1],
    [21, 8, 0],
  ),
  dry_bush: tuft(0x94703e, 0.3, [15, 21, -2], [16, 17, 7], [15, 15, -9], [16, 10, 11], [15, 8, -11], [16, 19, 3]),
  red_flower: flower(0xd2413a, 0x3a2420, [13, 12, 3.8], [22, 18, 2.8]),
  yellow_flower: flower(0xf2cd3c, 0xc9781e, [18, 14, 3.4], [9, 18, 2.8]),
  torch(x, y): Dab {
    const out = Math.abs(x - MIDDLE);
    const flame = span(out * (y < 11 ? 1.7 : 1.1), y - 11);
    if (y < 15 && flame < 6 - (y > 11 ? 2 : 0)) return [flame < 2.4 ? 0xfff3c4 : flame < 4 ? 0xffc347 : 0xf58426];
    return y >= 15 && out < 2 ? [y < 18 ? 0x3d3029 : 0x7a5630, x < MIDDLE ? 0.05 : -0.15] : undefined;
  },
  crystal(x, y) {
    for (const [root, height, lean, width] of SHARDS) {
      const way = (SIDE - 1 - y) / height;
      const across = (x - root - lean * way) / (width * Math.min(1, (1 - way) * 3.5));
      if (way < 1 && Math.abs(across) < 1) return [across < -0.3 ? 0xc9f6fb : across < 0.4 ? 0x74d6ee : 0x4a9fe0];
    }
    return undefined;
  },
};
