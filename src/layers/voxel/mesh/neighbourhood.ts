import { CHUNK, CHUNKS_PER_COLUMN, type Chunk, type Column } from '../cells/column.ts';
import { Kind, kindOf, type Traits } from '../cells/traits.ts';

/** A chunk amid the 26 around it. X runs fastest, then Z, then Y. */
export type Neighbourhood = readonly Chunk[];
export const MIDDLE = 13;

/** `columns` are 3 × 3, X fastest. What fills the lowest chunk goes on down, so endless ground has no underside. */
export function neighbourhoodOf(columns: readonly Column[], level: number): Neighbourhood {
  const chunks: Chunk[] = [];
  for (let at = level - 1; at <= level + 1; at++) {
    for (const column of columns) {
      if (at < 0) chunks.push(typeof column[0] === 'number' ? column[0] : 0);
      else chunks.push(at < CHUNKS_PER_COLUMN ? column[at] : 0);
    }
  }
  return chunks;
}

/** Coordinates count from the middle chunk's corner. */
export function idNear(chunks: Neighbourhood, x: number, y: number, z: number): number {
  const chunk = chunks[13 + (x >> 5) + (z >> 5) * 3 + (y >> 5) * 9];
  return typeof chunk === 'number' ? chunk : chunk[((y & 31) << 10) | ((z & 31) << 5) | (x & 31)];
}

/** Whether the middle chunk plainly has no face to show. */
export function isBlank(chunks: Neighbourhood, traits: Traits): boolean {
  const isSolid = (step: number) => {
    const chunk = chunks[MIDDLE + step];
    return typeof chunk === 'number' && kindOf(traits[chunk]) === Kind.Solid;
  };
  return chunks[MIDDLE] === 0 || [0, 1, -1, 3, -3, 9, -9].every(isSolid);
}

// A row is 32 cells along X as the bits of a word. Rows reach one cell past the chunk, and each is kept three times,
// shifted by −1, 0 and 1 along X. So for every cell of a row at once, any neighbour is the word at a fixed step.
const STEP_Y = CHUNK + 2;
const STEP_X = STEP_Y * STEP_Y;

export const rowStep = (x: number, y: number, z: number): number => x * STEP_X + y * STEP_Y + z;
export const FIRST_ROW = rowStep(1, 1, 1);

const solid = new Int32Array(3 * STEP_X);
const water = new Int32Array(3 * STEP_X);
const other = new Int32Array(3 * STEP_X);

/** `other` is neither air, solid nor water. */
export const rows = { solid, water, other };

/** For two ids of a byte each, the low bits of their kinds at bits 0 and 1, and the high bits at 16 and 17. */
const _pairs = new Int32Array(65536);
const _kinds = new Uint8Array(4096);
let _traits: Traits | undefined;

function learnKinds(traits: Traits): void {
  _traits = traits;
  let isSame = true;
  for (let id = 0; id < traits.length; id++) {
    if (id < 256 && _kinds[id] !== kindOf(traits[id])) isSame = false;
    _kinds[id] = kindOf(traits[id]);
  }
  const spread = (id: number) => (_kinds[id] & 1) | ((_kinds[id] >> 1) << 16);
  for (let pair = 0; pair < 65536 && !isSame; pair++) _pairs[pair] = spread(pair & 255) | (spread(pair >> 8) << 1);
}

function kindsOfSixteen(words: Int32Array, at: number): number {
  const a = words[at];
  const b = words[at | 1];
  const c = words[at | 2];
  const d = words[at | 3];
  if (((a ^ b) | (a ^ c) | (a ^ d) | (a ^ ((a << 16) | (a >>> 16)))) === 0)
    return Math.imul(_pairs[a & 0xffff], 0x5555);
  return (
    _pairs[a & 0xffff] |
    (_pairs[a >>> 16] << 2) |
    (_pairs[b & 0xffff] << 4) |
    (_pairs[b >>> 16] << 6) |
    (_pairs[c & 0xffff] << 8) |
    (_pairs[c >>> 16] << 10) |
    (_pairs[d & 0xffff] << 12) |
    (_pairs[d >>> 16] << 14)
  );
}

