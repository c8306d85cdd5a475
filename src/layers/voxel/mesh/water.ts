import * as blocks from '../types/block-table.ts';
import * as neighbourhood from './neighbourhood.ts';

const { FALLING_WATER, WATER } = blocks;
const { FIRST_ROW, idNear, rowStep, rows } = neighbourhood;
const { solid, other, water } = rows;
const [ROW_X, ROW_Y] = [rowStep(1, 0, 0), rowStep(0, 1, 0)];

/** Still water stands this many sixteenths of a cell high. */
const STILL = 14;
/** For each corner of the chunk's cells, one more than its drop, once that is known. */
const _drops = new Uint8Array(32 * 33 * 33);

/** For each row with a surface, its water if all of that is still. */
const _still = new Int32Array(1024);

/** Both words of light gain this on still water. */
export const STILL_DROPS = (16 - STILL) * 0x10001000;

/** Call it for each row of the chunk that has water, as Y × 32 + Z. */
export function noteStillWater(ids: Uint8Array | Uint16Array, line: number, row: number): void {
  _still[line] = 0;
  let left = water[row];
  if ((left & ~water[row + ROW_Y]) === 0) return;
  while (left !== 0 && ids[(line << 5) | (31 - Math.clz32(left & (0 - left)))] === WATER) left &= (left - 1) | 0;
  if (left === 0) _still[line] = water[row];
}

/** The cells of a row with still water all round them, and open air over that. Most of a lake's surface is so. */
export function calmCells(line: number, row: number): number {
  if (((line + 1) & 31) < 2) return 0;
  let calm = -1;
  for (let z = -1; z <= 1; z++) {
    const above = row + z + ROW_Y;
    calm &= _still[line + z] & water[row + z] & ~(solid[above] | water[above] | other[above]);
  }
  return calm & (calm << 1) & (calm >>> 1);
}

export function forgetDrops(): void {
  _drops.fill(0);
}

function findDrop(chunks: neighbourhood.Neighbourhood, x: number, y: number, z: number): number {
  // Bit 31 of the rows shifted by 0 and 1 serves the last corner, and those shifted by −1 and 0 serve the rest.
  const bit = Math.min(x, 31);
  const first = FIRST_ROW + rowStep(x - bit, y, z);
  let sum = 0;
  let count = 0;
  for (let cell = 0; cell < 4; cell++) {
    const row = first - (cell & 1) * ROW_X - (cell >> 1);
    if (((water[row] >> bit) & 1) === 0) continue;
    if ((water[row + ROW_Y] >> bit) & 1) return 0;
    const id = idNear(chunks, x - (cell & 1), y, z - (cell >> 1));
    sum += id === FALLING_WATER ? WATER : id;
    count++;
  }
  return 16 - (sum === count * WATER ? STILL : Math.round((sum * STILL) / (count * WATER)));
}

/** Sixteenths by which water is lowered at the least corner of the top of a cell. The cells that share it agree. */
export function waterDrop(chunks: neighbourhood.Neighbourhood, x: number, y: number, z: number): number {
  const at = (y * 33 + z) * 33 + x;
  if (_drops[at] === 0) _drops[at] = findDrop(chunks, x, y, z) + 1;
  return _drops[at] - 1;
}
