import type { NamedGrid } from '../cells/sparse-grid.ts';

/** Of a file, once unpacked. */
export const MOST_FILE_BYTES = 512 * 1024 * 1024;
/** Cells that a file may describe, empty ones and repeats among them. */
export const MOST_FILE_CELLS = 268_435_456;

/** What any format holds. Its palette has our names for `vox`, and else Minecraft's states, or legacy `id:data` pairs. */
export interface VoxelFile extends NamedGrid {
  format: 'vox' | 'sponge' | 'schematic' | 'litematic' | 'structure';
  version: number | null;
}