/** From the low and the high bits of each cell's kind. */
function writeRow(row: number, low: number, high: number): void {
  solid[row] = low & ~high;
  water[row] = low & high;
  other[row] = high & ~low;
}

/** All three shifts of a row, given the kinds of the cells `before` and `after` it. */
function writeRows(row: number, low: number, high: number, before: number, after: number): void {
  if ((high | ((before | after) >> 1)) === 0) {
    solid[row] = (low << 1) | before;
    solid[(row + STEP_X) | 0] = low;
    solid[(row + 2 * STEP_X) | 0] = (low >>> 1) | (after << 31);
    return;
  }
  writeRow(row, (low << 1) | (before & 1), (high << 1) | (before >> 1));
  writeRow(row + STEP_X, low, high);
  writeRow(row + 2 * STEP_X, (low >>> 1) | (after << 31), (high >>> 1) | ((after >> 1) << 31));
}

/** The rows that lie in one line of three chunks. */
function readLine(chunks: Neighbourhood, dy: number, dz: number, mixedLines: number[]): void {
  const at = MIDDLE + dy * 9 + dz * 3;
  const left = chunks[at - 1];
  const chunk = chunks[at];
  const right = chunks[at + 1];
  if (at === MIDDLE && left instanceof Uint8Array && chunk instanceof Uint8Array && right instanceof Uint8Array) {
    readMiddle(left, chunk, right, mixedLines);
    return;
  }
  const words = chunk instanceof Uint8Array ? new Int32Array(chunk.buffer, chunk.byteOffset, 8192) : undefined;
  const kinds = _kinds;
  for (let y = dy > 0 ? 32 : dy, lastY = dy < 0 ? -1 : 31 + dy; y <= lastY; y++) {
    for (let z = dz > 0 ? 32 : dz, lastZ = dz < 0 ? -1 : 31 + dz; z <= lastZ; z++) {
      const cell = ((y & 31) << 10) | ((z & 31) << 5);
      let low = 0;
      let high = 0;
      if (words !== undefined) {
        const first = kindsOfSixteen(words, cell >> 2);
        const second = kindsOfSixteen(words, (cell >> 2) + 4);
        low = (first & 0xffff) | (second << 16);
        high = (first >>> 16) | (second & ~0xffff);
      } else if (typeof chunk === 'number') {
        low = -(kinds[chunk] & 1) | 0;
        high = -(kinds[chunk] >> 1) | 0;
      } else {
        for (let x = 0; x < 32; x++) {
          low |= (kinds[chunk[cell + x]] & 1) << x;
          high |= (kinds[chunk[cell + x]] >> 1) << x;
        }
      }
      const before = kinds[typeof left === 'number' ? left : left[cell + 31]];
      const after = kinds[typeof right === 'number' ? right : right[cell]];
      writeRows((y + 1) * STEP_Y + z + 1, low, high, before, after);
      if (high !== 0 && dy === 0 && dz === 0) mixedLines.push(cell >> 5);
    }
  }
}

/** The same for the middle line, when all three have a byte for each cell. Most of the time goes here. */
function readMiddle(left: Uint8Array, chunk: Uint8Array, right: Uint8Array, mixedLines: number[]): void {
  const words = new Int32Array(chunk.buffer, chunk.byteOffset, 8192);
  for (let line = 0; line < 1024; line++) {
    const first = kindsOfSixteen(words, line << 3);
    const second = kindsOfSixteen(words, (line << 3) | 4);
    const high = (first >>> 16) | (second & ~0xffff);
    const row = (line + ((line >> 5) << 1) + STEP_Y + 1) | 0;
    writeRows(row, (first & 0xffff) | (second << 16), high, _kinds[left[(line << 5) | 31]], _kinds[right[line << 5]]);
    if (high !== 0) mixedLines.push(line);
  }
}

/** Fills `rows`. Gives those of the middle chunk that have more than air and solids, each as Y × 32 + Z. */
export function readRows(chunks: Neighbourhood, traits: Traits): number[] {
  if (traits !== _traits) learnKinds(traits);
  const mixedLines: number[] = [];
  water.fill(0);
  other.fill(0);
  for (let dy = -1; dy <= 1; dy++) for (let dz = -1; dz <= 1; dz++) readLine(chunks, dy, dz, mixedLines);
  return mixedLines;
}
