import type { World as RapierWorld, RigidBody } from '@dimforge/rapier3d-deterministic-compat';
import { cloneVec3, copyVec3, distance, subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import type { Rapier } from './rapier.ts';

const _place = vec3();

/** Players' boxes, for props to bounce off. They are placed and never driven, so they cannot shove heavy props. */
export class Obstacles {
  readonly #rapier: Rapier;
  readonly #physics: RapierWorld;
  readonly #origin: Readonly<Vec3>;
  readonly #boxes = new Map<number, { body: RigidBody; center: Vec3; half: Vec3 }>();

  constructor(rapier: Rapier, physics: RapierWorld, origin: Readonly<Vec3>) {
    this.#rapier = rapier;
    this.#physics = physics;
    this.#origin = origin;
  }

  place(id: number, center: Readonly<Vec3>, half: Readonly<Vec3>): void {
    const box = this.#boxes.get(id);
    const { x, y, z } = subtract(_place, center, this.#origin);
    if (box && distance(box.half, half) === 0) {
      if (distance(box.center, center) > 0) box.body.setTranslation(_place, true);
      copyVec3(box.center, center);
      return;
    }
    this.remove(id);
    const { RigidBodyDesc, ColliderDesc } = this.#rapier;
    const body = this.#physics.createRigidBody(RigidBodyDesc.kinematicPositionBased().setTranslation(x, y, z));
    this.#physics.createCollider(ColliderDesc.cuboid(half.x, half.y, half.z), body);
    this.#boxes.set(id, { body, center: cloneVec3(center), half: cloneVec3(half) });
  }

  remove(id: number): void {
    const box = this.#boxes.get(id);
    if (box) this.#physics.removeRigidBody(box.body);
    this.#boxes.delete(id);
  }
}
