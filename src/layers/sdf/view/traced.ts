import * as THREE from 'three';
import { fieldUniforms, fillWithBox } from '../../../render/field-uniforms.ts';
import type { LayerViewContext } from '../../../render/layer-view.ts';
import { DrawOrder, MOVING_CASTERS, type Uniforms } from '../../../render/stage.ts';
import { type Shape, type ShapeParameter, shapeBounds, shapeGlsl } from '../../../sdf/index.ts';
import type { Animation, SdfOptions } from '../options.ts';
import { ownLightAt } from './own-light.ts';
import { TRACED_VERTEX, tracedFragment } from './shaders.ts';

/** For a shape of slope 1. Steeper ones get more, up to `MOST_STEPS`. */
const STEPS = 96;
const MOST_STEPS = 400;

function animated({ min, max }: ShapeParameter, { seconds, mode, phase }: Animation, time: number): number {
  const round = THREE.MathUtils.euclideanModulo(time / seconds + phase, 1);
  return min + (max - min) * (mode === 'loop' ? round : 0.5 - 0.5 * Math.cos(round * 2 * Math.PI));
}

/** A shape that is sphere-traced inside its box. */
export class TracedShape {
  readonly #context: LayerViewContext;
  readonly #animate: SdfOptions['animate'];
  readonly #parameters: readonly ShapeParameter[];
  readonly #values: Float32Array;
  readonly #box = new THREE.Box3();
  readonly #low = new THREE.Vector3();
  readonly #high = new THREE.Vector3();
  readonly #origin = new THREE.Vector3();
  readonly #meshes: THREE.Mesh[] = [];

  constructor(context: LayerViewContext, shape: Shape, values: ArrayLike<number>, options: SdfOptions) {
    const { stage, sim, placed } = context;
    const { code, parameters, texels, bounds, slope } = shapeGlsl(shape);
    const moves = Object.keys(options.animate).length > 0;
    const { min, max } = moves ? bounds : shapeBounds(shape, options.parameters);
    this.#context = context;
    this.#animate = options.animate;
    this.#parameters = parameters;
    this.#values = Float32Array.from(values);
    this.#box.min.copy(min);
    this.#box.max.copy(max);
    const size = Math.max(...this.#box.getSize(new THREE.Vector3()), 1e-3);
    this.#box.expandByScalar(0.01 * size);
    const middle = this.#box.getCenter(new THREE.Vector3()).add(placed.offset);
    const uniforms: Uniforms = {
      ...fieldUniforms(stage),
      low: { value: this.#low },
      high: { value: this.#high },
      shapeOrigin: { value: this.#origin },
      shapeParameters: { value: this.#values },
      shapeSize: { value: Math.min(size, 10) },
      slope: { value: slope },
      mostSteps: { value: Math.min(Math.round(STEPS * Math.max(slope, 1)), MOST_STEPS) },
      gloss: { value: options.gloss },
      ownLight: { value: ownLightAt(sim.world, middle) },
    };
    if (texels) {
      const texture = new THREE.DataTexture(texels.data, texels.width, texels.height, THREE.RedFormat, THREE.FloatType);
      texture.needsUpdate = true;
      uniforms.shapeTexels = { value: stage.own(texture) };
    }
    const geometry = fillWithBox(new THREE.BufferGeometry());
    for (const CASTER of [false, true]) {
      const shader = { vertex: TRACED_VERTEX, fragment: tracedFragment(code), uniforms, defines: { CASTER } };
      const material = Object.assign(stage.createMaterial(shader), { side: THREE.BackSide, colorWrite: !CASTER });
      const mesh = stage.createLooseMesh(geometry, material, DrawOrder.solid + 0.5);
      if (CASTER && moves) mesh.layers.set(MOVING_CASTERS);
      (CASTER ? stage.casters : stage.scene).add(mesh);
      this.#meshes.push(mesh);
    }
  }

  set visible(visible: boolean) {
    for (const mesh of this.#meshes) mesh.visible = visible;
  }

  update(time: number): void {
    this.#origin.copy(this.#context.placed.offset).sub(this.#context.stage.origin);
    this.#low.addVectors(this.#box.min, this.#origin);
    this.#high.addVectors(this.#box.max, this.#origin);
    for (const [index, parameter] of this.#parameters.entries()) {
      if (Object.hasOwn(this.#animate, parameter.name))
        this.#values[index] = animated(parameter, this.#animate[parameter.name], time);
    }
  }

  dispose(): void {
    for (const mesh of this.#meshes) mesh.removeFromParent();
  }
}
