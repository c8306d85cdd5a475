import type { BuilderState } from '../state.ts';

const FIRST_HOTBAR = ['planks', 'cobblestone', 'brick', 'glass', 'planks_slab', 'planks_stairs', 'lamp'];

export const HOTBAR_SLOTS = FIRST_HOTBAR.length;

export function createBuilderState(): BuilderState {
  return { mode: 'build', hotbar: [...FIRST_HOTBAR], slot: 0, repeatIn: 0, corners: [], paste: null };
}
