import { InputError } from '../../core/errors.ts';
import type { Lump } from './formats/lump.ts';

/**
 * Records can name the same data again and again, so a small file could ask for any amount of memory.
 * Each of these is several times what the compilers can write.
 */
export const MAP_LIMITS = {
  'nodes and brushes in its trees': 16_000_000,
  'brush sides': 4_000_000,
  faces: 1_000_000,
  vertices: 16_000_000,
  triangles: 32_000_000,
  'triangles under overlays': 4_000_000,
  'lightmap texels': 8 * 4096 * 4096,
} as const;

export function checkMapLimit(lump: Lump, count: number, what: keyof typeof MAP_LIMITS): void {
  if (count <= MAP_LIMITS[what]) return;
  throw new InputError(`The map has more than the limit of ${MAP_LIMITS[what]} ${what}.`, lump.where);
}
