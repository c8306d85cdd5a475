import { hashCell } from '../../core/hash.ts';
import { around, type Box, box } from '../yard/parts.ts';

/** The side of a tile, in metres. */
export const TILE = 2;

const GRASS_TINTS = ['#ffffff', '#e9f7dc', '#f6ffe8'];
// A channel for each use, or deep tiles would always be the pale ones.
const [TINT_CHANNEL, DEPTH_CHANNEL, ROOT_CHANNEL] = [1, 2, 3];

/** Rows run away from the start, as on a map: `#` is grass, `o` is paving, `T` has a tree and `.` is sky. */
export function island([x, y, z]: readonly [number, number, number], rows: readonly string[]): Box[] {
  return rows.flatMap((row, line) =>
    [...row].flatMap((mark, column) => {
      if (mark === '.') return [];
      const tileX = x + (column - (row.length - 1) / 2) * TILE;
      const tileZ = z + (line - (rows.length - 1) / 2) * TILE;
      const pick = (channel: number) => hashCell(tileX, y, tileZ, channel);
      const slab = (width: number, top: number, bottom: number, material: Box['material'], color?: string) =>
        box(around(tileX, width), [y + bottom, y + top], around(tileZ, width), material, color);
      const depth = 0.9 + pick(DEPTH_CHANNEL) * 0.9;
      return [
        mark === 'o'
          ? slab(TILE, 0, -0.3, 'paving')
          : slab(TILE, 0, -0.3, 'grass', GRASS_TINTS[Math.floor(pick(TINT_CHANNEL) * 3)]),
        slab(TILE - 0.16, -0.3, -depth, 'stone'),
        slab(TILE - 0.9, -depth, -depth - 0.3 - pick(ROOT_CHANNEL) * 0.9, 'stone', '#c9c2bb'),
        ...(mark === 'T'
          ? [slab(0.3, 1.3, 0, 'timber', '#a58468'), slab(1.7, 2.4, 1.3, 'leaves'), slab(1.1, 3.1, 2.4, 'leaves')]
          : []),
      ];
    }),
  );
}
