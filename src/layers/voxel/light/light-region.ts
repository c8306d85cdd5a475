import { BOTTOM, CHUNK, CHUNK_CELLS, CHUNKS_PER_COLUMN, type Chunk, type Column, TOP } from '../cells/column.ts';
import type { Traits } from '../cells/traits.ts';
import * as traitBits from '../cells/traits.ts';
import type { Channel, LightChunk, LightColumn } from './levels.ts';
import * as levels from './levels.ts';
import type { PaddedLight } from './padded-light.ts';
import * as padded from './padded-light.ts';

// V8 treats a module's own constants as fixed, but reads and checks an import each time.
const { ALL_FACES, glowOf } = traitBits;
const { BRIGHTEST, DOWN, LAMP, levelAfter, OPEN_SKY, SUN } = levels;
const { copyRow, lightStep, wordsOf } = padded;

/** Light dies within 15 cells, so this many around a column decide it and the cells that touch it. */
const MARGIN = 16;
const SIDE = 64;
const LAYER = SIDE * SIDE;
const HEIGHT = TOP - BOTTOM;
const STEPS = Int32Array.of(1, -1, LAYER, -LAYER, SIDE, -SIDE);

// Layers of 64 × 64 cells. The outermost cells are walls, too far off to matter, so that no step needs a bounds check.
let _traits = new Uint16Array(0);
let _pairs = new Int32Array(0);
let _light = new Uint8Array(0);
const _words = new Int32Array(CHUNK_CELLS / 4);

/** The heights that hold anything but what the columns begin and end with, and a margin. 0 is `BOTTOM`. */
function heightsOf(columns: readonly Column[]): [low: number, high: number] {
  const base = columns[0][0];
  let [low, high] = [0, CHUNKS_PER_COLUMN];
  while (low < high && typeof base === 'number' && columns.every((column) => column[low] === base)) low++;
  while (high > low && columns.every((column) => column[high - 1] === 0)) high--;
  return [Math.max(low * CHUNK - MARGIN, 0), Math.min(high * CHUNK + MARGIN, HEIGHT)];
}

const isWall = (at: number): boolean => ((at + 1) & 63) < 2 || (((at >> 6) + 1) & 63) < 2;

/** Fills one layer of `_traits`, notes its lamps, and gives all its bits together. */
function readLayer(
  columns: readonly Column[],
  traits: Traits,
  height: number,
  start: number,
  lamps: number[][],
): number {
  const cells = _traits;
  const pairs = _pairs;
  let bits = 0;
  // In squares of 16 cells, each a quarter of a chunk's layer.
  for (let square = 0; square < 16; square++) {
    const x = (square & 3) + 1;
    const z = (square >> 2) + 1;
    const chunk = columns[(z >> 1) * 3 + (x >> 1)][height >> 5];
    const from = ((height & 31) << 10) | ((z & 1) << 9) | ((x & 1) << 4);
    const to = start + (z - 1) * 16 * SIDE + (x - 1) * 16;
    const own = readSquare(pairs, to >> 1, chunk, from, traits);
    if (glowOf(own) > 0) findLamps(to, lamps);
    bits |= own;
  }
  for (let along = 0; along < SIDE; along++) {
    cells[start + along] = cells[start + LAYER - 1 - along] = ALL_FACES;
    cells[start + along * SIDE] = cells[start + along * SIDE + SIDE - 1] = ALL_FACES;
  }
  return bits;
}

function readSquare(pairs: Int32Array, to: number, chunk: Chunk, from: number, traits: Traits): number {
  if (typeof chunk === 'number') {
    const pair = Math.imul(traits[chunk] & 0xffff, 0x10001);
    for (let at = 0; at < 128; at++) pairs[to + ((at >> 3) << 5) + (at & 7)] = pair;
    return traits[chunk];
  }
  let bits = 0;
  for (let at = 0; at < 64; at++) {
    const source = from | ((at >> 2) << 5) | ((at & 3) << 2);
    const target = to | ((at >> 2) << 5) | ((at & 3) << 1);
    const first = (traits[chunk[source]] & 0xffff) | (traits[chunk[source | 1]] << 16);
    const second = (traits[chunk[source | 2]] & 0xffff) | (traits[chunk[source | 3]] << 16);
    pairs[target] = first;
    pairs[target | 1] = second;
    bits |= first | second;
  }
  return (bits | (bits >> 16)) & 0xffff;
}

/** In the square from `start`. */
function findLamps(start: number, waiting: number[][]): void {
  const cells = _traits;
  for (let cell = 0; cell < 256; cell++) {
    const at = start | ((cell >> 4) << 6) | (cell & 15);
    if (glowOf(cells[at]) > 0 && !isWall(at)) waiting[glowOf(cells[at])].push(at);
  }
}

/** Lets the sun fall into one layer from the one above. False if none is left. */
function dropSun(start: number, y: number): boolean {
  const cells = _traits;
  const light = _light;
  let any = 0;
  for (let at = start; at < start + LAYER; at++) {
    const above = light[at + LAYER];
    if (above === 0) continue;
    const level = levelAfter(above, SUN, DOWN, cells[at + LAYER], cells[at], y);
    light[at] = level;
    any |= level;
  }
  return any !== 0;
}

