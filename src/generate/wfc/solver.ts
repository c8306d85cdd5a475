import { InputError } from '../../core/errors.ts';
import { mixBits } from '../../core/hash.ts';
import { nextRandom, type Random } from '../../core/random.ts';
import { drawWeighted, randomBelow, seededRandom } from '../seed.ts';
import { UnsolvableError } from '../unsolvable.ts';
import { CellHeap } from './cell-heap.ts';
import { type Constraint, CountConstraint, PathConstraint } from './constraints.ts';
import { cellsAround, countCells, placeOf } from './grid.ts';
import type { Pin, Problem } from './problem.ts';
import { findLoneTiles } from './tile-rules.ts';
import { lowestBit, maskOf, type TileTables, tablesOf } from './tile-tables.ts';
import { Wave } from './wave.ts';

/** Of cells, and of cells times tiles. */
export const MOST_CELLS = 1_048_576;
const MOST_BITS = 2_147_483_648;
/** Looks at each cell before giving up, and looks that any grid gets besides. */
const USUAL_EFFORT = 1500;
const LEAST_WORK = 500_000;
/** Backtracks that get no deeper, before the place is reopened instead. It doubles with each fresh start. */
const PATIENCE = 6;
const NOISE = 1e-6;
const FIRST_RADIUS = 2;
/** Failures are counted by squares of this side, so that a stubborn place is reopened ever wider. */
const TROUBLE_BITS = 2;

/** Wave Function Collapse, a choice at a time. */
export class Solver {
  readonly #problem: Problem;
  readonly #tables: TileTables;
  readonly #wave: Wave;
  readonly #random: Random;
  readonly #heap: CellHeap;
  /** Breaks ties between cells. */
  readonly #salt: number;
  /** Cells that nothing has touched are all alike, so they join the heap one at a time, which keeps it small. */
  readonly #isFollowed: Uint8Array;
  readonly #untouchedKey: number;
  #offered = 0;
  readonly #counts: CountConstraint[];
  readonly #path: PathConstraint | undefined;
  readonly #constraints: Constraint[];
  /** What the rules and the pins alone leave each cell. */
  readonly #open: Int32Array;
  /** Three numbers for each choice in force: its mark, its cell, and its tile or the complement of a count's index. */
  readonly #choices: number[] = [];
  /** Cells that have yet to agree with their neighbours. */
  readonly #reopened: number[] = [];
  readonly #mask: Int32Array;
  readonly #trouble = new Map<number, number>();
  /** How often each constraint, or with `undefined` the neighbours, stopped the search. */
  readonly #blame = new Map<Constraint | undefined, number>();
  #patience = PATIENCE;
  #fruitless = 0;
  #deepest = 0;
  /** Nothing has been made final on a guess, so running out of choices proves that there is no solution. */
  #isExhaustive = true;

  /** Throws `UnsolvableError` if the rules and pins contradict each other from the start. */
  constructor(problem: Problem) {
    const { rules, counts = [], connected } = problem;
    const cells = countCells(problem);
    if (!(cells >= 1 && cells <= MOST_CELLS && cells * rules.names.length <= MOST_BITS)) {
      throw new InputError(
        `A grid has from 1 to ${MOST_CELLS} cells, and its cells times its tiles may be at most ${MOST_BITS}.`,
      );
    }
    this.#problem = problem;
    this.#tables = tablesOf(rules);
    this.#wave = new Wave(this.#tables, problem);
    this.#random = seededRandom(problem.seed ?? 0);
    this.#heap = new CellHeap(cells);
    this.#mask = new Int32Array(this.#tables.words);
    this.#salt = randomBelow(this.#random, 0x40000000);
    this.#isFollowed = new Uint8Array(cells);
    this.#untouchedKey = problem.order === 'fewest' ? Infinity : this.#tables.entropy(this.#tables.usable, 0) + NOISE;
    this.#counts = counts.map((count) => new CountConstraint(this.#wave, count, rules.names));
    this.#path =
      connected &&
      new PathConstraint(
        this.#wave,
        connected,
        countCells({ ...problem, depth: problem.connectedFloors ?? problem.depth }),
      );
    this.#constraints = this.#path ? [...this.#counts, this.#path] : this.#counts;
    this.#applyPins();
    this.#open = this.#wave.sets.slice();
    if (problem.keep) this.#applyKept(problem.keep);
  }

