import type { BuilderState } from '../../sim/state.ts';
import { splitBlockName } from '../../world/block-grid.ts';
import { capitalize } from './fields.tsx';

export const BLOCK_MODES: Record<BuilderState['mode'], { label: string; help: string }> = {
  build: { label: 'Build', help: 'Choose a slot, then the block to put in it.' },
  select: { label: 'Select', help: 'Mark two corners, one with each button.' },
  prop: { label: 'To prop', help: 'Click a build to turn it into a prop that can be thrown.' },
};

/** `Brick stairs`, for `brick_stairs`. */
export function blockLabel(name: string): string {
  const { family, words } = splitBlockName(name);
  return capitalize([family.replaceAll('_', ' '), ...words].join(' '));
}
