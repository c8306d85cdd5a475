import * as THREE from 'three';
import type { Mesh } from '../assets/surface.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { LayerGeometry } from '../world/layer-geometry.ts';
import { BACKDROP_VERTEX, SKY_FRAGMENT } from './shaders/sky.ts';
import { DrawOrder, fillWithQuad, type Stage } from './stage.ts';
import { createCasterMaterial, createSurfaceMaterial, drawOrderOf, fillGeometry } from './surfaces.ts';
import { withoutOcclusion } from './vertex-occlusion.ts';
import { subdivideWater, waterCellSize } from './water-mesh.ts';

export interface PlacedGeometry extends LayerGeometry {
  offset: Readonly<Vec3>;
}

/** A wave needs this many cells of the mesh to be worth displacing. Shorter ones only bend the light. */
const CELLS_PER_WAVE = 2.5;

const SKYBOX_UNIFORMS = ['skyPlusX', 'skyMinusX', 'skyPlusY', 'skyMinusY', 'skyPlusZ', 'skyMinusZ'];

export function useSkybox(stage: Stage, skybox: NonNullable<LayerGeometry['skybox']>): void {
  stage.defines.SKYBOX = true;
  stage.uniforms.fogIsSky.value = false;
  for (const [side, name] of SKYBOX_UNIFORMS.entries()) stage.uniforms[name] = stage.textures.get(skybox[side]);
}

function isWater({ material }: Mesh): boolean {
  return material.shading === 'water';
}

/** The layers' meshes, and the sky behind them. */
export class Scenery {
  readonly #stage: Stage;
  readonly #groups: { group: THREE.Group; offset: Readonly<Vec3> }[] = [];
  readonly #surfaces: { mesh: Mesh; surface: THREE.Mesh }[] = [];
  readonly #backdrop: THREE.Mesh;
  readonly #waterCell: number;
  #hasVertexAo = true;

  constructor(stage: Stage, layers: readonly PlacedGeometry[]) {
    this.#stage = stage;
    this.#waterCell = waterCellSize(layers.flatMap(({ meshes }) => meshes.filter(isWater)));
    for (const { meshes, offset } of layers) {
      const [seen, casting] = [new THREE.Group(), new THREE.Group()];
      for (const mesh of meshes) if (mesh.indices.length > 0) this.#addMesh(mesh, seen, casting);
      stage.scene.add(seen);
      stage.casters.add(casting);
      this.#groups.push({ group: seen, offset }, { group: casting, offset });
    }
    const sky = stage.createMaterial({ vertex: BACKDROP_VERTEX, fragment: SKY_FRAGMENT });
    this.#backdrop = stage.createLooseMesh(fillWithQuad(new THREE.BufferGeometry()), sky, DrawOrder.backdrop);
    stage.scene.add(this.#backdrop);
  }

  /** Follows the stage's settings. */
  configure(): void {
    const { noSky, noCull, vertexAo } = this.#stage.settings;
    this.#backdrop.visible = !noSky;
    for (const { mesh, surface } of this.#surfaces) {
      const { shading } = mesh.material;
      surface.visible = !noSky || shading !== 'sky';
      surface.frustumCulled = !noCull;
      if (vertexAo === this.#hasVertexAo || shading !== 'lit' || !mesh.colors) continue;
      const colors = surface.geometry.getAttribute('color') as THREE.BufferAttribute;
      colors.array = vertexAo ? mesh.colors : withoutOcclusion(mesh.colors, mesh.indices);
      colors.needsUpdate = true;
    }
    this.#hasVertexAo = vertexAo;
  }

  followOrigin(): void {
    for (const { group, offset } of this.#groups) group.position.copy(offset).sub(this.#stage.origin);
  }

  #addMesh(given: Mesh, seen: THREE.Group, casting: THREE.Group): void {
    const stage = this.#stage;
    const water = isWater(given) ? subdivideWater(given, this.#waterCell) : undefined;
    const mesh = water ?? given;
    const geometry = stage.own(fillGeometry(new THREE.BufferGeometry(), mesh));
    const surface = new THREE.Mesh(geometry, createSurfaceMaterial(stage, mesh, false));
    if (water) {
      geometry.setAttribute('swell', new THREE.BufferAttribute(water.swell, 1));
      surface.material.uniforms.shortestWave.value = this.#waterCell * CELLS_PER_WAVE;
    }
    this.#surfaces.push({ mesh, surface });
    surface.renderOrder = drawOrderOf(mesh.material);
    surface.matrixAutoUpdate = false;
    seen.add(surface);
    const caster = createCasterMaterial(stage, mesh, false);
    if (caster) casting.add(new THREE.Mesh(geometry, caster));
  }
}
