import * as THREE from 'three';
import { AFFINE_SIZE, type Affine } from '../assets/affine.ts';
import type { Rig } from '../assets/rig.ts';
import { type Instance, ModelBatch } from './model-batch.ts';
import { DATA_WIDTH, SKINNING } from './shaders/models.ts';
import type { Stage } from './stage.ts';

const ROW_FLOATS = DATA_WIDTH * 4;

/** Every posed copy of one rig, bent on the GPU, in one draw call for each of its meshes. */
export class SkinnedBatch {
  readonly #stage: Stage;
  readonly #batch: ModelBatch;
  readonly #bones: THREE.IUniform<THREE.DataTexture>;
  #data = new Float32Array(ROW_FLOATS);
  #used = 0;

  constructor(
    stage: Stage,
    { meshes, bones }: Pick<Rig, 'meshes'> & { bones: readonly unknown[] },
    scene?: THREE.Scene,
  ) {
    this.#stage = stage;
    this.#bones = { value: this.#createTexture() };
    const extension = { ...SKINNING, uniforms: { bones: this.#bones, boneCount: { value: bones.length } } };
    this.#batch = new ModelBatch(stage, meshes, scene, { extend: () => extension });
  }

  /** `skinning` takes each bone's vertices into the instance's own space. */
  add(instance: Instance, skinning: readonly Affine[]): void {
    if (this.#used + skinning.length * AFFINE_SIZE > this.#data.length) this.#grow();
    for (const bone of skinning) {
      this.#data.set(bone, this.#used);
      this.#used += AFFINE_SIZE;
    }
    this.#batch.add(instance);
  }

  flush(): void {
    if (this.#used > 0) this.#bones.value.needsUpdate = true;
    this.#used = 0;
    this.#batch.flush();
  }

  #grow(): void {
    const larger = new Float32Array(2 * this.#data.length);
    larger.set(this.#data);
    this.#data = larger;
    this.#stage.free(this.#bones.value);
    this.#bones.value = this.#createTexture();
  }

  #createTexture(): THREE.DataTexture {
    const rows = this.#data.length / ROW_FLOATS;
    return this.#stage.own(new THREE.DataTexture(this.#data, DATA_WIDTH, rows, THREE.RGBAFormat, THREE.FloatType));
  }
}
