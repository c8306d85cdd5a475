import type { Game } from '../game.ts';

/** A tick never waits, so a line that names a model runs once that is read, and later lines wait their turn. */
export class LineQueue {
  readonly #current: () => Game | undefined;
  readonly #onFailure: (message: string) => void;
  #last?: Promise<unknown>;

  /** A line is dropped if its game is no longer the `current` one by the time that it is ready. */
  constructor(current: () => Game | undefined, onFailure: (message: string) => void) {
    this.#current = current;
    this.#onFailure = onFailure;
  }

  admit(line: string, run: () => void): void {
    const game = this.#current()!;
    const loading = game.load(line);
    if (!loading && !this.#last) return void run();
    const turn = Promise.allSettled([this.#last, loading])
      .then(() => loading)
      .then(() => this.#current() === game && run())
      .catch((error) => this.#current() === game && this.#onFailure(error.message))
      .finally(() => {
        if (this.#last === turn) this.#last = undefined;
      });
    this.#last = turn;
  }
}
