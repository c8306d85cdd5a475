import type { Triple } from '../../../core/vec3.ts';
import { BOTTOM, type Column, readCell, TOP } from '../cells/column.ts';
import { glowOf, type Traits } from '../cells/traits.ts';
import {
  BRIGHTEST,
  type Channel,
  DOWN,
  LAMP,
  type LightColumn,
  levelAfter,
  readLight,
  SUN,
  writeLight,
} from './levels.ts';

/** Columns along each side of a window. */
export const WINDOW = 8;

/** Some columns, X fastest. Light never enters one that is missing. */
export type LightWindow = readonly ({ cells: Column; light: LightColumn } | undefined)[];

// A cell of a window is one number: 8 bits of X, 8 of Z, then the height above `BOTTOM`.
const STEPS = Int32Array.of(1, -1, 1 << 16, -(1 << 16), 1 << 8, -(1 << 8));
const HIGHEST = TOP - BOTTOM - 1;

const columnOf = (cell: number): number => ((cell >> 5) & 7) | ((cell >> 10) & 56);
const indexOf = (cell: number): number => ((cell >> 16) << 10) | ((cell >> 3) & 0x3e0) | (cell & 31);

/** Brings light up to date after cells have changed, touching only what they affect. */
export class Relight {
  readonly #window: LightWindow;
  readonly #traits: Traits;
  readonly #mostWrites: number;
  /** Each cell written to, then the byte that it had. */
  readonly #journal: number[] = [];

  /** The window's outer columns must be missing. */
  constructor(window: LightWindow, traits: Traits, mostWrites: number) {
    this.#window = window;
    this.#traits = traits;
    this.#mostWrites = mostWrites;
  }

  /** X and Z count from the window's corner. If it takes too many writes, this undoes them and gives false. */
  run(changed: readonly Triple[]): boolean {
    const cells = changed.map(([x, y, z]) => x | (z << 8) | ((y - BOTTOM) << 16)).filter((cell) => this.#has(cell));
    for (const channel of [SUN, LAMP] as const) this.#brighten(channel, this.#darken(channel, cells));
    if (!this.#isSpent) return true;
    const journal = this.#journal;
    while (journal.length > 0) {
      const [light, cell] = [journal.pop()!, journal.pop()!];
      writeLight(this.#window[columnOf(cell)]!.light, indexOf(cell), light);
    }
    return false;
  }

  /** The cells whose light may have changed. */
  visitWritten(each: (x: number, y: number, z: number) => void): void {
    const journal = this.#journal;
    for (let at = 0; at < journal.length; at += 2)
      each(journal[at] & 255, (journal[at] >> 16) + BOTTOM, (journal[at] >> 8) & 255);
  }

  get #isSpent(): boolean {
    return this.#journal.length > this.#mostWrites * 2;
  }

  /** Puts out all light that may have come through `changed`, and gives the cells from which to fill the dark. */
  #darken(channel: Channel, changed: readonly number[]): number[] {
    const sources: number[] = [];
    const queue: number[] = [];
    const putOut = (cell: number, level: number) => {
      this.#set(cell, channel, 0);
      queue.push(cell, level);
    };
    for (const cell of changed) putOut(cell, this.#get(cell, channel));
    for (let at = 0; at < queue.length && !this.#isSpent; at += 2) {
      for (let face = 0; face < 6; face++) {
        const next = queue[at] + STEPS[face];
        const level = this.#has(next) ? this.#get(next, channel) : 0;
        if (level === 0) continue;
        if (level < queue[at + 1] + (channel === SUN && face === DOWN ? 1 : 0)) putOut(next, level);
        else sources.push(next);
      }
    }
    for (let at = 0; at < queue.length && !this.#isSpent; at += 2) {
      const cell = queue[at];
      if (channel === SUN && cell >> 16 < HIGHEST) continue;
      const own =
        channel === LAMP ? glowOf(this.#trait(cell)) : levelAfter(BRIGHTEST, SUN, DOWN, 0, this.#trait(cell), TOP - 1);
      if (own === 0) continue;
      this.#set(cell, channel, own);
      sources.push(cell);
    }
    return sources;
  }

  #brighten(channel: Channel, sources: readonly number[]): void {
    const waiting = Array.from({ length: BRIGHTEST + 1 }, (): number[] => []);
    for (const cell of sources) waiting[this.#get(cell, channel)].push(cell);
    for (let level = BRIGHTEST; level > 0; level--) {
      for (const cell of waiting[level]) {
        if (this.#isSpent) return;
        if (this.#get(cell, channel) !== level) continue;
        const trait = this.#trait(cell);
        for (let face = 0; face < 6; face++) {
          const next = cell + STEPS[face];
          const before = this.#has(next) ? this.#get(next, channel) : BRIGHTEST;
          if (before >= level) continue;
          const after = levelAfter(level, channel, face, trait, this.#trait(next), (next >> 16) + BOTTOM);
          if (after <= before) continue;
          this.#set(next, channel, after);
          waiting[after].push(next);
        }
      }
    }
  }

  #has(cell: number): boolean {
    return cell >>> 16 <= HIGHEST && this.#window[columnOf(cell)] !== undefined;
  }

  #trait(cell: number): number {
    return this.#traits[readCell(this.#window[columnOf(cell)]!.cells, indexOf(cell))];
  }

  #get(cell: number, channel: Channel): number {
    return (readLight(this.#window[columnOf(cell)]!.light, indexOf(cell)) >> channel) & 15;
  }

  #set(cell: number, channel: Channel, level: number): void {
    const { light } = this.#window[columnOf(cell)]!;
    const before = readLight(light, indexOf(cell));
    const after = (before & ~(15 << channel)) | (level << channel);
    if (after === before) return;
    this.#journal.push(cell, before);
    writeLight(light, indexOf(cell), after);
  }
}
