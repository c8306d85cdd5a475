/** Limits how often something is done: a store that refills at a steady rate. */
export class Allowance {
  readonly #most: number;
  readonly #perUnit: number;
  #left: number;
  #time = 0;

  constructor(most: number, perUnit: number) {
    this.#most = this.#left = most;
    this.#perUnit = perUnit;
  }

  /** False, and nothing is taken, if there is too little. `time` is in the unit of the rate. */
  take(time: number, amount = 1): boolean {
    this.#left = Math.min(this.#most, this.#left + (time - this.#time) * this.#perUnit);
    this.#time = time;
    if (this.#left < amount) return false;
    this.#left -= amount;
    return true;
  }
}
