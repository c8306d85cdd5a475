import { BOTTOM, CHUNK, CHUNK_CELLS, CHUNKS_PER_COLUMN, type Column, TOP } from '../cells/column.ts';
import { ALL_FACES, glowOf, type Traits } from '../cells/traits.ts';
import {
  BRIGHTEST,
  type Channel,
  DOWN,
  LAMP,
  type LightChunk,
  type LightColumn,
  levelAfter,
  OPEN_SKY,
  SUN,
} from './levels.ts';
import { lightStep, type PaddedLight, ROW_WORDS, wordsOf } from './padded-light.ts';

/** Light dies within 15 cells, so this many around a column decide it and the cells that touch it. */
const MARGIN = 16;
const SIDE = CHUNK + 2 * MARGIN;
const LAYER = SIDE * SIDE;
const HEIGHT = TOP - BOTTOM;
const STEPS = Int32Array.of(1, -1, LAYER, -LAYER, SIDE, -SIDE);

// Layers of 64 × 64 cells. The outermost cells are walls, too far off to matter, so that no step needs a bounds check.
let _traits = new Uint16Array(0);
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

/** Fills one layer of `_traits`, and gives all its bits together. */
function readLayer(columns: readonly Column[], traits: Traits, height: number, start: number): number {
  const cells = _traits;
  let bits = 0;
  for (let part = 0; part < 9; part++) {
    const chunk = columns[part][height >> 5];
    const fromX = Math.max((part % 3) * CHUNK - MARGIN, 1);
    const toX = Math.min((part % 3) * CHUNK + MARGIN, SIDE - 1);
    const fromZ = Math.max(Math.floor(part / 3) * CHUNK - MARGIN, 1);
    const toZ = Math.min(Math.floor(part / 3) * CHUNK + MARGIN, SIDE - 1);
    for (let z = fromZ; z < toZ; z++) {
      const end = start + z * SIDE + toX;
      let to = start + z * SIDE + fromX;
      if (typeof chunk === 'number') {
        const trait = traits[chunk];
        bits |= trait;
        while (to < end) cells[to++] = trait;
        continue;
      }
      for (
        let from = ((height & 31) << 10) | (((z + MARGIN) & 31) << 5) | ((fromX + MARGIN) & 31);
        to < end;
        to++, from++
      ) {
        const trait = traits[chunk[from]];
        bits |= trait;
        cells[to] = trait;
      }
    }
  }
  return bits;
}

/** Lets the sun fall into one layer, and notes the cells from which it will spread sideways. */
function dropSun(start: number, y: number, isTop: boolean, waiting: number[][]): void {
  const cells = _traits;
  const light = _light;
  for (let at = start; at < start + LAYER; at++) {
    const above = isTop ? BRIGHTEST : light[at + LAYER];
    if (above === 0) continue;
    const level = levelAfter(above, SUN, DOWN, isTop ? 0 : cells[at + LAYER], cells[at], y);
    light[at] = level;
  }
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
    if (_light.length < size) [_traits, _light] = [new Uint16Array(size), new Uint8Array(size)];
    _traits.fill(ALL_FACES, 0, size);
    _light.fill(0, 0, size);

    const [suns, lamps] = [SUN, LAMP].map(() => Array.from({ length: BRIGHTEST + 1 }, (): number[] => []));
    for (let height = high - 1; height >= low; height--) {
      const start = this.#layerAt(height);
      const hasLamps = glowOf(readLayer(columns, traits, height, start)) > 0;
      dropSun(start, height + BOTTOM, height === high - 1, suns);
      for (let at = start; hasLamps && at < start + LAYER; at++) {
        if (glowOf(_traits[at]) > 0) lamps[glowOf(_traits[at])].push(at);
      }
    }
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
        for (let word = 0; word < ROW_WORDS; word++) to[target + word] = from[source + word];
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
