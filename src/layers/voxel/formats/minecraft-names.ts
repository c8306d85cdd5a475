import { DYES, modernState } from './legacy-names.ts';

/** Our own picks for Minecraft's sixteen dyes, in the order of `DYES`. */
export const DYE_COLORS =
  '#e6e8e8 #e8731c #b445b0 #3aa4d4 #f2c02a #68b020 #e486a6 #444a4e #8f8f88 #1a8490 #7229a6 #34389a #6b4528 #526a22 #9c2a24 #17181c'.split(
    ' ',
  );
const CLAY_COLOR = '#96604a';
/** What an unknown block becomes. */
export const STAND_IN = '#9a9a9a';

/** The first pattern that a name holds decides. `air` is for fittings too small to be worth a whole cell. */
const NEAREST = (
  [
    [
      'air',
      'door$|fence_gate|button|pressure_plate|sign$|banner|carpet|rail$|lever|redstone_wire|repeater|comparator|tripwire|ladder|vines?(_plant)?$|potted_|flower_pot|skull|_head$|^barrier|^light$|cobweb|lily_pad|^snow$|portal$|gateway|moving_piston|chain$|lichen|sculk_vein|_rod$|cocoa|_egg$|frogspawn|cake$|candle|brewing_stand|^bell$|petals|leaf_litter|spore_blossom|hanging_roots|dripleaf|scaffolding|^conduit',
    ],
    ['water', '^water$|bubble_column|kelp$|kelp_plant|seagrass|sea_pickle|coral(_wall)?(_fan)?$'],
    ['torch', 'torch$|^(soul_)?(lantern|fire|campfire)$'],
    ['crystal', 'amethyst_(bud|cluster)|pointed_dripstone'],
    ['lamp', 'glowstone|lantern|lamp$|shroomlight|froglight|beacon|bulb$'],
    ['magma', '^lava$|magma'],
    ['coal_ore', 'coal_ore'],
    ['iron_ore', '(iron|copper|quartz)_ore|ancient_debris'],
    ['gold_ore', 'gold_ore'],
    ['gem_ore', '_ore$'],
    ['glass', 'glass|iron_bars|spawner|^vault'],
    ['ice', '(^|_)ice$'],
    ['birch_leaves', 'birch_leaves'],
    ['pine_leaves', 'spruce_leaves'],
    ['leaves', 'leaves$|azalea$|mangrove_roots'],
    ['dry_bush', 'dead_bush|^wheat|mushroom$|fungus$|nether_wart$|_roots$|dry_grass'],
    ['yellow_flower', 'dandelion|sunflower|daisy|bluet|lily_of|torchflower|wildflowers'],
    ['red_flower', 'poppy|tulip|rose|orchid|allium|cornflower|lilac|peony|eyeblossom|pitcher'],
    [
      'tall_grass',
      '^(short_|tall_)?grass$|fern$|sapling|sugar_cane|carrots|potatoes|beetroots|(melon|pumpkin)_stem|bush$|^bamboo$|sprouts|propagule',
    ],
    ['birch_log', '^birch_(log|wood)'],
    ['pine_log', '^(spruce|dark_oak)_(log|wood)'],
    ['log', '^(?!stripped).*_(log|wood)$'],
    ['#7c3a56', 'crimson'],
    ['#2c6f68', 'warped'],
    ['#ad5f33', 'acacia|red_sand|pumpkin|honey|resin'],
    ['#e0b0aa', 'cherry'],
    ['dark_planks', 'spruce|dark_oak|mangrove|barrel|jukebox|note_block'],
    [
      'planks',
      'oak|birch|jungle|bamboo|planks|bookshelf|chest$|_table$|composter|lectern|loom|bee(hive|_nest)|piston|daylight',
    ],
    ['#4a2026', 'nether_brick'],
    ['#7a3434', 'netherrack|wart_block|^tnt|redstone_block|red_mushroom|fire_coral'],
    ['#1e1a28', 'obsidian|coal_block|sculk|respawn_anchor'],
    ['#34303a', 'blackstone|netherite|^(smooth_|polished_)?basalt'],
    ['#4c4c52', 'deepslate'],
    ['#5aa090', 'prismarine|oxidized|weathered'],
    ['#bd6b4e', 'copper'],
    ['#a47aa6', 'purpur|chorus|amethyst|shulker|(brain|bubble)_coral'],
    ['#98684f', 'granite|dripstone|mud_brick|packed_mud|brown_mushroom|command_block|decorated_pot'],
    ['#f0cc3c', 'gold_block|sponge|hay_block|horn_coral'],
    ['#62dcd4', 'diamond_block'],
    ['#2cc058', 'emerald_block'],
    ['#24469a', 'lapis_block|tube_coral'],
    ['#6c9c34', 'slime|melon|moss_block|kelp_block'],
    ['marble', 'quartz|diorite|calcite|bone_block|mushroom_stem|target'],
    ['metal', 'iron_block|anvil|cauldron|hopper|structure_block|jigsaw|heavy_core'],
    ['sandstone', 'sandstone|end_stone|end_portal_frame'],
    ['stone_brick', 'stone_brick|tuff_brick'],
    ['brick', 'brick'],
    ['cobblestone', 'cobblestone|furnace|dispenser|dropper|observer|smoker|crafter'],
    ['stone', 'stone|andesite|tuff'],
    ['grass', 'grass_block|mycelium'],
    ['dirt', 'dirt|_path$|podzol|farmland|^mud$|soul_s(and|oil)'],
    ['snow', 'snow'],
    ['sand', 'sand$'],
    ['gravel', 'gravel$'],
    ['clay', '^clay$'],
    ['cactus', '^cactus$'],
    ['bedrock', '^bedrock$'],
    [CLAY_COLOR, '^terracotta$'],
  ] as const
).map(([block, pattern]) => [block, new RegExp(pattern)] as const);

