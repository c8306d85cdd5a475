import { hashCell } from '../../core/hash.ts';
import type { Vec3 } from '../../core/vec3.ts';
import type { CellStore } from './cells/cell-store.ts';
import type { BlockTable } from './types/block-table.ts';

/** The share of the radius by which the rim is ragged. */
const RAGGED = 0.2;

/** Empties the cells whose middles are in the ball. Water and unbreakable blocks stay. */
export function digCrater(store: CellStore, table: BlockTable, center: Readonly<Vec3>, radius: number): void {
  const air = table.type('air').id;
  for (let y = Math.floor(center.y + radius); y >= center.y - radius - 1; y--) {
    for (let x = Math.floor(center.x - radius); x <= center.x + radius; x++) {
      for (let z = Math.floor(center.z - radius); z <= center.z + radius; z++) {
        const [dx, dy, dz] = [x + 0.5 - center.x, y + 0.5 - center.y, z + 0.5 - center.z];
        if (Math.sqrt(dx * dx + dy * dy + dz * dz) > radius * (1 - RAGGED * hashCell(x, y, z, 0))) continue;
        const { shape, breakable } = table.blocks[store.get(x, y, z)];
        if (breakable && shape !== 'none' && shape !== 'liquid') store.set(x + 0, y + 0, z + 0, air);
      }
    }
  }
}
