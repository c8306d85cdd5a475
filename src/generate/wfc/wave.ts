import { countCells, type Grid, linkCells } from './grid.ts';
import { lowestBit, type TileTables } from './tile-tables.ts';

/** The tiles that each cell may still hold, with the means to take changes back. */
export class Wave {
  readonly cells: number;
  readonly words: number;
  readonly directions: number;
  readonly sets: Int32Array;
  readonly links: Int32Array;
  /** The cells that have changed since `forgetChanges`, each once. */
  readonly changed: Int32Array;
  changedCount = 0;
  /** Where the last contradiction was. */
  failedCell = -1;
  /** Cells looked at so far: a measure of work that is the same on every machine. */
  work = 0;
  readonly #tables: TileTables;
  /** A ring of the cells whose neighbours have yet to hear of a change. */
  readonly #queue: Int32Array;
  #head = 0;
  #waiting = 0;
  readonly #isQueued: Uint8Array;
  readonly #isChanged: Uint8Array;
  /** Each set as its neighbours last heard of it, unless the cell is marked as unheard of. */
  readonly #announced: Int32Array | undefined;
  readonly #isUnheardOf: Uint8Array;
  /** A cell and its old set, for the first change to it after each `mark`. */
  #trail: Int32Array;
  #trailEnd = 0;
  readonly #savedIn: Int32Array;
  #era = 0;
  #isSaving = false;

  constructor(tables: TileTables, grid: Grid) {
    const cells = countCells(grid);
    this.#tables = tables;
    this.cells = cells;
    this.words = tables.words;
    this.directions = tables.directions;
    this.sets = new Int32Array(cells * this.words);
    this.sets.set(tables.usable);
    for (let filled = this.words; filled < this.sets.length; filled *= 2) this.sets.copyWithin(filled, 0, filled);
    this.links = linkCells(grid, this.directions);
    this.changed = new Int32Array(cells);
    this.#queue = new Int32Array(cells);
    this.#isQueued = new Uint8Array(cells);
    this.#isChanged = new Uint8Array(cells);
    this.#announced = tables.followsLosses ? this.sets.slice() : undefined;
    this.#isUnheardOf = new Uint8Array(cells);
    this.#savedIn = new Int32Array(cells);
    this.#trail = new Int32Array(Math.min(cells * 4, 65_536) * (this.words + 1));
  }

  /** The cell's one tile; −1 if it has several, or none. */
  tileAt(cell: number): number {
    const { sets, words } = this;
    let tile = -1;
    for (let word = 0; word < words; word++) {
      const bits = sets[cell * words + word];
      if (bits === 0) continue;
      if (tile >= 0 || (bits & (bits - 1)) !== 0) return -1;
      tile = word * 32 + lowestBit(bits);
    }
    return tile;
  }

  /** 0 if the cell can hold none of the mask's tiles, 2 if it can hold no other, and else 1. */
  standing(cell: number, mask: Int32Array): number {
    let inside = 0;
    let outside = 0;
    for (let word = 0; word < this.words; word++) {
      inside |= this.sets[cell * this.words + word] & mask[word];
      outside |= this.sets[cell * this.words + word] & ~mask[word];
    }
    return inside === 0 ? 0 : outside === 0 ? 2 : 1;
  }

  /** Keeps only the tiles of the set at `from` in `masks`. False if none is left. */
  restrict(cell: number, masks: Int32Array, from = 0): boolean {
    const { sets, words } = this;
    const at = cell * words;
    let lost = 0;
    for (let word = 0; word < words; word++) lost |= sets[at + word] & ~masks[from + word];
    if (lost === 0) return true;
    if (this.#isSaving && this.#savedIn[cell] !== this.#era) this.#save(cell);
    let left = 0;
    for (let word = 0; word < words; word++) {
      sets[at + word] &= masks[from + word];
      left |= sets[at + word];
    }
    this.#noteChange(cell);
    if (left === 0) this.failedCell = cell;
    else this.#push(cell);
    return left !== 0;
  }

  /** Gives the cell the set at `from` in `masks`. This cannot be undone. */
  replace(cell: number, masks: Int32Array, from = 0): void {
    for (let word = 0; word < this.words; word++) this.sets[cell * this.words + word] = masks[from + word];
    this.#noteChange(cell);
    this.enqueue(cell);
  }

  /** Has the cell's neighbours checked against it afresh. */
  enqueue(cell: number): void {
    this.#isUnheardOf[cell] = 1;
    this.#push(cell);
  }

  #push(cell: number): void {
    if (this.#isQueued[cell]) return;
    this.#isQueued[cell] = 1;
    const tail = this.#head + this.#waiting++;
    this.#queue[tail < this.cells ? tail : tail - this.cells] = cell;
  }

  /** Removes every tile that has lost its last possible neighbour on some side. False at a contradiction. */
  propagate(): boolean {
    const { links, directions, words, sets } = this;
    const tables = this.#tables;
    while (this.#waiting > 0) {
      const cell = this.#take();
      if (this.#announced) this.#announce(cell, this.#announced);
      else tables.findSupport(sets, cell * words);
      for (let direction = 0; direction < directions; direction++) {
        const other = links[cell * directions + direction];
        if (other >= 0 && !this.restrict(other, tables.support, direction * words)) return false;
      }
    }
    return true;
  }

  /** A point that `undo` can go back to. Nothing may be waiting to propagate. */
  mark(): number {
    this.#isSaving = true;
    this.#era++;
    return this.#trailEnd;
  }

  undo(mark: number): void {
    const { words, sets } = this;
    const trail = this.#trail;
    while (this.#waiting > 0) this.#take();
    while (this.#trailEnd > mark) {
      this.#trailEnd -= words + 1;
      const cell = trail[this.#trailEnd];
      for (let word = 0; word < words; word++) sets[cell * words + word] = trail[this.#trailEnd + 1 + word];
      this.#announced?.set(sets.subarray(cell * words, (cell + 1) * words), cell * words);
      this.#noteChange(cell);
    }
    this.#era++;
  }

  /** Makes all changes so far final. */
  forgetMarks(): void {
    this.#trailEnd = 0;
    this.#isSaving = false;
  }

  forgetChanges(): void {
    while (this.changedCount > 0) this.#isChanged[this.changed[--this.changedCount]] = 0;
  }

  #announce(cell: number, announced: Int32Array): void {
    const { sets, words } = this;
    const at = cell * words;
    if (this.#isUnheardOf[cell] || !this.#tables.findLosses(sets, announced, at)) this.#tables.findSupport(sets, at);
    this.#isUnheardOf[cell] = 0;
    for (let word = at; word < at + words; word++) announced[word] = sets[word];
  }

  #take(): number {
    const cell = this.#queue[this.#head];
    this.#head = this.#head + 1 === this.cells ? 0 : this.#head + 1;
    this.#waiting--;
    this.#isQueued[cell] = 0;
    this.work++;
    return cell;
  }

  #noteChange(cell: number): void {
    if (this.#isChanged[cell]) return;
    this.#isChanged[cell] = 1;
    this.changed[this.changedCount++] = cell;
  }

  #save(cell: number): void {
    const { words, sets } = this;
    if (this.#trailEnd + words + 1 > this.#trail.length) {
      const longer = new Int32Array(this.#trail.length * 2);
      longer.set(this.#trail);
      this.#trail = longer;
    }
    const trail = this.#trail;
    trail[this.#trailEnd] = cell;
    for (let word = 0; word < words; word++) trail[this.#trailEnd + 1 + word] = sets[cell * words + word];
    this.#trailEnd += words + 1;
    this.#savedIn[cell] = this.#era;
  }
}
