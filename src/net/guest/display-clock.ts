/** Ticks over which the least lead is found. It must outlast the usual run of late snapshots. */
const WINDOW = 90;
/** Ticks of lead to keep at the worst moment. */
const SPARE = 0.5;
/** The most that the clock runs fast or slow, as a share of its speed. */
const STRETCH = 0.1;
/** With more lead than this, in ticks, it jumps. */
const LEAP = 12;

/** Chooses the moment to show: as late as it can be, while the next snapshot has nearly always come. */
export class DisplayClock {
  /** Snapshots that the last tick moved on by. */
  step = 0;
  readonly #ticks: number;
  /** For each recent tick: the newest snapshot, less a clock that runs steadily. */
  readonly #offsets: number[] = [];
  #steady = 0;

  constructor(snapshotTicks: number) {
    this.#ticks = snapshotTicks;
  }

  /** Once a tick. All are in snapshots. */
  advance(shown: number, newest: number): number {
    const ticks = this.#ticks;
    const offsets = this.#offsets;
    const offset = newest * ticks - ++this.#steady;
    // After a stall, or ticks that were never run, the old offsets say nothing.
    if (offset - Math.min(...offsets) > LEAP) offsets.length = 0;
    if (offsets.push(offset) > WINDOW) offsets.shift();
    const settling = offsets.length < WINDOW / 3 ? ticks : 0;
    const gap = this.#steady + Math.min(...offsets) - SPARE - settling - (shown * ticks + 1);
    const next = shown + (1 + (gap > LEAP / 2 ? gap : Math.max(-2 * STRETCH, Math.min(STRETCH, gap * 0.1)))) / ticks;
    this.step = Math.min(next, newest) - shown;
    return Math.min(next, newest);
  }
}
