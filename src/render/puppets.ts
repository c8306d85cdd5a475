import type { Puppet } from '../assets/puppet/puppet.ts';
import type { Instance } from './model-batch.ts';
import { SkinnedBatch } from './skinned-batch.ts';
import type { Stage } from './stage.ts';

/** Draws games' own animated models, each as it was last posed. */
export class Puppets {
  readonly #batches = new Map<Puppet['data'], SkinnedBatch>();
  readonly #stage: Stage;
  readonly #scene: Stage['scene'] | undefined;

  constructor(stage: Stage, scene?: Stage['scene']) {
    this.#stage = stage;
    this.#scene = scene;
  }

  add(instance: Instance, puppet: Puppet): void {
    const { data } = puppet;
    if (!this.#batches.has(data)) this.#batches.set(data, new SkinnedBatch(this.#stage, data, this.#scene));
    this.#batches.get(data)!.add(instance, puppet.skinning());
  }

  flush(): void {
    for (const batch of this.#batches.values()) batch.flush();
  }
}
