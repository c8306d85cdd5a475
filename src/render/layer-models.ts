import * as THREE from 'three';
import type { Mesh } from '../assets/surface.ts';
import type { Rgb } from '../core/color.ts';
import type { Quat } from '../core/quat.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { PlacedLayer, World } from '../world/world.ts';
import { lightAt } from './light-at.ts';
import { createInstance, ModelBatch } from './model-batch.ts';
import type { Stage } from './stage.ts';

export interface ModelCopy {
  /** In the layer's coordinates. */
  position: Readonly<Vec3>;
  rotation?: Readonly<Quat>;
  scale?: number;
  /** Multiplies its colours. */
  tint?: Rgb;
}

/** Shows one copy in the frame that is being drawn. All copies of a mesh cost one draw call. */
export type DrawModel = (copy: ModelCopy) => void;

const UNTURNED = { x: 0, y: 0, z: 0, w: 1 };
const WHITE: Rgb = [1, 1, 1];

const _instance = createInstance();

/** What a layer's view draws without shaders of its own: in the world's light, fog and shadows, or as plain three.js. */
export class LayerModels {
  readonly root = new THREE.Group();
  readonly #stage: Stage;
  readonly #world: World;
  readonly #offset: Readonly<Vec3>;
  readonly #batches: ModelBatch[] = [];

  constructor(stage: Stage, world: World, { offset }: PlacedLayer) {
    this.#stage = stage;
    this.#world = world;
    this.#offset = offset;
    stage.scene.add(this.root);
  }

  readonly create = (meshes: readonly Mesh[]): DrawModel => {
    const batch = new ModelBatch(this.#stage, meshes);
    this.#batches.push(batch);
    return ({ position, rotation: { x, y, z, w } = UNTURNED, scale = 1, tint = WHITE }) => {
      _instance.position.copy(position).add(this.#offset);
      _instance.rotation.set(x, y, z, w);
      _instance.stretch.setScalar(scale);
      _instance.tint = tint;
      lightAt(_instance.probe, this.#stage, this.#world, _instance.position);
      batch.add(_instance);
    };
  };

  /** After the view's `update`. */
  flush(): void {
    this.root.position.copy(this.#offset).sub(this.#stage.origin);
    for (const batch of this.#batches) batch.flush();
  }

  dispose(): void {
    this.root.removeFromParent();
    for (const batch of this.#batches) batch.dispose();
  }
}
