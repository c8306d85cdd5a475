import * as THREE from 'three';
import { blockInHand } from '../sim/blocks/block-aim-types.ts';
import type { PlayerState } from '../sim/state.ts';
import type { World } from '../world/world.ts';
import type { HeadPose } from './head.ts';
import { layerMeshes } from './layer-view.ts';
import { type Instance, ModelBatch } from './model-batch.ts';
import type { Stage } from './stage.ts';

/** Where it is from the eye, and its side, in metres. */
const FROM_EYE = new THREE.Vector3(0.39, -0.26, -0.8);
const SIDE = 0.14;

const _offset = new THREE.Vector3();
const _angles = new THREE.Euler();
const _turn = new THREE.Quaternion();

/** The block in the player's hand. Each shows once its layer kind's view has given its meshes. */
export class HeldBlock {
  readonly #stage: Stage;
  readonly #world: World;
  readonly #scene: THREE.Scene;
  readonly #blocks = new Map<string, { batch?: ModelBatch; loading?: Promise<void> }>();

  constructor(stage: Stage, world: World, scene: THREE.Scene) {
    this.#stage = stage;
    this.#world = world;
    this.#scene = scene;
  }

  /** Undefined if the player holds no block. */
  of(player: Readonly<PlayerState>): { batch?: ModelBatch; loading?: Promise<void> } | undefined {
    if (player.tool !== 'blocks' || player.mode === 'seated' || player.health <= 0) return undefined;
    const name = blockInHand(player);
    const known = this.#blocks.get(name);
    if (known) return known;
    const block: { batch?: ModelBatch; loading?: Promise<void> } = {};
    block.loading = layerMeshes(`block:${name}`, this.#world)?.then(
      (meshes) => {
        block.batch = new ModelBatch(this.#stage, meshes, this.#scene);
      },
      // A hotbar from another world may name a block that this one lacks. The hand is then empty.
      () => {},
    );
    this.#blocks.set(name, block);
    return block;
  }

  /** `eye` is an instance at the eye that looks along −Z, evenly scaled. It is changed. */
  add(player: Readonly<PlayerState>, eye: Instance, { lowered, recoil }: HeadPose, aspect: number): void {
    _offset.copy(FROM_EYE);
    _offset.x *= Math.min(1, aspect / 1.5);
    _offset.add({ x: -0.1 * recoil, y: 0.03 * recoil - 0.25 * lowered, z: -0.12 * recoil });
    eye.position.add(_offset.multiply(eye.stretch).applyQuaternion(eye.rotation));
    eye.rotation.multiply(_turn.setFromEuler(_angles.set(0.12 - 0.6 * recoil, 0.3 + 0.3 * recoil, 0)));
    eye.stretch.multiplyScalar(SIDE);
    this.of(player)?.batch?.add(eye);
  }

  flush(): void {
    for (const { batch } of this.#blocks.values()) batch?.flush();
  }
}
