import * as THREE from 'three';
import { OCCLUSION_BLUR_FRAGMENT, OCCLUSION_FRAGMENT, SCREEN_VERTEX } from './shaders/occlusion.ts';
import { DrawOrder, fillWithQuad, MOVING_CASTERS, type Stage } from './stage.ts';

/** The most texels that the occlusion has, however fine the picture. */
const MOST_TEXELS = 1600 * 900;

/** Screen-space ambient occlusion. It is worked out before the picture, so surfaces can dim only their ambient light. */
export class ScreenOcclusion {
  readonly #stage: Stage;
  readonly #depths = new THREE.WebGLRenderTarget(1, 1, {
    format: THREE.RedFormat,
    depthTexture: new THREE.DepthTexture(1, 1),
  });
  readonly #passes: { quad: THREE.Mesh; target: THREE.WebGLRenderTarget }[];

  constructor(stage: Stage) {
    this.#stage = stage;
    const [raw, smooth] = [0, 1].map(() =>
      stage.own(new THREE.WebGLRenderTarget(1, 1, { format: THREE.RedFormat, depthBuffer: false })),
    );
    const geometry = fillWithQuad(new THREE.BufferGeometry());
    const uniforms = { depthMap: { value: stage.own(this.#depths).depthTexture }, rawMap: { value: raw.texture } };
    this.#passes = [
      { fragment: OCCLUSION_FRAGMENT, target: raw },
      { fragment: OCCLUSION_BLUR_FRAGMENT, target: smooth },
    ].map(({ fragment, target }) => {
      const material = stage.createMaterial({ vertex: SCREEN_VERTEX, fragment, uniforms });
      return { quad: stage.createLooseMesh(geometry, material, DrawOrder.solid), target };
    });
  }

  /** From now until `stop`, surfaces drawn through this camera are occluded. */
  start(renderer: THREE.WebGLRenderer, camera: THREE.Camera): void {
    const { width, height } = renderer.domElement;
    const scale = Math.min(1, Math.sqrt(MOST_TEXELS / (width * height)));
    const aimAt = (target: THREE.WebGLRenderTarget) => {
      target.setSize(Math.ceil(width * scale), Math.ceil(height * scale));
      renderer.setRenderTarget(target);
    };
    aimAt(this.#depths);
    renderer.clearDepth();
    camera.layers.enable(MOVING_CASTERS);
    for (const view of this.#stage.layerViews) view.beforeCasters?.(camera);
    this.#offsetCasters(false);
    renderer.render(this.#stage.casters, camera);
    this.#offsetCasters(true);
    for (const { quad, target } of this.#passes) {
      aimAt(target);
      renderer.render(quad, camera);
    }
    renderer.setRenderTarget(null);
    this.#stage.uniforms.occlusionMap.value = this.#passes[1].target.texture;
    this.#stage.uniforms.occlusionScale.value.set(1 / width, 1 / height);
  }

  stop(): void {
    this.#stage.uniforms.occlusionMap.value = null;
    this.#stage.uniforms.occlusionScale.value.set(0, 0);
  }

  /** The offset that shadow maps need would let hidden faces show along every edge. */
  #offsetCasters(isOffset: boolean): void {
    this.#stage.casters.traverseVisible((object) => {
      if (object instanceof THREE.Mesh) object.material.polygonOffset = isOffset;
    });
  }

  /** Gives back its memory until it is next used. */
  release(): void {
    for (const target of [this.#depths, ...this.#passes.map((pass) => pass.target)]) target.dispose();
  }
}
