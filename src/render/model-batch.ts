import * as THREE from 'three';
import type { Mesh } from '../assets/surface.ts';
import type { Rgb } from '../core/color.ts';
import type { Vec3 } from '../core/vec3.ts';
import { createLightProbe, type LightProbe } from '../world/environment.ts';
import { InstanceBuffer } from './instances.ts';
import { DrawOrder, MOVING_CASTERS, type Stage } from './stage.ts';
import { createCasterMaterial, createSurfaceMaterial, drawOrderOf, fillGeometry } from './surfaces.ts';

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

/** Every copy of one model, in one draw call for each of its meshes. */
export class ModelBatch {
  readonly #origin: Readonly<Vec3>;
  readonly #instances: InstanceBuffer;

  /** Only what is in the stage's own scene casts shadows. */
  constructor(stage: Stage, meshes: readonly Mesh[], scene: THREE.Scene = stage.scene) {
    const geometries = meshes.map((mesh) => {
      const geometry = fillGeometry(new THREE.InstancedBufferGeometry(), mesh);
      scene.add(stage.createLooseMesh(geometry, createSurfaceMaterial(stage, mesh, true), drawOrderOf(mesh.material)));
      const caster = scene === stage.scene && createCasterMaterial(stage, mesh, true);
      if (caster) {
        const shadow = stage.createLooseMesh(geometry, caster, DrawOrder.solid);
        shadow.layers.set(MOVING_CASTERS);
        stage.casters.add(shadow);
      }
      return geometry;
    });
    this.#origin = stage.origin;
    this.#instances = new InstanceBuffer(geometries, LAYOUT);
  }

  add({ position, rotation, stretch, tint, probe, highlight, flash }: Instance): void {
    const at = this.#instances.add();
    const { data } = this.#instances;
    data[at] = position.x - this.#origin.x;
    data[at + 1] = position.y - this.#origin.y;
    data[at + 2] = position.z - this.#origin.z;
    rotation.toArray(data, at + 3);
    stretch.toArray(data, at + 7);
    data.set(tint, at + 10);
    data[at + 13] = probe.sun;
    data[at + 14] = highlight;
    data[at + 15] = flash;
    data.set(probe.cube, at + 16);
  }

  flush(): void {
    this.#instances.flush();
  }
}
