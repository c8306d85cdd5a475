/** Seconds that are caught up on after a stall. The rest are lost, and the game goes on from where it was. */
const MOST_BEHIND = 0.25;

/** Calls `tick` at a steady rate, and keeps count of what it costs. */
export class Ticker {
  ticks = 0;
  busySeconds = 0;
  lostTicks = 0;
  readonly #tick: () => void;
  #period = 0;
  #due = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(tick: () => void) {
    this.#tick = tick;
  }

  start(seconds: number): void {
    this.#period = seconds * 1000;
    if (this.#timer) return;
    this.#due = performance.now();
    this.#timer = setTimeout(this.#run, 0);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  /** One tick for each turn of the event loop, so that commands and other rooms are heard while it catches up. */
  readonly #run = (): void => {
    const start = performance.now();
    if (start - this.#due > MOST_BEHIND * 1000) {
      this.lostTicks += Math.floor((start - this.#due) / this.#period);
      this.#due = start;
    }
    this.#due += this.#period;
    const timer = this.#timer;
    this.#tick();
    const end = performance.now();
    this.ticks++;
    this.busySeconds += (end - start) / 1000;
    if (this.#timer === timer) this.#timer = setTimeout(this.#run, this.#due - end);
  };
}
