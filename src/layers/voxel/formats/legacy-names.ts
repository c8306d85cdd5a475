// Minecraft up to 1.12 numbered its blocks. These give each the name that it has had since, or one that is as good.

export const DYES =
  'white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black'.split(' ');
const WOODS = ['oak', 'spruce', 'birch', 'jungle', 'acacia', 'dark_oak'];
const SLABS = ['stone', 'sandstone', 'oak', 'cobblestone', 'brick', 'stone_brick', 'nether_brick', 'quartz'];
const STONES = ['stone', 'granite', 'granite', 'diorite', 'diorite', 'andesite', 'andesite'];
const STAIR_FACINGS = ['east', 'west', 'south', 'north'];

/** By id, sixteen to a line. `$` is a dye, `@` a wood and `%` a slab's material, each chosen by the data. */
const NAMES =
  `air stone grass_block dirt cobblestone @_planks sapling bedrock water water lava lava sand gravel gold_ore iron_ore
coal_ore @_log @_leaves sponge glass lapis_ore lapis_block dispenser sandstone note_block red_bed rail rail piston cobweb grass
dead_bush piston piston_head $_wool moving_piston dandelion poppy brown_mushroom red_mushroom gold_block iron_block % %_slab bricks tnt bookshelf
mossy_cobblestone obsidian torch fire spawner oak_stairs chest redstone_wire diamond_ore diamond_block crafting_table wheat farmland furnace furnace sign
oak_door ladder rail cobblestone_stairs sign lever pressure_plate iron_door pressure_plate redstone_ore redstone_ore redstone_torch redstone_torch button snow ice
snow_block cactus clay sugar_cane jukebox oak_fence pumpkin netherrack soul_sand glowstone nether_portal jack_o_lantern cake repeater repeater $_stained_glass
oak_trapdoor stone stone_bricks brown_mushroom_block red_mushroom_block iron_bars glass_pane melon pumpkin_stem melon_stem vine oak_fence_gate brick_stairs stone_brick_stairs mycelium lily_pad
nether_bricks nether_brick_fence nether_brick_stairs nether_wart enchanting_table brewing_stand cauldron end_portal end_portal_frame end_stone dragon_egg redstone_lamp redstone_lamp @_planks @_slab cocoa
sandstone_stairs emerald_ore ender_chest tripwire_hook tripwire emerald_block spruce_stairs birch_stairs jungle_stairs command_block beacon cobblestone_wall flower_pot carrots potatoes button
skull anvil chest pressure_plate pressure_plate comparator comparator daylight_detector redstone_block nether_quartz_ore hopper quartz_block quartz_stairs rail dropper $_terracotta
$_stained_glass_pane acacia_leaves dark_oak_log acacia_stairs dark_oak_stairs slime_block barrier iron_trapdoor prismarine sea_lantern hay_block $_carpet terracotta coal_block packed_ice tall_grass
banner banner daylight_detector red_sandstone red_sandstone_stairs red_sandstone red_sandstone_slab spruce_fence_gate birch_fence_gate jungle_fence_gate dark_oak_fence_gate acacia_fence_gate spruce_fence birch_fence jungle_fence dark_oak_fence
acacia_fence spruce_door birch_door jungle_door acacia_door dark_oak_door end_rod chorus_plant chorus_flower purpur_block purpur_pillar purpur_stairs purpur_block purpur_slab end_stone_bricks beetroots
dirt_path end_gateway command_block command_block ice magma_block nether_wart_block red_nether_bricks bone_block barrier observer`
    .split(/\s+/)
    .concat(
      DYES.map((dye) => `${dye}_shulker_box`),
      DYES.map((dye) => `${dye}_glazed_terracotta`),
      '$_concrete',
      '$_concrete_powder',
    );

/** A block state for `id:data`, which may be followed by the file's own name for that id. Undefined if it is unknown. */
export function modernState(pair: string): string | undefined {
  const [, written, variant, own] = /^(\d+):(\d+) ?(.*)$/.exec(pair)!;
  const [id, data] = [Number(written), Number(variant)];
  if (own !== '' && !own.startsWith('minecraft:')) return own;
  if (id === 1) return STONES[data] ?? 'stone';
  const wood = WOODS[data & (/log|leaves/.test(NAMES[id]) ? 3 : 7)] ?? 'oak';
  const name = NAMES[id]
    ?.replace('$', DYES[data])
    .replace('@', wood)
    .replace('%', SLABS[data & 7]);
  if (name?.endsWith('_stairs'))
    return `${name}[facing=${STAIR_FACINGS[data & 3]},half=${data & 4 ? 'top' : 'bottom'}]`;
  return name?.endsWith('_slab') && data & 8 ? `${name}[type=top]` : name;
}
