import type { BlockFile } from './block-definition.ts';

const natural = (texture: BlockFile['texture'], material: string): BlockFile => ({ texture, material, varies: true });
const log = (side: string): BlockFile => ({ texture: { top: 'log_top', side }, material: 'wood' });
const leaves = (texture: string): BlockFile => ({ ...natural(texture, 'leaves'), look: 'cutout' });
const plant = (texture: string): BlockFile => ({ ...natural(texture, 'grass'), shape: 'plant', look: 'cutout' });

/** A block with its slab and its stairs. */
function masonry(name: string, block: BlockFile): Record<string, BlockFile> {
  return {
    [name]: block,
    [`${name}_slab`]: { ...block, shape: 'slab' },
    [`${name}_stairs`]: { ...block, shape: 'stairs' },
  };
}

/** In the order that menus show them. Water is added by the table, since it is the one liquid. */
export const BUILT_IN_BLOCKS: Readonly<Record<string, BlockFile>> = {
  grass: natural({ top: 'grass_top', side: 'grass_side', bottom: 'dirt' }, 'grass'),
  dirt: natural('dirt', 'dirt'),
  sand: { ...natural('sand', 'sand'), falls: true },
  gravel: { ...natural('gravel', 'gravel'), falls: true },
  clay: natural('clay', 'mud'),
  snow: natural('snow', 'snow'),
  snowy_grass: natural({ top: 'snow', side: 'snow_side', bottom: 'dirt' }, 'snow'),
  ice: { texture: 'ice', look: 'translucent', material: 'ice' },
  ...masonry('stone', natural('stone', 'stone')),
  ...masonry('cobblestone', { texture: 'cobblestone' }),
  ...masonry('stone_brick', { texture: 'stone_brick' }),
  ...masonry('brick', { texture: 'brick' }),
  ...masonry('sandstone', { texture: { top: 'sandstone_top', side: 'sandstone' } }),
  ...masonry('planks', { texture: 'planks', material: 'wood' }),
  ...masonry('dark_planks', { texture: 'dark_planks', material: 'wood' }),
  ...masonry('marble', { texture: 'marble' }),
  log: log('log'),
  birch_log: log('birch_log'),
  pine_log: log('pine_log'),
  leaves: leaves('leaves'),
  birch_leaves: leaves('birch_leaves'),
  pine_leaves: leaves('pine_leaves'),
  cactus: { texture: { top: 'cactus_top', side: 'cactus' }, material: 'leaves' },
  tall_grass: plant('tall_grass'),
  red_flower: plant('red_flower'),
  yellow_flower: plant('yellow_flower'),
  dry_bush: plant('dry_bush'),
  glass: { texture: 'glass', look: 'translucent', material: 'glass' },
  metal: { texture: 'metal', material: 'metal' },
  lamp: { texture: 'lamp', light: 15, material: 'glass' },
  torch: { texture: 'torch', shape: 'plant', look: 'cutout', light: 13, material: 'wood' },
  crystal: { ...plant('crystal'), light: 10, material: 'glass' },
  magma: { ...natural('magma', 'stone'), light: 12 },
  coal_ore: natural('coal_ore', 'stone'),
  iron_ore: natural('iron_ore', 'stone'),
  gold_ore: natural('gold_ore', 'stone'),
  gem_ore: natural('gem_ore', 'stone'),
  bedrock: { ...natural('bedrock', 'stone'), breakable: false },
};
