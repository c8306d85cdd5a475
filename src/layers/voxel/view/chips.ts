import * as THREE from 'three';
import { mixBits } from '../../../core/hash.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import { lightAt } from '../../../render/light-at.ts';
import { createInstance, ModelBatch } from '../../../render/model-batch.ts';
import type { Stage } from '../../../render/stage.ts';
import type { World } from '../../../world/world.ts';
import { blockMeshes } from '../pictures/block-meshes.ts';
import type { BlockTable } from '../types/block-table.ts';

const COUNT = 14;
/** In seconds, metres and m/s². */
const LIFE = 0.65;
const SIDE = 0.2;
const GRAVITY = 14;
/** The oldest give way to more than this. */
const MOST_BURSTS = 24;

const _chip = createInstance();
const _angles = new THREE.Euler();

/** Small copies of a broken block that tumble away. Each is a function of its age. */
export class Chips {
  readonly #stage: Stage;
  readonly #world: World;
  readonly #table: BlockTable;
  readonly #batches = new Map<string, ModelBatch>();
  #bursts: { block: string; center: Vec3; born: number; seed: number }[] = [];
  #made = 0;

  constructor(stage: Stage, world: World, table: BlockTable) {
    this.#stage = stage;
    this.#world = world;
    this.#table = table;
  }

  burst(block: string, center: Readonly<Vec3>, time: number): void {
    this.#bursts.push({ block, center: { ...center }, born: time, seed: mixBits(++this.#made) });
    if (this.#bursts.length > MOST_BURSTS) this.#bursts.shift();
  }

  update(time: number): void {
    if (this.#bursts.length > 0) this.#bursts = this.#bursts.filter(({ born }) => Math.abs(time - born) < LIFE);
    for (const { block, center, born, seed } of this.#bursts) {
      const age = Math.max(time - born, 0);
      const batch = this.#batchOf(block);
      lightAt(_chip.probe, this.#stage, this.#world, center);
      for (let n = 0; n < COUNT; n++) {
        const random = (channel: number) => mixBits(seed + n * 8 + channel) / 2 ** 32 - 0.5;
        _chip.position.set(random(0), random(1), random(2)).multiplyScalar(0.7 + 2.6 * age);
        _chip.position.add(center).y += age * (3 + 2 * random(3) - (GRAVITY * age) / 2);
        _chip.rotation.setFromEuler(_angles.set(16 * age * random(4), 16 * age * random(5), 0));
        _chip.stretch.setScalar(SIDE * (1 + random(6)) * (1 - (age / LIFE) ** 2));
        batch.add(_chip);
      }
    }
    for (const batch of this.#batches.values()) batch.flush();
  }

  dispose(): void {
    for (const batch of this.#batches.values()) batch.dispose();
  }

  #batchOf(block: string): ModelBatch {
    if (!this.#batches.has(block)) {
      const meshes = blockMeshes([[-0.5, -0.5, -0.5, block]], this.#table);
      this.#batches.set(block, new ModelBatch(this.#stage, meshes, this.#stage.scene, { castsShadows: false }));
    }
    return this.#batches.get(block)!;
  }
}