/** Notes the cells of a layer from which the sun will spread sideways. */
function findShade(start: number, waiting: number[][]): void {
  const cells = _traits;
  const light = _light;
  for (let at = start; at < start + LAYER; at++) {
    if (light[at] >= BRIGHTEST - 1 || (cells[at] & ALL_FACES) === ALL_FACES) continue;
    const enough = light[at] + 1;
    if (light[at - 1] > enough) waiting[light[at - 1]].push(at - 1);
    if (light[at + 1] > enough) waiting[light[at + 1]].push(at + 1);
    if (light[at - SIDE] > enough) waiting[light[at - SIDE]].push(at - SIDE);
    if (light[at + SIDE] > enough) waiting[light[at + SIDE]].push(at + SIDE);
  }
}

/** Brightest first, so that a cell is seldom raised twice. `waiting` holds cells by their level. */
function spread(channel: Channel, waiting: number[][], firstY: number): void {
  const cells = _traits;
  const light = _light;
  for (let level = BRIGHTEST; level > 0; level--) {
    const queue = waiting[level];
    for (let next = 0; next < queue.length; next++) {
      const at = queue[next];
      if (((light[at] >> channel) & 15) !== level) continue;
      for (let face = 0; face < 6; face++) {
        const to = at + STEPS[face];
        const before = (light[to] >> channel) & 15;
        if (before >= level) continue;
        const after = levelAfter(level, channel, face, cells[at], cells[to], firstY + (to >> 12));
        if (after <= before) continue;
        light[to] += (after - before) << channel;
        waiting[after].push(to);
      }
    }
  }
}

/** The exact light of the middle of 3 × 3 columns, X fastest. It lives in shared memory: use it before making another. */
export class LightRegion {
  readonly #low: number;
  readonly #high: number;

  constructor(columns: readonly Column[], traits: Traits) {
    const [low, high] = heightsOf(columns);
    [this.#low, this.#high] = [low, high];
    const size = (high - low + 2) * LAYER;
    if (_light.length < size) {
      _pairs = new Int32Array(size / 2);
      _traits = new Uint16Array(_pairs.buffer);
      _light = new Uint8Array(size);
    }
    _traits.fill(ALL_FACES, 0, LAYER);
    _light.fill(0, 0, size);

    const [suns, lamps] = [SUN, LAMP].map(() => Array.from({ length: BRIGHTEST + 1 }, (): number[] => []));
    const sky = size - LAYER;
    _traits.fill(0, sky, size);
    _light.fill(OPEN_SKY, sky, size);
    let [isSunny, isClear] = [true, true];
    for (let height = high - 1; height >= low; height--) {
      const start = this.#layerAt(height);
      if (readLayer(columns, traits, height, start, lamps) !== 0) isClear = false;
      if (isClear) _light.fill(OPEN_SKY, start, start + LAYER);
      else isSunny &&= dropSun(start, height + BOTTOM);
      if (isSunny && !isClear) findShade(start, suns);
    }
    _traits.fill(ALL_FACES, sky, size);
    spread(SUN, suns, low - 1 + BOTTOM);
    for (const [level, cells] of lamps.entries()) for (const at of cells) _light[at] |= level << LAMP;
    spread(LAMP, lamps, low - 1 + BOTTOM);
  }

  /** A copy, to keep. */
  column(): LightColumn {
    return Array.from({ length: CHUNKS_PER_COLUMN }, (_, level) => this.#chunk(level * CHUNK));
  }

  pad(out: PaddedLight, level: number): PaddedLight {
    const [from, to] = [wordsOf(_light), wordsOf(out)];
    for (let y = 0; y < CHUNK + 2; y++) {
      const height = level * CHUNK + y - 1;
      if (height < 0 || height >= HEIGHT) {
        out.fill(OPEN_SKY, lightStep(0, y, 0), lightStep(0, y + 1, 0));
        continue;
      }
      for (let z = 0; z < CHUNK + 2; z++) {
        const source = (this.#layerAt(height) + (MARGIN - 1 + z) * SIDE + MARGIN - 4) >> 2;
        const target = lightStep(0, y, z) >> 2;
        to[target] = from[source];
        copyRow(to, target + 1, from, source + 1);
        to[target + 9] = from[source + 9];
      }
    }
    return out;
  }

  /** Past the margins nothing changes with height. */
  #layerAt(height: number): number {
    return (Math.min(Math.max(height, this.#low), this.#high - 1) - this.#low + 1) * LAYER;
  }

  #chunk(firstHeight: number): LightChunk {
    const isFlat = this.#layerAt(firstHeight) === this.#layerAt(firstHeight + CHUNK - 1);
    const words = _words.subarray(0, isFlat ? 256 : _words.length);
    const from = wordsOf(_light);
    let differences = 0;
    for (let row = 0; row < words.length >> 3; row++) {
      const source = (this.#layerAt(firstHeight + (row >> 5)) + (MARGIN + (row & 31)) * SIDE + MARGIN) >> 2;
      for (let word = 0; word < 8; word++) {
        words[row * 8 + word] = from[source + word];
        differences |= from[source + word] ^ Math.imul(words[0] & 255, 0x01010101);
      }
    }
    return differences === 0 ? words[0] & 255 : new Uint8Array(words.slice().buffer);
  }
}
