import type { CellStore } from '../cells/cell-store.ts';
import { BOTTOM, CHUNK_BITS, columnIndex, TOP } from '../cells/column.ts';
import { Kind, kindOf, type Traits } from '../cells/traits.ts';
import { LAMP, OPEN_SKY, readLight } from '../light/levels.ts';
import type { LoadedColumns } from './loaded-columns.ts';

/** Each from 0 to 15. */
export interface LightLevels {
  sun: number;
  lamp: number;
}

/** Blends the eight cells around a point, leaving out solid ones, so that nothing darkens by touching a wall. */
export function blendLight(
  out: LightLevels,
  columns: LoadedColumns,
  store: CellStore,
  traits: Traits,
  x: number,
  y: number,
  z: number,
): LightLevels {
  let total = 0;
  out.sun = out.lamp = 0;
  for (let corner = 0; corner < 8; corner++) {
    const cellX = Math.floor(x - 0.5) + (corner & 1);
    const cellY = Math.floor(y - 0.5) + ((corner >> 1) & 1);
    const cellZ = Math.floor(z - 0.5) + (corner >> 2);
    const column =
      cellY >= BOTTOM && cellY < TOP ? columns.find(cellX >> CHUNK_BITS, cellZ >> CHUNK_BITS)?.light : undefined;
    if (column && kindOf(traits[store.get(cellX, cellY, cellZ)]) === Kind.Solid) continue;
    const light = column ? readLight(column, columnIndex(cellX, cellY, cellZ)) : OPEN_SKY;
    const weight = (1 - Math.abs(cellX + 0.5 - x)) * (1 - Math.abs(cellY + 0.5 - y)) * (1 - Math.abs(cellZ + 0.5 - z));
    out.sun += (light & 15) * weight;
    out.lamp += (light >> LAMP) * weight;
    total += weight;
  }
  out.sun /= total || 1;
  out.lamp /= total || 1;
  return out;
}
