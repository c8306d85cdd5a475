import { MARKER_COLORS } from '../../../generate/level-picture.ts';

const USUAL = new Map(
  Object.entries({ danger: '#ff5449', reward: '#ffcf33', entry: '#3ddc6e', exit: '#3aa0ff', story: '#b892ff' }),
);
const SPARE = ['#22d3c5', '#ff7ac6', '#b5e04a', '#ff9a52', '#8fb4ff'];

/** `layers` are all of the rules', with their own after the usual ones. */
export function colorOfLayer(layer: string, layers: readonly string[]): string {
  return USUAL.get(layer) ?? SPARE[Math.max(layers.indexOf(layer) - USUAL.size, 0) % SPARE.length];
}

export function colorOfMarker(kind: string): string {
  return MARKER_COLORS.get(kind === 'door' ? 'key' : kind) ?? '#aab4c5';
}
