import * as THREE from 'three';
import type { Vec3 } from '../core/vec3.ts';
import type { Stage } from './stage.ts';

const MAP_SIZE = 2048;
/** Half the width of the near map and of the far one, in metres. */
const RADII = { near: 20, far: 95 };
/** How far towards the sun and away from it a caster may be, in metres. */
const DEPTH = 400;

const _center = new THREE.Vector3();

class Cascade {
  readonly target = new THREE.WebGLRenderTarget(MAP_SIZE, MAP_SIZE, {
    format: THREE.RedFormat,
    depthTexture: new THREE.DepthTexture(MAP_SIZE, MAP_SIZE),
  });
  readonly matrix = new THREE.Matrix4();
  readonly camera: THREE.OrthographicCamera;
  readonly texel: number;
  readonly #intoSunSpace: THREE.Quaternion;

  constructor(radius: number, sun: THREE.Vector3) {
    const depth = this.target.depthTexture!;
    depth.compareFunction = THREE.LessEqualCompare;
    depth.magFilter = depth.minFilter = THREE.LinearFilter;
    this.texel = (2 * radius) / MAP_SIZE;
    this.camera = new THREE.OrthographicCamera(-radius, radius, radius, -radius, -DEPTH, DEPTH);
    this.camera.lookAt(sun.clone().negate());
    this.#intoSunSpace = this.camera.quaternion.clone().invert();
  }

  /** Moves by whole texels of a grid fixed in the world, so that the edges of shadows hold still. */
  follow(eye: Readonly<Vec3>, forward: Readonly<Vec3>, origin: Readonly<Vec3>): void {
    const { camera, texel } = this;
    _center
      .copy(forward)
      .multiplyScalar(camera.right * 0.45)
      .add(eye);
    _center.applyQuaternion(this.#intoSunSpace).divideScalar(texel).round().multiplyScalar(texel);
    camera.position.copy(_center.applyQuaternion(camera.quaternion)).sub(origin);
    camera.updateMatrixWorld();
    this.matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  }
}

/** A sharp shadow map around the eye and a coarse one beyond it. */
export class SunShadows {
  readonly #stage: Stage;
  readonly #cascades: Cascade[];

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#cascades = Object.entries(RADII).map(([name, radius]) => {
      const cascade = new Cascade(radius, stage.uniforms.sunDirection.value);
      stage.uniforms[`${name}ShadowMap`] = { value: stage.own(cascade.target).depthTexture };
      stage.uniforms[`${name}ShadowMatrix`] = { value: cascade.matrix };
      return cascade;
    });
    const [near, far] = this.#cascades;
    stage.uniforms.shadowTexel = { value: new THREE.Vector3(near.texel, far.texel, 1 / MAP_SIZE) };
    stage.defines.SHADOWS = true;
  }

  draw(renderer: THREE.WebGLRenderer, eye: Readonly<Vec3>, forward: Readonly<Vec3>): void {
    for (const cascade of this.#cascades) {
      cascade.follow(eye, forward, this.#stage.origin);
      renderer.setRenderTarget(cascade.target);
      renderer.clearDepth();
      renderer.render(this.#stage.casters, cascade.camera);
    }
    renderer.setRenderTarget(null);
  }
}
