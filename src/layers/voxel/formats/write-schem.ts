import { Int16, Int32, write } from 'nbtify';
import { type BlockType, FACINGS, splitBlockName } from '../../../world/block-grid.ts';
import type { Structure } from '../structure.ts';
import { nearestTone, toneOf } from '../types/block-tones.ts';
import { DYES } from './legacy-names.ts';
import { DYE_COLORS } from './minecraft-names.ts';

/** Minecraft 1.20.1. Newer versions upgrade it. */
const DATA_VERSION = 3465;

/** Minecraft's name for each of our blocks, where it is not ours too. */
const RENAMED = new Map(
  Object.entries({
    grass: 'grass_block',
    snow: 'snow_block',
    snowy_grass: 'grass_block[snowy=true]',
    stone_brick: 'stone_bricks',
    brick: 'bricks',
    planks: 'oak_planks',
    dark_planks: 'spruce_planks',
    marble: 'quartz_block',
    log: 'oak_log',
    pine_log: 'spruce_log',
    leaves: 'oak_leaves[persistent=true]',
    birch_leaves: 'birch_leaves[persistent=true]',
    pine_leaves: 'spruce_leaves[persistent=true]',
    tall_grass: 'grass',
    red_flower: 'poppy',
    yellow_flower: 'dandelion',
    dry_bush: 'dead_bush',
    metal: 'iron_block',
    lamp: 'glowstone',
    crystal: 'amethyst_cluster',
    magma: 'magma_block',
    gem_ore: 'diamond_ore',
  }),
);
const SAME =
  /^(water|dirt|sand|gravel|clay|ice|stone|cobblestone|sandstone|birch_log|cactus|glass|torch|(coal|iron|gold)_ore|bedrock)$/;
/** What Minecraft's slabs and stairs are called after, for those of ours. */
const MASONRY = new Map(
  Object.entries({
    stone: 'stone',
    cobblestone: 'cobblestone',
    stone_brick: 'stone_brick',
    brick: 'brick',
    sandstone: 'sandstone',
    planks: 'oak',
    dark_planks: 'spruce',
    marble: 'quartz',
  }),
);
const DYE_TONES = DYE_COLORS.map((color) => [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16)));

/** A colour, or a user's own block, becomes the nearest concrete. */
function stateOf(type: BlockType): string {
  const { family, words } = splitBlockName(type.name);
  const material = MASONRY.get(family.replace(/_(slab|stairs)$/, '')) ?? 'stone';
  const half = words.includes('top') ? 'top' : 'bottom';
  if (type.shape === 'slab') return `${material}_slab[type=${half}]`;
  if (type.shape === 'stairs')
    return `${material}_stairs[facing=${words.find((word) => FACINGS.includes(word)) ?? 'north'},half=${half}]`;
  if (family === 'water' && words.length > 0)
    return `water[level=${words[0] === 'falling' ? 8 : 8 - Number(words[0])}]`;
  if (words.includes('lamp')) return 'glowstone';
  const dyed = () =>
    `${DYES[nearestTone(toneOf(type), DYE_TONES)]}_${words.includes('glass') ? 'stained_glass' : 'concrete'}`;
  return RENAMED.get(family) ?? (SAME.test(family) ? family : dyed());
}

/** Sponge's version 2, which every WorldEdit since 7 reads. `types` are those of the structure's palette. */
export function writeSchem(
  { grid, size: [width, height, length] }: Structure,
  types: readonly BlockType[],
): Promise<Uint8Array> {
  const states = ['air', ...types.map(stateOf)];
  const palette = [...new Set(states)];
  const indices = states.map((state) => palette.indexOf(state));
  const cells = new Uint16Array(width * height * length);
  grid.visit((x, y, z, value) => {
    cells[x + (z + y * length) * width] = indices[value];
  });
  const varints = new Int8Array(cells.length * 2);
  let end = 0;
  for (const index of cells) {
    varints[end++] = index < 128 ? index : index | 128;
    if (index >= 128) varints[end++] = index >> 7;
  }
  const root = {
    Version: new Int32(2),
    DataVersion: new Int32(DATA_VERSION),
    Width: new Int16(width),
    Height: new Int16(height),
    Length: new Int16(length),
    Offset: new Int32Array(3),
    PaletteMax: new Int32(palette.length),
    Palette: Object.fromEntries(palette.map((state, index) => [`minecraft:${state}`, new Int32(index)])),
    BlockData: varints.subarray(0, end),
    BlockEntities: [],
  };
  return write(root, { rootName: 'Schematic', endian: 'big', compression: 'gzip', bedrockLevel: false });
}
