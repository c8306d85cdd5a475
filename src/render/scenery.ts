import * as THREE from 'three';
import type { Mesh } from '../assets/surface.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { LayerGeometry } from '../world/layer.ts';
import { BACKDROP_VERTEX, SKY_FRAGMENT } from './shaders/sky.ts';
import { DrawOrder, fillWithQuad, type Stage } from './stage.ts';
import { createCasterMaterial, createSurfaceMaterial, drawOrderOf, fillGeometry } from './surfaces.ts';

export interface PlacedGeometry extends LayerGeometry {
  offset: Readonly<Vec3>;
}

const SKYBOX_UNIFORMS = ['skyPlusX', 'skyMinusX', 'skyPlusY', 'skyMinusY', 'skyPlusZ', 'skyMinusZ'];

export function useSkybox(stage: Stage, skybox: NonNullable<LayerGeometry['skybox']>): void {
  stage.defines.SKYBOX = true;
  for (const [side, name] of SKYBOX_UNIFORMS.entries())
    stage.uniforms[name] = { value: stage.textures.get(skybox[side]) };
}

/** The layers' meshes, and the sky behind them. */
export class Scenery {
  readonly #stage: Stage;
  readonly #groups: { group: THREE.Group; offset: Readonly<Vec3> }[] = [];

  constructor(stage: Stage, layers: readonly PlacedGeometry[]) {
    this.#stage = stage;
    for (const { meshes, offset } of layers) {
      const [seen, casting] = [new THREE.Group(), new THREE.Group()];
      for (const mesh of meshes) if (mesh.indices.length > 0) this.#addMesh(mesh, seen, casting);
      stage.scene.add(seen);
      stage.casters.add(casting);
      this.#groups.push({ group: seen, offset }, { group: casting, offset });
    }
    const sky = stage.createMaterial({ vertex: BACKDROP_VERTEX, fragment: SKY_FRAGMENT });
    stage.scene.add(stage.createLooseMesh(fillWithQuad(new THREE.BufferGeometry()), sky, DrawOrder.backdrop));
  }

  followOrigin(): void {
    for (const { group, offset } of this.#groups) group.position.copy(offset).sub(this.#stage.origin);
  }

  #addMesh(mesh: Mesh, seen: THREE.Group, casting: THREE.Group): void {
    const stage = this.#stage;
    const geometry = stage.own(fillGeometry(new THREE.BufferGeometry(), mesh));
    const surface = new THREE.Mesh(geometry, createSurfaceMaterial(stage, mesh, false));
    surface.renderOrder = drawOrderOf(mesh.material);
    surface.matrixAutoUpdate = false;
    seen.add(surface);
    const caster = createCasterMaterial(stage, mesh, false);
    if (caster) casting.add(new THREE.Mesh(geometry, caster));
  }
}
