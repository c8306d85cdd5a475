import { linearToSrgb, rgbFromHex } from '../../../core/color.ts';
import type { BlockType } from '../../../world/block-grid.ts';

/** The one colour that stands for each built-in block, where there is no room for its picture. */
const TONES = new Map(
  Object.entries({
    water: 0x3a7ab8,
    grass: 0x69a23f,
    dirt: 0x86603f,
    sand: 0xe0cf98,
    gravel: 0x8a8683,
    clay: 0x9ba1ad,
    snow: 0xf0f5fa,
    snowy_grass: 0xe8eff4,
    ice: 0xa5cdf0,
    stone: 0x858789,
    cobblestone: 0x767779,
    stone_brick: 0x7d8084,
    brick: 0xa5543e,
    sandstone: 0xd6c086,
    planks: 0xb88c54,
    dark_planks: 0x5f4128,
    marble: 0xe6e3dc,
    log: 0x6b4e2e,
    birch_log: 0xd9d5c8,
    pine_log: 0x4a3522,
    leaves: 0x468a35,
    birch_leaves: 0x7fab48,
    pine_leaves: 0x33653f,
    cactus: 0x4f8c3c,
    tall_grass: 0x74ad45,
    red_flower: 0xd2413a,
    yellow_flower: 0xf2cd3c,
    dry_bush: 0x94703e,
    glass: 0xcfe8ee,
    metal: 0xb9bec4,
    lamp: 0xffe2a0,
    torch: 0xffb347,
    crystal: 0x8fe0f0,
    magma: 0xe2591c,
    coal_ore: 0x55565a,
    iron_ore: 0xa68d7c,
    gold_ore: 0xb8a45c,
    gem_ore: 0x6aaeb0,
    bedrock: 0x38383c,
  }),
);

/** Red, green and blue bytes. A user's own block has its `color`. */
export function toneOf({ family, color }: BlockType): number[] {
  const tone = rgbFromHex(TONES.get(family.replace(/_(slab|stairs)$/, '')) ?? 0xffffff);
  return tone.map((part, channel) => Math.round(linearToSrgb(part * color[channel]) * 255));
}

/** The place in `choices` of the colour most like `tone`. */
export function nearestTone(tone: readonly number[], choices: readonly (readonly number[])[]): number {
  const distances = choices.map((choice) =>
    choice.reduce((sum, part, channel) => sum + (part - tone[channel]) * (part - tone[channel]), 0),
  );
  return distances.indexOf(Math.min(...distances));
}
