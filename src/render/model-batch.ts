import * as THREE from 'three';
import type { Mesh } from '../assets/surface.ts';
import type { Rgb } from '../core/color.ts';
import { createLightProbe, type LightProbe } from '../world/environment.ts';
import { InstanceBuffer } from './instances.ts';
import { DrawOrder, MOVING_CASTERS, type Stage } from './stage.ts';
import {
  createCasterMaterial,
  createSurfaceMaterial,
  drawOrderOf,
  fillGeometry,
  type SurfaceExtension,
} from './surfaces.ts';

const LAYOUT = {
  place: 3,
  turn: 4,
  stretch: 3,
  tint: 3,
  state: 3,
  lightPlusX: 3,
  lightMinusX: 3,
  lightPlusY: 3,
  lightMinusY: 3,
  lightPlusZ: 3,
  lightMinusZ: 3,
};

/** One copy of a model, as it is drawn in this frame. */
export interface Instance {
  /** In the world. */
  readonly position: THREE.Vector3;
  readonly rotation: THREE.Quaternion;
  readonly stretch: THREE.Vector3;
  readonly probe: LightProbe;
  tint: Rgb;
  /** From 0 to 1. */
  highlight: number;
  flash: number;
}

export function createInstance(): Instance {
  return {
    position: new THREE.Vector3(),
    rotation: new THREE.Quaternion(),
    stretch: new THREE.Vector3(1, 1, 1),
    probe: createLightProbe(),
    tint: [1, 1, 1],
    highlight: 0,
    flash: 0,
  };
}

export interface BatchOptions {
  /** More for the vertex shader of the mesh with that index. */
  extend?(mesh: number): SurfaceExtension;
  /** The name of one more attribute, a number that `add` takes for each instance. */
  extra?: string;
  castsShadows?: boolean;
}

/** The same object for meshes that have the same material and the same lightmap. */
function keyOf(stage: Stage, { material, lightmap }: Mesh): object {
  if (!lightmap) return material;
  const keys = stage.share(material, 'lightmaps', () => new WeakMap<object, object>());
  if (!keys.has(lightmap)) keys.set(lightmap, {});
  return keys.get(lightmap)!;
}

/** Every copy of one model, in one draw call for each of its meshes. */
export class ModelBatch {
  readonly #stage: Stage;
  readonly #instances: InstanceBuffer;
  readonly #hasExtra: boolean;
  readonly #objects: THREE.Mesh[] = [];

  /** Only what is in the stage's own scene casts shadows. */
  constructor(stage: Stage, meshes: readonly Mesh[], scene: THREE.Scene = stage.scene, options: BatchOptions = {}) {
    const { extend, extra, castsShadows = scene === stage.scene } = options;
    const geometries = meshes.map((mesh, index) => {
      const geometry = fillGeometry(new THREE.InstancedBufferGeometry(), mesh);
      const { joints, weights } = mesh;
      if (joints && weights) {
        // One attribute for both: with vertex colours, two would be one more than the 16 that WebGL has.
        const pulls = weights.map((weight, n) => joints[n] + weight / 2);
        geometry.setAttribute('pulls', new THREE.BufferAttribute(pulls, 4));
      }
      const extension = extend?.(index);
      // An extension has uniforms of its own, so its materials cannot be shared.
      const share = <Made>(variant: string, make: () => Made) =>
        extension ? make() : stage.share(keyOf(stage, mesh), `${variant} ${Object.keys(geometry.attributes)}`, make);
      const surface = share('surface', () => createSurfaceMaterial(stage, mesh, true, extension));
      this.#show(scene, stage.createLooseMesh(geometry, surface, drawOrderOf(mesh.material)));
      const caster = castsShadows && share('caster', () => createCasterMaterial(stage, mesh, true, extension));
      if (caster)
        this.#show(stage.casters, stage.createLooseMesh(geometry, caster, DrawOrder.solid)).layers.set(MOVING_CASTERS);
      return geometry;
    });
    this.#stage = stage;
    this.#hasExtra = extra !== undefined;
    this.#instances = new InstanceBuffer(geometries, extra ? { ...LAYOUT, [extra]: 1 } : LAYOUT);
  }

  add({ position, rotation, stretch, tint, probe, highlight, flash }: Instance, extra = 0): void {
    const at = this.#instances.addPoint(position, this.#stage.origin);
    const { data } = this.#instances;
    // By hand: `set` and `toArray` cost more to call than these few numbers do to copy.
    data[at + 3] = rotation.x;
    data[at + 4] = rotation.y;
    data[at + 5] = rotation.z;
    data[at + 6] = rotation.w;
    data[at + 7] = stretch.x;
    data[at + 8] = stretch.y;
    data[at + 9] = stretch.z;
    for (let channel = 0; channel < 3; channel++) data[at + 10 + channel] = tint[channel];
    data[at + 13] = probe.sun;
    data[at + 14] = highlight;
    data[at + 15] = flash;
    const { cube } = probe;
    for (let part = 0; part < 18; part++) data[at + 16 + part] = cube[part];
    if (this.#hasExtra) data[at + 34] = extra;
  }

  flush(): void {
    const count = this.#instances.flush();
    for (const object of this.#objects) object.visible = count > 0;
  }

  dispose(): void {
    for (const object of this.#objects) this.#stage.free(object.removeFromParent().geometry);
  }

  #show(scene: THREE.Scene, object: THREE.Mesh): THREE.Mesh {
    scene.add(object);
    this.#objects.push(object);
    return object;
  }
}

/** A batch for each key, made when it is first asked for. */
export class ModelBatches<Key> {
  readonly #batches = new Map<Key, ModelBatch>();
  readonly #create: (key: Key) => ModelBatch;

  constructor(stage: Stage, meshesOf: (key: Key) => readonly Mesh[], scene?: THREE.Scene) {
    this.#create = (key) => new ModelBatch(stage, meshesOf(key), scene);
  }

  get(key: Key): ModelBatch {
    if (!this.#batches.has(key)) this.#batches.set(key, this.#create(key));
    return this.#batches.get(key)!;
  }

  flush(): void {
    for (const batch of this.#batches.values()) batch.flush();
  }
}
