import { grain, type Painter, patches, pebble } from './tile.ts';

const GRASS = 0x68974a;
const SNOW = 0xe9f0f7;

const soft =
  (hex: number, strength: number, channel: number): Painter =>
  (x, y) => [
    hex,
    strength * (0.6 * patches(x, y, 4, 4, channel) + 0.6 * patches(x, y, 16, 16, channel + 1) + 0.3 * grain(x, y, 2)),
  ];

const dirt: Painter = (x, y) => {
  const { value, dy, distance } = pebble(x, y, 5, 3);
  if (value > 0.45 && distance < 1.7) return [0x9a8570, dy < 0 ? 0.05 : -0.12];
  return [0x866446, 0.07 * patches(x, y, 8, 10, 6) + 0.05 * grain(x >> 1, y >> 1, 7) + 0.03 * grain(x, y, 8)];
};

const grassTop: Painter = (x, y) => {
  const isTuft = (row: number) => grain(x, row, 9) > 0.9;
  const blade = isTuft(y) || isTuft(y + 1) ? 0.1 : isTuft(y - 1) ? -0.09 : 0;
  return [GRASS, blade + 0.04 * patches(x, y, 8, 8, 10) + 0.045 * grain(x >> 1, y >> 1, 11)];
};

/** Dirt under a ragged fringe, which shades it. */
const fringed =
  (top: Painter, depth: number): Painter =>
  (x, y) => {
    const below = y - Math.round(depth + 2.5 * patches(x, 0, 8, 1, 12) + 1.6 * grain(x >> 1, 0, 13));
    const [hex, shade = 0] = (below < 0 ? top : dirt)(x, y)!;
    return [hex, shade - (below === -1 ? 0.12 : below === 0 ? 0.3 : below === 1 ? 0.16 : 0)];
  };

const stone: Painter = (x, y) => {
  const height = (row: number) => Math.round(1.6 * patches(x, row, 4, 8, 14) + 0.5 * patches(x, row, 8, 16, 15));
  const ledge = height(y) - height(y - 1);
  return [0x858789, 0.025 * height(y) + 0.055 * Math.sign(ledge) + 0.03 * grain(x, y, 16)];
};

const ore =
  (hex: number, channel: number): Painter =>
  (x, y) => {
    const { value, dx, dy } = pebble(x, y, 4, channel);
    const out = Math.abs(dx) * 0.8 + Math.abs(dy) - (2.4 + value);
    if (value < -0.5 || out > 1 || (out > 0 && dy < 0)) return stone(x, y);
    return out > 0 ? [0x858789, -0.3] : [hex, dx + dy < -1 ? 0.25 : dx + dy > 1 ? -0.2 : 0];
  };

/** Rounded stones, lit from above. */
export const stones =
  (hex: number, count: number, gap: number, variety: number, channel: number): Painter =>
  (x, y) => {
    const { value, dx, dy, border } = pebble(x, y, count, channel);
    if (border < gap) return [hex, -0.3];
    return [hex, 0.05 + variety * value - (0.004 * dx + 0.007 * dy) * count + 0.03 * grain(x, y, 17)];
  };

const snow = soft(SNOW, 0.03, 18);

export const GROUND: Record<string, Painter> = {
  plain: () => [0xffffff],
  grass_top: grassTop,
  grass_side: fringed(grassTop, 10),
  dirt,
  sand: (x, y) => [0xe0cf98, 0.03 * patches(x, y, 4, 10, 20) + 0.035 * grain(x, y, 21)],
  gravel: stones(0x8a8683, 8, 0.45, 0.16, 22),
  clay: soft(0x9ba1ad, 0.05, 25),
  snow,
  snow_side: fringed(snow, 11),
  ice: (x, y) =>
    pebble(x, y, 2, 27).border < 0.7 ? [0xe4f4ff, 0, 0.85] : [0xa5cdf0, 0.06 * patches(x, y, 4, 4, 30), 0.7],
  water: (x, y) => [0x2f84b4, 0.08 * patches(x, y, 4, 8, 31), 0.75],
  stone,
  bedrock: stones(0x38383c, 5, 0.8, 0.35, 32),
  magma(x, y) {
    const { border, value } = pebble(x, y, 3, 35);
    if (border < 2.2) return [border < 0.9 ? 0xffc24a : 0xe2591c];
    return [border < 3.2 ? 0x8c2c14 : 0x47231e, 0.15 * value + 0.1 * grain(x, y, 38)];
  },
  coal_ore: ore(0x2b2c31, 40),
  iron_ore: ore(0xcf9f7e, 43),
  gold_ore: ore(0xf0c53e, 46),
  gem_ore: ore(0x4fd6cc, 49),
};
