import type { Count } from './problem.ts';
import { maskOf } from './tile-tables.ts';
import type { Wave } from './wave.ts';

const [NEVER, MAYBE, SURELY] = [0, 1, 2];

/** A rule about the whole grid. It follows which cells may, and which must, hold any of its tiles. */
export abstract class Constraint {
  readonly label: string;
  readonly mask: Int32Array;
  readonly standings: Uint8Array;
  /** The number of cells in each standing. */
  protected readonly totals = [0, 0, 0];
  protected readonly wave: Wave;
  protected readonly others: Int32Array;

  constructor(wave: Wave, tiles: readonly number[], label: string) {
    this.wave = wave;
    this.label = label;
    this.mask = maskOf(tiles, wave.words);
    this.others = this.mask.map((bits) => ~bits);
    this.standings = new Uint8Array(wave.cells);
    this.totals[NEVER] = wave.cells;
  }

  /** Takes note of a cell that has changed, or been changed back. */
  follow(cell: number): void {
    const [before, now] = [this.standings[cell], this.wave.standing(cell, this.mask)];
    if (now === before) return;
    this.totals[before]--;
    this.totals[now]++;
    this.standings[cell] = now;
    this.onChange(cell, before, now);
  }

  /** Narrows cells where it must. False if it can no longer be met. */
  abstract enforce(): boolean;

  protected onChange(_cell: number, _before: number, _now: number): void {}
}

export class CountConstraint extends Constraint {
  readonly #min: number;
  readonly #max: number;
  readonly #spreads: boolean;

