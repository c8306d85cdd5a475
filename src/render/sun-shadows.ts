import * as THREE from 'three';
import type { Vec3 } from '../core/vec3.ts';
import { MOVING_CASTERS, type Stage } from './stage.ts';

/** Half the width of the near map and of the far one, in metres. */
const NEAR_RADIUS = 22;
const FAR_RADIUS = 120;
const STRIDE_TEXELS = 32;
/** How far towards the sun and away from it a caster may be, in metres. */
const DEPTH = 400;

const _center = new THREE.Vector3();

class Cascade {
  readonly target = new THREE.WebGLRenderTarget(1, 1, {
    format: THREE.RedFormat,
    depthTexture: new THREE.DepthTexture(1, 1),
  });
  readonly matrix = new THREE.Matrix4();
  readonly camera: THREE.OrthographicCamera;
  readonly #intoSunSpace = new THREE.Quaternion();
  readonly #sun: THREE.Vector3;
  readonly #aimedAt = new THREE.Vector3();
  readonly #center = new THREE.Vector3(Infinity, 0, 0);
  readonly #lead: number;

  /** The map's middle is `lead` metres ahead of the eye. */
  constructor(radius: number, lead: number, sun: THREE.Vector3) {
    this.#lead = lead;
    const depth = this.target.depthTexture!;
    depth.compareFunction = THREE.LessEqualCompare;
    depth.magFilter = depth.minFilter = THREE.LinearFilter;
    this.camera = new THREE.OrthographicCamera(-radius, radius, radius, -radius, -DEPTH, DEPTH);
    this.#sun = sun;
  }

  /** In metres. */
  get texel(): number {
    return (2 * this.camera.right) / this.target.width;
  }

  /** Has the next `follow` say that it moved. */
  forget(): void {
    this.#center.x = Infinity;
  }

  /**
   * Moves in strides of whole texels, on a grid fixed in the world, so that the edges of shadows hold still.
   * Says whether it now covers another place than before.
   */
  follow(eye: Readonly<Vec3>, forward: Readonly<Vec3>, origin: Readonly<Vec3>, snaps = true): boolean {
    const { camera } = this;
    if (!this.#aimedAt.equals(this.#sun)) {
      camera.position.copy(this.#aimedAt.copy(this.#sun));
      camera.lookAt(0, 0, 0);
      this.#intoSunSpace.copy(camera.quaternion).invert();
      this.forget();
    }
    const stride = this.texel * STRIDE_TEXELS;
    _center.copy(forward).multiplyScalar(this.#lead).add(eye);
    _center.applyQuaternion(this.#intoSunSpace);
    if (snaps) _center.divideScalar(stride).round().multiplyScalar(stride);
    const moved = !this.#center.equals(_center);
    this.#center.copy(_center);
    camera.position.copy(_center.applyQuaternion(camera.quaternion)).sub(origin);
    camera.updateMatrixWorld();
    this.matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    return moved;
  }
}

/** A sharp shadow map around the eye, and a coarse one of the layers alone that is redrawn only when it or they change. */
export class SunShadows {
  readonly #stage: Stage;
  readonly #near: Cascade;
  readonly #far: Cascade;
  readonly #hasScenery: boolean;
  readonly #texels = new THREE.Vector3();
  #casterChanges = 0;

  /** Without `hasScenery`, only what moves casts a shadow, and the far map stays empty. */
  constructor(stage: Stage, hasScenery: boolean) {
    this.#hasScenery = hasScenery;
    const { uniforms } = stage;
    this.#stage = stage;
    this.#near = new Cascade(NEAR_RADIUS, NEAR_RADIUS * 0.45, uniforms.sunDirection.value);
    this.#far = new Cascade(FAR_RADIUS, 0, uniforms.sunDirection.value);
    this.#near.camera.layers.enable(MOVING_CASTERS);
    for (const [name, { target, matrix }] of Object.entries({ near: this.#near, far: this.#far })) {
      uniforms[`${name}ShadowMap`] = { value: stage.own(target).depthTexture };
      uniforms[`${name}ShadowMatrix`] = { value: matrix };
    }
    uniforms.shadowTexel = { value: this.#texels };
    stage.defines.SHADOWS = true;
  }

  /** `size` is in texels. Also call this when the maps have gone blank, with a lost context. */
  reset(size: number): void {
    for (const cascade of [this.#near, this.#far]) {
      if (cascade === this.#near || this.#hasScenery) cascade.target.setSize(size, size);
      cascade.forget();
    }
    this.#texels.set(this.#near.texel, this.#hasScenery ? this.#far.texel : 0, 1 / size);
  }

  draw(renderer: THREE.WebGLRenderer, eye: Readonly<Vec3>, forward: Readonly<Vec3>): void {
    const { origin, settings } = this.#stage;
    if (!settings.shadows) {
      // Shaders still need maps of depths to be bound.
      for (const { target } of [this.#near, this.#far]) renderer.setRenderTarget(target);
      renderer.setRenderTarget(null);
      return;
    }
    this.#near.follow(eye, forward, origin, settings.softShadows);
    this.#fill(renderer, this.#near);
    if (this.#casterChanges !== this.#stage.casterChanges) this.#far.forget();
    this.#casterChanges = this.#stage.casterChanges;
    if (this.#far.follow(eye, forward, origin)) this.#fill(renderer, this.#far);
    renderer.setRenderTarget(null);
  }

  #fill(renderer: THREE.WebGLRenderer, { target, camera }: Cascade): void {
    renderer.setRenderTarget(target);
    renderer.clearDepth();
    for (const view of this.#stage.layerViews) view.beforeCasters?.(camera);
    renderer.render(this.#stage.casters, camera);
  }
}
