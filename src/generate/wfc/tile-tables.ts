import { log } from '../../core/math.ts';
import type { TileRules } from './tile-rules.ts';

// A set of tiles is `words` 32-bit words, with a bit for each tile.

/** Up to this many tiles, sets are looked up a byte at a time. The tables grow with the square of the count. */
const MOST_FOR_BYTES = 256;
/** From this many, it pays to follow what a set loses. */
const LEAST_FOR_LOSSES = 128;
const LOG_STEPS = 1024;
const LOGS = Float64Array.from({ length: LOG_STEPS + 1 }, (_, step) => log(1 + step / LOG_STEPS));
const _rows = new Int32Array(MOST_FOR_BYTES / 8);
const _float = new Float32Array(1);
const _floatBits = new Int32Array(_float.buffer);

/** Good to 1e-6, the same on every engine, and several times as fast as `log`. */
function quickLog(value: number): number {
  _float[0] = value;
  const bits = _floatBits[0];
  const step = (bits >> 13) & (LOG_STEPS - 1);
  return ((bits >> 23) - 127) * Math.LN2 + LOGS[step] + ((LOGS[step + 1] - LOGS[step]) * (bits & 8191)) / 8192;
}

export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

export function maskOf(tiles: Iterable<number>, words: number): Int32Array {
  const mask = new Int32Array(words);
  for (const tile of tiles) mask[tile >> 5] |= 1 << tile;
  return mask;
}

/** Rules made ready for solving. */
export class TileTables {
  readonly words: number;
  readonly directions: number;
  /** The greatest is 1, and none is so small that 32 bits lose it. */
  readonly weights: Float64Array;
  /** The tiles that may be placed without a pin. */
  readonly usable: Int32Array;
  /** Filled by `findSupport`: a set for each direction. */
  readonly support: Int32Array;
  readonly #weightLogs: Float64Array;
  /** By a byte's place and value: what `support` holds for those tiles, and their two sums of weight. */
  readonly #byByte?: Int32Array;
  readonly #sumsByByte?: Float64Array;
  /** For many tiles: those with one list of neighbours share a side, which is a run of (place in `support`, bits). */
  readonly #sideOf: Int32Array;
  readonly #sideStarts: Int32Array;
  readonly #sideWords: Int32Array;
  readonly #sideSeen: Float64Array;
  /** The tiles that have each side, as a ring. Set only if no tile is supported by two sides, as with patterns. */
  readonly #nextOfSide?: Int32Array;
  #stamp = 0;

