import type { Material } from '../assets/surface.ts';

/** The columns and rows in one repeat of a texture, and the share of a column that each row is shifted by. */
export type TilePattern = readonly [columns: number, rows: number, stagger: number];

/** How the built-in materials are laid. A test holds this to the joints that their painters draw. */
export const TILE_PATTERNS: ReadonlyMap<string, TilePattern> = new Map<string, TilePattern>([
  ['concrete', [2, 2, 0]],
  ['brick', [6, 18, 0.5]],
  ['stone', [4, 8, 0.375]],
  ['paving', [4, 6, 0.5]],
  ['tile', [8, 8, 0]],
  ['roof', [8, 6, 0]],
  ['wood', [1, 10, 0.3]],
  ['metal', [2, 2, 0]],
]);

/** A file's own material may have any name, but it never asks for `mottle`. */
export function tilePatternOf({ name, texture, mottle }: Material): TilePattern | undefined {
  return texture && mottle ? TILE_PATTERNS.get(name) : undefined;
}
