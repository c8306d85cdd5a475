export const CHUNK_BITS = 5;
/** Cells along each side of a chunk. */
export const CHUNK = 1 << CHUNK_BITS;
export const CHUNK_CELLS = CHUNK * CHUNK * CHUNK;
/** Cells can be set from this height up to, but not at, `TOP`. It leaves room to build anywhere in a Source map. */
export const BOTTOM = -512;
export const TOP = 512;
export const CHUNKS_PER_COLUMN = (TOP - BOTTOM) / CHUNK;

/** A block's id for each cell by `cellIndex`, or one id for all of them. Bytes serve until an id needs more. */
export type Chunk = number | Uint8Array | Uint16Array;

/** A stack of chunks from `BOTTOM` to `TOP`. It is plain data, so a worker can make it. */
export type Column = Chunk[];

/** Cells of one column that differ from its terrain: each one's `columnIndex`, and its block's id. */
export interface Patch {
  cells: Uint32Array;
  ids: Uint16Array;
}

/** X runs fastest, then Z, then Y. Only the low bits of each count, so world coordinates serve. */
export function cellIndex(x: number, y: number, z: number): number {
  return ((y & 31) << 10) | ((z & 31) << 5) | (x & 31);
}

/** The chunk's place in its column, then `cellIndex`. */
export function columnIndex(x: number, y: number, z: number): number {
  return ((y - BOTTOM) << 10) | ((z & 31) << 5) | (x & 31);
}

const KEY_ROW = 16_777_216;

/** One number for the column at (`cx`, `cz`), counted in chunks. */
export function columnKey(cx: number, cz: number): number {
  return cx * KEY_ROW + cz;
}

export function columnOfKey(key: number): [cx: number, cz: number] {
  const cx = Math.round(key / KEY_ROW) + 0;
  return [cx, key - cx * KEY_ROW];
}

export function emptyColumn(): Column {
  return new Array(CHUNKS_PER_COLUMN).fill(0);
}

export function readCell(column: Column, index: number): number {
  const chunk = column[index >> 15];
  return typeof chunk === 'number' ? chunk : chunk[index & 0x7fff];
}

export function writeCell(column: Column, index: number, id: number): void {
  let chunk = column[index >> 15];
  if (chunk === id) return;
  if (typeof chunk === 'number') chunk = new (chunk > 255 ? Uint16Array : Uint8Array)(CHUNK_CELLS).fill(chunk);
  if (id > 255 && chunk instanceof Uint8Array) chunk = new Uint16Array(chunk);
  chunk[index & 0x7fff] = id;
  column[index >> 15] = chunk;
}

export function applyPatch(column: Column, { cells, ids }: Patch): void {
  for (let at = 0; at < cells.length; at++) writeCell(column, cells[at], ids[at]);
}