const DYED = new RegExp(`^(${DYES.join('|')})_(wool|concrete|stained_glass|(?:glazed_)?terracotta|shulker_box|bed)`);
const HAS_STAIRS = /^(#|(stone|cobblestone|stone_brick|brick|sandstone|planks|dark_planks|marble)$)/;

function mixColors(a: string, b: string): string {
  const part = (color: string, at: number) => Number.parseInt(color.slice(at, at + 2), 16);
  return `#${[1, 3, 5].map((at) => ((part(a, at) + part(b, at)) >> 1).toString(16).padStart(2, '0')).join('')}`;
}

function dyedBlock([, dye, kind]: RegExpExecArray): string {
  const color = DYE_COLORS[DYES.indexOf(dye)];
  if (kind === 'stained_glass') return `${color}[glass]`;
  return kind === 'bed' ? `${color}[slab]` : kind === 'terracotta' ? mixColors(color, CLAY_COLOR) : color;
}

/** The name of the block or colour that is nearest to a Minecraft block state or legacy pair. Undefined if none is. */
export function nearestBlock(written: string): string | undefined {
  const state = /^\d+:\d+/.test(written) ? modernState(written) : written;
  const [, name, properties = ''] = /^(?:[^:[]*:)?([^[]*)(?:\[(.*)\])?/.exec(state?.toLowerCase() ?? '')!;
  if (name === 'air') return name;
  const dyed = DYED.exec(name);
  const block = dyed ? dyedBlock(dyed) : NEAREST.find(([, pattern]) => pattern.test(name))?.[0];
  const property = (key: string) => new RegExp(`(?:^|,)${key}=(\\w+)`).exec(properties)?.[1];
  const shape = /_(slab|stairs)$/.exec(name)?.[1];
  if (block === 'grass' && property('snowy') === 'true') return 'snowy_grass';
  if (!block || !shape || !HAS_STAIRS.test(block) || property('type') === 'double') return block;
  const facing = shape === 'stairs' ? /^(east|south|west)$/.exec(property('facing') ?? '')?.[0] : undefined;
  const words = [facing, (property('half') ?? property('type')) === 'top' && 'top'].filter(Boolean);
  if (block.startsWith('#')) return `${block}[${[shape, ...words].join()}]`;
  return `${block}_${shape}${words.length > 0 ? `[${words.join()}]` : ''}`;
}

/** How an unknown state is listed: by its name, or a legacy pair by its id. */
export function listedName(state: string): string {
  return state
    .replace(/\[.*/, '')
    .replace(/^\d+:\d+ /, '')
    .replace(/^(\d+):\d+$/, 'id $1');
}
