import type { Puppet } from '../assets/puppet/puppet.ts';
import type { Mesh } from '../assets/surface.ts';
import type { Rgb } from '../core/color.ts';
import type { Instance } from './model-batch.ts';
import { SkinnedBatch } from './skinned-batch.ts';
import type { Stage } from './stage.ts';

const isTeams = ({ material }: Mesh) => /team/i.test(material.name);

/** Draws games' own animated models, each as it was last posed. */
export class Puppets {
  readonly #batches = new Map<Puppet['data'], { plain: SkinnedBatch; team?: SkinnedBatch }>();
  readonly #stage: Stage;
  readonly #scene: Stage['scene'] | undefined;

  constructor(stage: Stage, scene?: Stage['scene']) {
    this.#stage = stage;
    this.#scene = scene;
  }

  /** Materials named for the team take its `color`. A model that has none is tinted all over, by `wash`. */
  add(instance: Instance, puppet: Puppet, team?: { color: Rgb; wash: Rgb }): void {
    const { data } = puppet;
    if (!this.#batches.has(data)) {
      const batchOf = (meshes: Mesh[]) => new SkinnedBatch(this.#stage, { meshes, bones: data.bones }, this.#scene);
      const plain = batchOf(data.meshes.filter((mesh) => !isTeams(mesh)));
      this.#batches.set(data, {
        plain,
        team: data.meshes.some(isTeams) ? batchOf(data.meshes.filter(isTeams)) : undefined,
      });
    }
    const batches = this.#batches.get(data)!;
    const skinning = puppet.skinning();
    batches.plain.add(team && !batches.team ? { ...instance, tint: team.wash } : instance, skinning);
    batches.team?.add(team ? { ...instance, tint: team.color } : instance, skinning);
  }

  flush(): void {
    for (const { plain, team } of this.#batches.values()) {
      plain.flush();
      team?.flush();
    }
  }
}