  constructor(wave: Wave, { tiles, min = 0, max = Infinity, spread = false, label }: Count, names: readonly string[]) {
    super(wave, tiles, `the count of ${label ?? `"${names[tiles[0]]}"`}`);
    [this.#min, this.#max, this.#spreads] = [min, max, spread];
  }

  /** Whether the next choice should be to place one of its tiles. */
  get wantsMore(): boolean {
    return this.#spreads && this.totals[SURELY] < this.#min;
  }

  enforce(): boolean {
    const [, open, placed] = this.totals;
    if (placed > this.#max || placed + open < this.#min) return false;
    if (open === 0 || (placed < this.#max && placed + open > this.#min)) return true;
    const kept = placed === this.#max ? this.others : this.mask;
    for (let cell = 0; cell < this.wave.cells; cell++)
      if (this.standings[cell] === MAYBE) this.wave.restrict(cell, kept);
    return true;
  }
}

/** Keeps all cells that may be walkable in one piece: a pocket that gets shut off is filled in, or is a contradiction. */
export class PathConstraint extends Constraint {
  /** Cells beside which the piece may have split. */
  #suspects: number[] = [];
  /** The piece was not whole when last seen, since nothing had to be walkable yet. */
  #needsFullCheck = true;
  /** For the search: which suspect's flood reached a cell, and in which search. */
  readonly #floodOf: Int32Array;
  readonly #searchOf: Int32Array;
  #searches = 0;

  readonly #cells: number;

  /** Only the first `cells` cells count. */
  constructor(wave: Wave, tiles: readonly number[], cells: number) {
    super(wave, tiles, 'the rule that all floor is connected');
    this.#cells = cells;
    this.#floodOf = new Int32Array(wave.cells);
    this.#searchOf = new Int32Array(wave.cells);
  }

  override follow(cell: number): void {
    if (cell < this.#cells) super.follow(cell);
  }

  /** After a repair, cells may have opened anywhere. */
  distrust(): void {
    this.#needsFullCheck = true;
  }

  enforce(): boolean {
    const { standings, wave } = this;
    const suspects = this.#suspects;
    this.#suspects = [];
    if (this.totals[SURELY] === 0) this.#needsFullCheck = true;
    if (this.totals[SURELY] === 0) return true;
    if (this.#needsFullCheck) return this.#checkAll();
    const starts: number[] = [];
    for (const cell of suspects) {
      for (let at = cell * wave.directions; at < (cell + 1) * wave.directions && standings[cell] === NEVER; at++) {
        if (wave.links[at] >= 0 && standings[wave.links[at]] !== NEVER) starts.push(wave.links[at]);
      }
    }
    for (const pocket of this.#findPockets(starts)) {
      const walkable = pocket.filter((cell) => standings[cell] === SURELY);
      if (walkable.length === this.totals[SURELY]) return this.#checkAll();
      if (walkable.length > 0) return this.#failAt(suspects.find((cell) => standings[cell] === NEVER)!);
      for (const cell of pocket) wave.restrict(cell, this.others);
    }
    return true;
  }

  protected override onChange(cell: number, _before: number, now: number): void {
    if (now === NEVER) this.#suspects.push(cell);
  }

  #failAt(cell: number): false {
    this.wave.failedCell = cell;
    return false;
  }

  /** Floods from one walkable cell, and fills in whatever that does not reach. */
  #checkAll(): boolean {
    const { standings, wave } = this;
    const search = ++this.#searches;
    const reached = [standings.indexOf(SURELY)];
    this.#searchOf[reached[0]] = search;
    for (const cell of reached) {
      for (let at = cell * wave.directions; at < (cell + 1) * wave.directions; at++) {
        const other = wave.links[at];
        if (other < 0 || standings[other] === NEVER || this.#searchOf[other] === search) continue;
        this.#searchOf[other] = search;
        reached.push(other);
      }
    }
    wave.work += reached.length >> 3;
    const isCutOff = (cell: number) => this.#searchOf[cell] !== search;
    const stranded = standings.findIndex((standing, cell) => standing === SURELY && isCutOff(cell));
    // The smaller side is the one to mend.
    if (stranded >= 0)
      return this.#failAt(reached.length * 2 < wave.cells - this.totals[NEVER] ? reached.at(-1)! : stranded);
    for (let cell = 0; cell < wave.cells; cell++)
      if (standings[cell] === MAYBE && isCutOff(cell)) wave.restrict(cell, this.others);
    this.#needsFullCheck = false;
    return true;
  }

  /** Floods from all starts at once, joining floods that meet, until one is left. Those that ran dry are pockets. */
  #findPockets(starts: readonly number[]): number[][] {
    const { standings, wave } = this;
    const search = ++this.#searches;
    const [queue, parents, frontiers]: number[][] = [[], [], []];
    const rootOf = (flood: number): number => {
      let root = flood;
      while (parents[root] !== root) root = parents[root] = parents[parents[root]];
      return root;
    };
    const reach = (cell: number, flood: number) => {
      this.#searchOf[cell] = search;
      this.#floodOf[cell] = flood;
      frontiers[flood]++;
      queue.push(cell);
    };
    for (const cell of starts) {
      if (this.#searchOf[cell] === search) continue;
      frontiers.push(0);
      reach(cell, parents.push(parents.length) - 1);
    }
    const pockets = new Map<number, number[]>();
    for (let next = 0, growing = parents.length; growing > 1; next++) {
      const flood = rootOf(this.#floodOf[queue[next]]);
      for (let at = queue[next] * wave.directions; at < (queue[next] + 1) * wave.directions; at++) {
        const other = wave.links[at];
        if (other < 0 || standings[other] === NEVER) continue;
        if (this.#searchOf[other] !== search) reach(other, flood);
        const met = rootOf(this.#floodOf[other]);
        if (met === flood) continue;
        parents[met] = flood;
        frontiers[flood] += frontiers[met];
        growing--;
      }
      if (--frontiers[flood] > 0) continue;
      pockets.set(flood, []);
      growing--;
    }
    wave.work += queue.length >> 3;
    for (const cell of pockets.size > 0 ? queue : []) pockets.get(rootOf(this.#floodOf[cell]))?.push(cell);
    return [...pockets.values()];
  }
}
