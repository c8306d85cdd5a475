/** The share of ticks in which the next snapshot may be late. Waiting out every stall would use up the server's rewind. */
const LATE_SHARE = 0.04;
/** Ticks by which one tick moves the estimate, at most. */
const LEARNING = 0.25;
/** Ticks of lead to keep besides. */
const SPARE = 0.4;
/** The most that the clock runs fast or slow, as a share of its speed. */
const STRETCH = 0.1;
/** When it is off by more ticks than this, it jumps. */
const LEAP = 6;

/** Chooses the moment to show: as late as it can be, while the next snapshot has nearly always come. */
export class DisplayClock {
  /** Snapshots that the last tick moved on by. */
  step = 0;
  readonly #ticks: number;
  /** The tick that the newest snapshot is nearly always at or past. */
  #safe = Number.NEGATIVE_INFINITY;

  constructor(snapshotTicks: number) {
    this.#ticks = snapshotTicks;
  }

  /** Once a tick. All are in snapshots. */
  advance(shown: number, newest: number): number {
    const ticks = this.#ticks;
    const lead = newest * ticks - ++this.#safe;
    // After ticks that were never run it is far behind, and while the server stalls it must not run away.
    if (lead > LEAP + ticks) this.#safe = (newest - 1) * ticks;
    else if (lead < -LEAP) this.#safe = newest * ticks + LEAP;
    else this.#safe += LEARNING * (lead < 0 ? LATE_SHARE - 1 : LATE_SHARE * Math.max(1, lead - ticks));
    const gap = this.#safe - SPARE - (shown * ticks + 1);
    const stretch = gap > LEAP / 2 ? gap : Math.max(-STRETCH, Math.min(STRETCH, gap * 0.1));
    const next = Math.min(shown + (1 + stretch) / ticks, newest);
    this.step = next - shown;
    return next;
  }
}
