/** Seconds of game time in one frame, at most. After a longer stall the game resumes instead of racing to catch up. */
const MAX_CATCH_UP = 0.25;

/** Turns frames of any length into whole ticks. */
export class TickClock {
  readonly #tick: number;
  #unspent = 0;

  constructor(secondsPerTick: number) {
    this.#tick = secondsPerTick;
  }

  /** How far the present lies between two ticks, from 0 to 1. */
  get alpha(): number {
    return this.#unspent / this.#tick;
  }

  /** The number of ticks that are due after `seconds` more, where time runs `pace` times as fast. */
  advance(seconds: number, pace = 1): number {
    this.#unspent += Math.min(Math.max(seconds, 0), MAX_CATCH_UP) * pace;
    const ticks = Math.floor(this.#unspent / this.#tick);
    this.#unspent = Math.max(0, this.#unspent - ticks * this.#tick);
    return ticks;
  }
}
