import * as THREE from 'three';
import { GLOW_FRAGMENT, GLOW_VERTEX } from './shaders/effects.ts';
import { DrawOrder, fillWithQuad, type Stage } from './stage.ts';

/** A spot of the physgun's light that faces the eye. */
export class Glow {
  /** From the render origin. */
  readonly place = new THREE.Vector3();
  readonly radius = { value: 0 };
  readonly strength = { value: 1 };
  readonly mesh: THREE.Mesh;

  constructor(stage: Stage, { showsThrough = true } = {}) {
    const uniforms = { place: { value: this.place }, radius: this.radius, strength: this.strength };
    const material = stage.createMaterial({ vertex: GLOW_VERTEX, fragment: GLOW_FRAGMENT, uniforms, blended: true });
    material.depthTest = !showsThrough;
    this.mesh = stage.createLooseMesh(fillWithQuad(new THREE.BufferGeometry()), material, DrawOrder.beam);
  }
}