  constructor({ weights, neighbours }: TileRules) {
    const count = weights.length;
    const words = Math.max((count + 31) >> 5, 1);
    const heaviest = weights.reduce((most, weight) => Math.max(most, weight), 0) || 1;
    this.words = words;
    this.directions = neighbours.length;
    this.weights = Float64Array.from(weights, (weight) => Math.max(weight / heaviest, 1e-30));
    this.#weightLogs = this.weights.map((weight) => weight * log(weight));
    this.usable = maskOf(
      [...weights.keys()].filter((tile) => weights[tile] > 0),
      words,
    );
    // Padded, so that it can be filled four words at a time.
    this.support = new Int32Array((this.directions * words + 3) & ~3);

    const [starts, runs] = [[0], [] as number[]];
    this.#sideOf = new Int32Array(count * this.directions);
    neighbours.forEach((lists, direction) => {
      const sides = new Map<readonly number[], number>();
      lists.forEach((list, tile) => {
        if (!sides.has(list)) {
          maskOf(list, words).forEach((bits, word) => void (bits !== 0 && runs.push(direction * words + word, bits)));
          sides.set(list, starts.push(runs.length) - 2);
        }
        this.#sideOf[tile * this.directions + direction] = sides.get(list)!;
      });
    });
    this.#sideStarts = Int32Array.from(starts);
    this.#sideWords = Int32Array.from(runs);
    this.#sideSeen = new Float64Array(starts.length);
    if (count <= MOST_FOR_BYTES) [this.#byByte, this.#sumsByByte] = this.#tabulateBytes(count);
    if (count >= LEAST_FOR_LOSSES) this.#nextOfSide = this.#ringSides();
  }

  /** Whether `findLosses` may be used. */
  get followsLosses(): boolean {
    return this.#nextOfSide !== undefined;
  }

  /**
   * Fills `support` with all but the tiles that lost theirs as a set shrank from `before`. A large set loses a few
   * tiles at a time, so this is far less work than `findSupport`. False, with nothing done, if it is not.
   */
  findLosses(sets: Int32Array, before: Int32Array, at: number): boolean {
    const { support, directions, words } = this;
    const next = this.#nextOfSide!;
    const runs = this.#sideWords;
    let balance = 0;
    for (let word = at; word < at + words; word++)
      balance += Number(sets[word] !== 0) - Number(sets[word] !== before[word]);
    if (balance < 0) return false;
    support.fill(-1);
    for (let word = 0; word < words; word++) {
      for (let bits = before[at + word] & ~sets[at + word]; bits !== 0; bits &= bits - 1) {
        const tile = word * 32 + lowestBit(bits);
        for (let direction = 0; direction < directions; direction++) {
          let other = next[tile * directions + direction];
          while (other !== tile && (sets[at + (other >> 5)] & (1 << other)) === 0)
            other = next[other * directions + direction];
          if (other !== tile) continue;
          const side = this.#sideOf[tile * directions + direction];
          for (let run = this.#sideStarts[side]; run < this.#sideStarts[side + 1]; run += 2)
            support[runs[run]] &= ~runs[run + 1];
        }
      }
    }
    return true;
  }

  /** Fills `support` with the tiles that may stand on each side of any in the set at `at`. */
  findSupport(sets: Int32Array, at: number): void {
    const { support, words } = this;
    const size = support.length;
    const byByte = this.#byByte;
    if (!byByte) {
      for (let index = 0; index < size; index++) support[index] = 0;
      this.#addSides(sets, at);
      return;
    }
    const rows = _rows;
    let count = 0;
    for (let word = 0; word < words; word++) {
      for (let bits = sets[at + word], place = word * 1024; bits !== 0; bits >>>= 8, place += 256) {
        if ((bits & 255) !== 0) rows[count++] = (place + (bits & 255)) * size;
      }
    }
    // Four sums at a time stay in registers.
    for (let index = 0; index < size; index += 4) {
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      for (let row = 0; row < count; row++) {
        const from = rows[row] + index;
        a |= byByte[from];
        b |= byByte[from + 1];
        c |= byByte[from + 2];
        d |= byByte[from + 3];
      }
      support[index] = a;
      support[index + 1] = b;
      support[index + 2] = c;
      support[index + 3] = d;
    }
  }

  /** Of the set at `at`, by its tiles' weights. */
  entropy(sets: Int32Array, at: number): number {
    const sums = this.#sumsByByte;
    let total = 0;
    let logs = 0;
    for (let word = 0; word < this.words; word++) {
      let bits = sets[at + word];
      for (let place = word * 1024; sums && bits !== 0; bits >>>= 8, place += 256) {
        total += sums[(place + (bits & 255)) * 2];
        logs += sums[(place + (bits & 255)) * 2 + 1];
      }
      for (; bits !== 0; bits &= bits - 1) {
        total += this.weights[word * 32 + lowestBit(bits)];
        logs += this.#weightLogs[word * 32 + lowestBit(bits)];
      }
    }
    return quickLog(total) - logs / total;
  }

  #addSides(sets: Int32Array, at: number): void {
    const { support, directions } = this;
    const stamp = ++this.#stamp;
    const seen = this.#sideSeen;
    const runs = this.#sideWords;
    for (let word = 0; word < this.words; word++) {
      for (let bits = sets[at + word]; bits !== 0; bits &= bits - 1) {
        const first = (word * 32 + lowestBit(bits)) * directions;
        for (let index = first; index < first + directions; index++) {
          const side = this.#sideOf[index];
          if (seen[side] === stamp) continue;
          seen[side] = stamp;
          for (let run = this.#sideStarts[side], end = this.#sideStarts[side + 1]; run < end; run += 2)
            support[runs[run]] |= runs[run + 1];
        }
      }
    }
  }

  #ringSides(): Int32Array | undefined {
    const runs = this.#sideWords;
    const supported = new Int32Array(this.support.length);
    for (let run = 0; run < runs.length; run += 2) {
      if (supported[runs[run]] & runs[run + 1]) return undefined;
      supported[runs[run]] |= runs[run + 1];
    }
    const next = new Int32Array(this.#sideOf.length);
    const firsts = new Map<number, number>();
    this.#sideOf.forEach((side, index) => {
      const first = firsts.get(side) ?? index;
      const tile = Math.floor(index / this.directions);
      next[index] = first === index ? tile : next[first];
      next[first] = tile;
      firsts.set(side, first);
    });
    return next;
  }

  /** A byte's row is that of the byte without its lowest tile, with that tile's added. */
  #tabulateBytes(count: number): [Int32Array, Float64Array] {
    const size = this.support.length;
    const rows = ((count + 7) >> 3) * 256;
    const [byByte, sums] = [new Int32Array(rows * size), new Float64Array(rows * 2)];
    for (let row = 0; row < rows; row++) {
      const tile = (row >> 8) * 8 + lowestBit(row & 255);
      if ((row & 255) === 0 || tile >= count) continue;
      const rest = row & (row - 1);
      byByte.copyWithin(row * size, rest * size, rest * size + size);
      for (let index = tile * this.directions; index < (tile + 1) * this.directions; index++) {
        const side = this.#sideOf[index];
        for (let run = this.#sideStarts[side]; run < this.#sideStarts[side + 1]; run += 2)
          byByte[row * size + this.#sideWords[run]] |= this.#sideWords[run + 1];
      }
      sums[row * 2] = sums[rest * 2] + this.weights[tile];
      sums[row * 2 + 1] = sums[rest * 2 + 1] + this.#weightLogs[tile];
    }
    return [byByte, sums];
  }
}

const prepared = new WeakMap<TileRules, TileTables>();

export function tablesOf(rules: TileRules): TileTables {
  if (!prepared.has(rules)) prepared.set(rules, new TileTables(rules));
  return prepared.get(rules)!;
}
