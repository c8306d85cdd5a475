import * as THREE from 'three';
import type { Mesh } from '../assets/surface.ts';
import type { Collision } from '../collision/trace.ts';
import type { Vec3 } from '../core/vec3.ts';
import { PartedMesh, visibleParts } from './parted-mesh.ts';
import { DrawOrder, type Stage } from './stage.ts';
import { createCasterMaterial, createSurfaceMaterial, drawOrderOf, fillGeometry } from './surfaces.ts';
import { TranslucentSorter } from './translucent-sorter.ts';
import { withoutOcclusion } from './vertex-occlusion.ts';
import { soundWater } from './water-depth.ts';
import { subdivideWater } from './water-mesh.ts';

/** A wave needs this many cells of the mesh to be worth displacing. Shorter ones only bend the light. */
const CELLS_PER_WAVE = 2.5;
/** Blended faces are put in order again when the eye has moved this many metres. */
const SORT_STRIDE = 0.2;

export interface GroupOptions {
  scene: THREE.Scene;
  offset: Readonly<Vec3>;
  /** What lies under its water. */
  world: Collision;
  waterCell: number;
  castsShadows: boolean;
  /** Its windows onto the sky only hide what is behind them, and leave the picture that is there. */
  isSkyDrawnFirst: boolean;
}

const _eye = new THREE.Vector3();

/** Meshes that stand still, one draw call each, culled by a row of visibility bits. */
export class MeshGroup {
  readonly #stage: Stage;
  readonly #options: GroupOptions;
  readonly #skyMaterials: Set<string>;
  readonly #seen = new THREE.Group();
  readonly #casting = new THREE.Group();
  readonly #all: PartedMesh[] = [];
  readonly #unsorted: PartedMesh[] = [];
  readonly #sorter = new TranslucentSorter();
  readonly #sortedAt = new THREE.Vector3(Infinity, 0, 0);
  #culledFor: { row: Uint8Array | undefined; hidesSky: boolean } | undefined;
  #hasVertexAo = true;

  constructor(stage: Stage, meshes: readonly Mesh[], options: GroupOptions) {
    this.#stage = stage;
    this.#options = options;
    this.#skyMaterials = new Set(
      meshes.filter(({ material }) => material.shading === 'sky').map(({ material }) => material.name),
    );
    for (const mesh of meshes) if (mesh.indices.length > 0) this.#add(mesh);
    options.scene.add(this.#seen);
    stage.casters.add(this.#casting);
  }

  /** Follows the stage's settings. */
  configure(): void {
    const { noCull, vertexAo } = this.#stage.settings;
    for (const object of this.#seen.children) object.frustumCulled = !noCull;
    for (const { mesh, object } of this.#all) {
      if (vertexAo === this.#hasVertexAo || mesh.material.shading !== 'lit' || !mesh.colors) continue;
      const colors = object.geometry.getAttribute('color') as THREE.BufferAttribute;
      colors.array = vertexAo ? mesh.colors : withoutOcclusion(mesh.colors, mesh.indices);
      colors.needsUpdate = true;
    }
    this.#hasVertexAo = vertexAo;
  }

  /** `eye` is in the world. */
  update(eye: Readonly<Vec3>, row: Uint8Array | undefined, hidesSky: boolean): void {
    const { offset } = this.#options;
    this.#seen.position.copy(offset).sub(this.#stage.origin);
    this.#casting.position.copy(this.#seen.position);
    if (!this.#culledFor || row !== this.#culledFor.row || hidesSky !== this.#culledFor.hidesSky) {
      this.#culledFor = { row, hidesSky };
      this.#sortedAt.x = Infinity;
      for (const parted of this.#unsorted) {
        const isSky = parted.mesh.material.shading === 'sky';
        parted.show(isSky && hidesSky ? [] : visibleParts(parted.parts, row));
      }
    }
    if (_eye.copy(eye).sub(offset).distanceTo(this.#sortedAt) < SORT_STRIDE) return;
    this.#sorter.sort(_eye, row);
    this.#sortedAt.copy(_eye);
  }

  #add(given: Mesh): void {
    const stage = this.#stage;
    const { world, offset, waterCell, castsShadows, isSkyDrawnFirst } = this.#options;
    const { shading } = given.material;
    const water = shading === 'water' ? subdivideWater(given, waterCell) : undefined;
    const mesh = water ?? given;
    const geometry = stage.own(fillGeometry(new THREE.BufferGeometry(), mesh));
    const object = new THREE.Mesh(geometry, createSurfaceMaterial(stage, mesh, false));
    object.renderOrder = drawOrderOf(mesh.material);
    object.matrixAutoUpdate = false;
    this.#seen.add(object);
    if (water) {
      geometry.setAttribute('swell', new THREE.BufferAttribute(water.swell, 1));
      if (mesh.material.water)
        geometry.setAttribute(
          'sounding',
          new THREE.BufferAttribute(soundWater(water, world, offset, this.#skyMaterials), 2),
        );
      object.material.uniforms.shortestWave.value = waterCell * CELLS_PER_WAVE;
    }
    if (shading === 'sky' && isSkyDrawnFirst) {
      object.material.colorWrite = false;
      object.renderOrder = DrawOrder.skyWindow;
    }
    const parted = new PartedMesh(mesh, object);
    this.#all.push(parted);
    if (object.renderOrder === DrawOrder.translucent) this.#sorter.add(parted);
    else this.#unsorted.push(parted);

    const caster = castsShadows && createCasterMaterial(stage, mesh, false);
    if (caster) this.#casting.add(new THREE.Mesh(mesh.parts ? this.#unculled(geometry, mesh) : geometry, caster));
  }

  /** What the eye cannot see still casts a shadow. */
  #unculled({ attributes }: THREE.BufferGeometry, { indices }: Mesh): THREE.BufferGeometry {
    const whole = this.#stage.own(new THREE.BufferGeometry());
    whole.attributes = attributes;
    return whole.setIndex(new THREE.BufferAttribute(indices, 1));
  }
}
