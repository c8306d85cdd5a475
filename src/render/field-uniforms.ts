import * as THREE from 'three';
import { mixBits } from '../core/hash.ts';
import { MOST_BLOBS } from '../sim/goo/goo-state.ts';
import { MOST_EMBERS } from './shaders/fields.ts';
import type { Stage } from './stage.ts';

const NOISE_SIDE = 32;

function createNoiseCube(): THREE.Data3DTexture {
  const words = Uint32Array.from({ length: NOISE_SIDE ** 3 }, (_, n) => mixBits(n + 1));
  const cube = new THREE.Data3DTexture(new Uint8Array(words.buffer), NOISE_SIDE, NOISE_SIDE, NOISE_SIDE);
  cube.wrapS = cube.wrapT = cube.wrapR = THREE.RepeatWrapping;
  cube.magFilter = cube.minFilter = THREE.LinearFilter;
  cube.needsUpdate = true;
  return cube;
}

const vectors = (count: number) => Array.from({ length: count }, () => new THREE.Vector4(0, 0, 0, 0));

/** What the shaders of shapes, clay, slimes and effects share. The `GooView` keeps it up to date. */
export function fieldUniforms(stage: Stage) {
  return stage.share(stage, 'fields', () => ({
    noiseCube: { value: stage.own(createNoiseCube()) },
    worldShift: { value: new THREE.Vector3() },
    showSteps: { value: false },
    embers: { value: vectors(MOST_EMBERS) },
    snowfalls: { value: vectors(MOST_BLOBS.snow) },
    brush: { value: new THREE.Vector4(0, 0, 0, 0) },
  }));
}

/** A box from 0 to 1, for a shader to place. Draw its `BackSide`, which is there when the eye is inside too. */
export function fillWithBox<Geometry extends THREE.BufferGeometry>(geometry: Geometry): Geometry {
  const box = new THREE.BoxGeometry().translate(0.5, 0.5, 0.5);
  return geometry.setAttribute('position', box.getAttribute('position')).setIndex(box.index);
}
