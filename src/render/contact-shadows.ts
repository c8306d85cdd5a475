import * as THREE from 'three';
import { Contents } from '../collision/contents.ts';
import { createTrace, resetTrace } from '../collision/trace.ts';
import { copyVec3, setVec3, type Vec3 } from '../core/vec3.ts';
import type { World } from '../world/world.ts';
import { InstanceBuffer } from './instances.ts';
import type { Instance } from './model-batch.ts';
import { CONTACT_FRAGMENT, CONTACT_VERTEX } from './shaders/effects.ts';
import { DrawOrder, fillWithQuad, type Stage } from './stage.ts';

/** A prop this far above the ground leaves no mark on it, in metres. */
const FADE_HEIGHT = 2;
const DARKNESS = 0.62;
/** Keeps the mark off the ground, in metres. */
const LIFT = 0.004;

const _trace = Object.assign(createTrace(), { mask: Contents.BlocksProps });
const _axes = [new THREE.Vector3(), new THREE.Vector3(), new THREE.Vector3()];
const _place = new THREE.Vector3();

/** Finds the plane of the ground below a prop. Its normal is zero if there is none near. */
export function findSupport(out: THREE.Plane, world: World, center: Readonly<Vec3>, size: Readonly<Vec3>): void {
  resetTrace(_trace);
  copyVec3(_trace.from, center);
  setVec3(_trace.delta, 0, -FADE_HEIGHT - Math.max(size.x, size.y, size.z), 0);
  world.trace(_trace);
  if (!_trace.hit || _trace.depth > 0) {
    out.normal.set(0, 0, 0);
    return;
  }
  _place.copy(center).y += _trace.delta.y * _trace.fraction;
  out.constant = -out.normal.copy(_trace.normal).dot(_place);
}

/** A soft mark on the ground under each prop, which seats it where no shadow map reaches. */
export class ContactShadows {
  readonly #stage: Stage;
  readonly #instances: InstanceBuffer;

  constructor(stage: Stage) {
    const geometry = fillWithQuad(new THREE.InstancedBufferGeometry());
    const material = stage.createMaterial({ vertex: CONTACT_VERTEX, fragment: CONTACT_FRAGMENT, blended: true });
    material.polygonOffset = true;
    material.polygonOffsetFactor = -1.5;
    stage.scene.add(stage.createLooseMesh(geometry, material, DrawOrder.contactShadow));
    this.#stage = stage;
    this.#instances = new InstanceBuffer([geometry], { place: 3, sideA: 3, sideB: 3, look: 3 });
  }

  add({ position, rotation }: Instance, size: Readonly<Vec3>, isRound: boolean, support: THREE.Plane): void {
    const { normal } = support;
    if (normal.y <= 0 || !this.#stage.settings.contactShadows) return;
    _axes[0].set(size.x / 2, 0, 0);
    _axes[1].set(0, size.y / 2, 0);
    _axes[2].set(0, 0, size.z / 2);
    let reachDown = 0;
    let upright = 0;
    for (let n = 0; n < 3; n++) {
      const along = _axes[n].applyQuaternion(rotation).dot(normal);
      reachDown += isRound ? along * along : Math.abs(along);
      if (_axes[n].addScaledVector(normal, -along).lengthSq() < _axes[upright].lengthSq()) upright = n;
    }
    const height = support.distanceToPoint(position);
    const gap = Math.max(0, height - (isRound ? Math.sqrt(reachDown) : reachDown));
    if (gap >= FADE_HEIGHT) return;

    // The two axes that are longest on the ground span the footprint; the second is squared up to the first.
    const sideA = _axes[(upright + 1) % 3];
    const sideB = _axes[(upright + 2) % 3];
    if (isRound) sideA.setLength((size.x + size.y + size.z) / 8);
    const width = isRound ? sideA.length() : sideB.length();
    sideB.crossVectors(normal, sideA).setLength(width);

    const at = this.#instances.add();
    const { data } = this.#instances;
    _place.copy(position).addScaledVector(normal, LIFT - height);
    _place.sub(this.#stage.origin).toArray(data, at);
    sideA.toArray(data, at + 3);
    sideB.toArray(data, at + 6);
    data[at + 9] = DARKNESS * (1 - gap / FADE_HEIGHT) ** 2;
    data[at + 10] = Math.min(width, sideA.length()) * (isRound ? 0.9 : 0.65) + gap * 0.3;
    data[at + 11] = isRound ? 1 : 0.15;
  }

  flush(): void {
    this.#instances.flush();
  }
}
