import { InputError } from '../../core/errors.ts';
import type { Stage } from '../../sim/stage.ts';
import { modelEnding } from '../../world/registries.ts';

/** Fetches the models that other players bring in. What uses one is left out until it is here. */
export class LoadedModels {
  readonly #stage: Stage;
  readonly #isLoaded = new Map<string, boolean>();

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** Starts to load it, if need be. */
  has(name: string): boolean {
    if (this.#isLoaded.has(name)) return this.#isLoaded.get(name)!;
    if (!modelEnding(name) || this.#stage.world.catalog.hasFile(name)) {
      this.#isLoaded.set(name, true);
    } else {
      this.#isLoaded.set(name, false);
      this.#stage.world.catalog.require(name).then(
        () => this.#isLoaded.set(name, true),
        (error) => this.#stage.warn(error instanceof InputError ? error.message : `${name} could not be loaded.`),
      );
    }
    return this.#isLoaded.get(name)!;
  }
}