  /** The cell's tile, or −1 while it is undecided. */
  tileAt(cell: number): number {
    return this.#wave.tileAt(cell);
  }

  /** The tiles that the cell may still hold. */
  optionsAt(cell: number): number[] {
    const { sets, words } = this.#wave;
    const tiles: number[] = [];
    for (let word = 0; word < words; word++) {
      for (let bits = sets[cell * words + word]; bits !== 0; bits &= bits - 1) tiles.push(word * 32 + lowestBit(bits));
    }
    return tiles;
  }

  /** Makes one choice and deals with what follows. False once every cell is decided. Throws `UnsolvableError`. */
  step(): boolean {
    const { cells } = this.#wave;
    while (this.#offered < cells && (this.#heap.size === 0 || this.#heap.firstKey > this.#untouchedKey)) {
      const cell = (this.#salt + this.#offered++) % cells;
      if (!this.#isFollowed[cell]) this.#follow(cell);
    }
    if (this.#heap.size === 0) return false;
    let wanting = this.#counts.length - 1;
    while (wanting >= 0 && !this.#counts[wanting].wantsMore) wanting--;
    const cell = wanting < 0 ? this.#heap.first : this.#drawCell(wanting);
    const choice = wanting < 0 ? this.#drawTile(cell) : ~wanting;
    this.#choices.push(this.#wave.mark(), cell, choice);
    this.#wave.restrict(cell, this.#maskOf(choice, 0));
    if (!this.#settle()) this.#recover();
    if (this.#choices.length > this.#deepest) {
      this.#deepest = this.#choices.length;
      this.#fruitless = 0;
    }
    return true;
  }

  /** Each cell's tile. */
  solve(): Int32Array {
    while (this.step());
    const tiles = new Int32Array(this.#wave.cells);
    for (let cell = 0; cell < tiles.length; cell++) tiles[cell] = this.#wave.tileAt(cell);
    return tiles;
  }

  #applyPins(): void {
    const { rules, pins = [], bias, order } = this.#problem;
    const wave = this.#wave;
    const masks = pins.map(({ tiles }) => maskOf(tiles, wave.words));
    const refuse = (problem: string) =>
      new UnsolvableError([problem, ...findLoneTiles(rules).slice(0, 5)].join(' '), true);
    // A pin to a tile of weight 0 lets that tile in.
    pins.forEach(({ cells, tiles }, index) => {
      if (tiles.some((tile) => rules.weights[tile] > 0)) return;
      for (const cell of cells) wave.replace(cell, masks[index]);
    });
    if (!rules.weights.some((weight) => weight > 0)) throw refuse('Every tile has a weight of 0.');
    this.#tables.findSupport(this.#tables.usable, 0);
    const isAtRest = this.#tables.support.every((bits, at) => (this.#tables.usable[at % wave.words] & ~bits) === 0);
    for (let cell = 0; cell < wave.cells && !isAtRest; cell++) wave.enqueue(cell);
    if (!wave.propagate()) throw refuse(`No tile fits at ${this.#describeFailedCell()}.`);
    const pin = ({ cells }: Pin, index: number) => cells.every((cell) => wave.restrict(cell, masks[index]));
    const unpinned = wave.mark();
    if (!(pins.every(pin) && wave.propagate())) {
      // Again, one at a time, to find which is at fault.
      wave.undo(unpinned);
      const { cells, label = `the pin at ${this.#describe(cells[0])}` } = pins.find(
        (one, index) => !(pin(one, index) && wave.propagate()),
      )!;
      throw refuse(`With ${label}, no tile fits at ${this.#describeFailedCell()}.`);
    }
    wave.forgetMarks();
    const areAlike = this.#constraints.length === 0 && !bias?.importance && order !== 'scanline';
    for (let cell = 0; cell < wave.cells && !areAlike; cell++) this.#follow(cell);
    if (!this.#settle()) throw refuse(`The tiles and pins break ${this.#describeBlame()}.`);
  }

  /** Most of what is kept fits at once. Halving finds the rest without propagating once for every cell. */
  #applyKept(keep: ArrayLike<number>, from = 0, to = keep.length): void {
    const wave = this.#wave;
    const mark = wave.mark();
    let fits = true;
    for (let cell = from; cell < to && fits; cell++)
      fits = keep[cell] < 0 || wave.restrict(cell, this.#maskOf(keep[cell], 0));
    this.#isExhaustive = false;
    if (!(fits && this.#settle())) {
      wave.undo(mark);
      this.#followChanges();
      if (to - from > 1)
        for (const [low, high] of [
          [from, (from + to) >> 1],
          [(from + to) >> 1, to],
        ])
          this.#applyKept(keep, low, high);
    }
    wave.forgetMarks();
  }

  /** A choice's tiles, or with `flip` −1 all the others. */
  #maskOf(choice: number, flip: number): Int32Array {
    const mask = this.#mask;
    for (let word = 0; word < mask.length; word++)
      mask[word] = flip ^ (choice < 0 ? this.#counts[~choice].mask[word] : word === choice >> 5 ? 1 << choice : 0);
    return mask;
  }

  #drawTile(cell: number): number {
    const { sets, words } = this.#wave;
    const { weights } = this.#tables;
    const factors = this.#problem.bias?.factors;
    let left = 0;
    let tile = -1;
    // The first pass adds the weights up, and the second spends a share of them.
    for (let sign = 1; sign >= -1; sign -= 2) {
      for (let word = 0; word < words && left >= 0; word++) {
        for (let bits = sets[cell * words + word]; bits !== 0 && left >= 0; bits &= bits - 1) {
          tile = word * 32 + lowestBit(bits);
          left += sign * weights[tile] * (factors?.[tile]?.[cell] ?? 1);
        }
      }
      if (sign > 0) left *= nextRandom(this.#random);
    }
    return tile;
  }

  #drawCell(count: number): number {
    const { counts, bias } = this.#problem;
    const factors = bias?.factors?.[counts![count].tiles[0]];
    return drawWeighted(
      this.#random,
      Float64Array.from(this.#counts[count].standings, (standing, cell) =>
        standing === 1 ? (factors?.[cell] ?? 1) + 1e-30 : 0,
      ),
    );
  }

  /** Propagates, and lets the constraints answer, until nothing changes. False at a contradiction. */
  #settle(): boolean {
    const wave = this.#wave;
    let isSound = wave.propagate();
    let broken: Constraint | undefined;
    while (isSound && wave.changedCount > 0) {
      this.#followChanges();
      wave.failedCell = -1;
      for (let index = 0; index < this.#constraints.length && isSound && wave.changedCount === 0; index++) {
        isSound = this.#constraints[index].enforce();
        if (!isSound) broken = this.#constraints[index];
      }
      isSound &&= wave.propagate();
    }
    if (!isSound) this.#blame.set(broken, (this.#blame.get(broken) ?? 0) + 1);
    return isSound;
  }

  #followChanges(): void {
    const wave = this.#wave;
    for (let at = 0; at < wave.changedCount; at++) this.#follow(wave.changed[at]);
    wave.forgetChanges();
  }

  #follow(cell: number): void {
    const wave = this.#wave;
    const { order, bias } = this.#problem;
    this.#isFollowed[cell] = 1;
    for (let index = 0; index < this.#constraints.length; index++) this.#constraints[index].follow(cell);
    if (wave.tileAt(cell) >= 0) {
      this.#heap.remove(cell);
      return;
    }
    const doubt =
      order === 'scanline'
        ? cell
        : order === 'fewest'
          ? this.optionsAt(cell).length
          : this.#tables.entropy(wave.sets, cell * wave.words);
    this.#heap.set(cell, doubt / (bias?.importance?.[cell] ?? 1) + (mixBits(cell + this.#salt) / 0x100000000) * NOISE);
  }

  /** Takes the last choice back and bans it. If that keeps failing, the mistake is older, so the place is reopened. */
  #recover(): void {
    const wave = this.#wave;
    const choices = this.#choices;
    do {
      if (wave.work > wave.cells * (this.#problem.effort ?? USUAL_EFFORT) + LEAST_WORK) throw this.#giveUp(false);
      if (choices.length === 0 && this.#isExhaustive) throw this.#giveUp(true);
      const place = wave.failedCell < 0 ? randomBelow(this.#random, wave.cells) : wave.failedCell;
      const [mark = 0, cell, choice] = choices.splice(-3);
      wave.undo(mark);
      // Or a cell that closes again at once would not be seen to have closed.
      if (this.#path) this.#followChanges();
      if (cell !== undefined && this.#fruitless++ < this.#patience) wave.restrict(cell, this.#maskOf(choice, -1));
      else this.#reopen(place);
    } while (!this.#settle());
    if (choices.length === 0) wave.forgetMarks();
    this.#reopened.length = 0;
  }

  #reopen(place: number): void {
    const wave = this.#wave;
    const [x, y, z] = placeOf(this.#problem, place).map((at) => at >> TROUBLE_BITS);
    const key = (z * MOST_CELLS + y) * MOST_CELLS + x;
    const failures = this.#trouble.get(key) ?? 0;
    this.#trouble.set(key, failures + 1);
    const radius = FIRST_RADIUS + Math.floor((failures * (failures + 8)) / 12);
    const inner = cellsAround(this.#problem, place, radius);
    // Undecided cells further out may have been narrowed by what is now gone.
    const outer = cellsAround(this.#problem, place, radius * 2 + 2).filter((cell) => wave.tileAt(cell) < 0);
    wave.forgetMarks();
    for (const cell of [...inner, ...outer]) {
      wave.replace(cell, this.#open, cell * wave.words);
      this.#reopened.push(cell);
    }
    for (const cell of this.#reopened) {
      wave.enqueue(cell);
      for (let at = cell * wave.directions; at < (cell + 1) * wave.directions; at++)
        if (wave.links[at] >= 0) wave.enqueue(wave.links[at]);
    }
    this.#path?.distrust();
    this.#choices.length = this.#deepest = this.#fruitless = 0;
    this.#isExhaustive = inner.length === wave.cells;
    if (this.#isExhaustive) {
      this.#patience *= 2;
      this.#trouble.clear();
    }
    // What follows from the border is saved, so that a contradiction leaves no cell empty.
    wave.mark();
  }

  #describe(cell: number): string {
    return `(${placeOf(this.#problem, cell)
      .slice(0, this.#wave.directions / 2)
      .join(', ')})`;
  }

  #describeFailedCell(): string {
    return this.#describe(this.#wave.failedCell);
  }

  #describeBlame(): string {
    const [[constraint]] = [...this.#blame].sort((a, b) => b[1] - a[1]);
    if (constraint) return constraint.label;
    const { links, directions, failedCell } = this.#wave;
    if (failedCell < 0) return 'the rules of which tiles may touch';
    const beside = [...links.subarray(failedCell * directions, (failedCell + 1) * directions)].map((cell) =>
      cell < 0 ? -1 : this.tileAt(cell),
    );
    const names = [...new Set(beside)].flatMap((tile) => (tile < 0 ? [] : `"${this.#problem.rules.names[tile]}"`));
    return `the rules of which tiles may touch: none fits at ${this.#describeFailedCell()}${names.length > 0 ? `, beside ${names.join(' and ')}` : ''}`;
  }

  #giveUp(isProven: boolean): UnsolvableError {
    const opening = isProven
      ? 'There is no solution: every choice breaks'
      : 'No solution was found within the budget of steps. Most tries broke';
    return new UnsolvableError(
      [`${opening} ${this.#describeBlame()}.`, ...findLoneTiles(this.#problem.rules).slice(0, 5)].join(' '),
      isProven,
    );
  }
}

/** Each cell's tile. The same problem always gives the same result. Throws `UnsolvableError` if it finds none. */
export function solveTiles(problem: Problem): Int32Array {
  return new Solver(problem).solve();
}
