import type { World as RapierWorld, RigidBody } from '@dimforge/rapier3d-deterministic-compat';
import { subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import type { PropShape } from '../props/prop-shape.ts';
import type { PropState } from '../state.ts';
import { addCollider, describeCollider } from './describe-collider.ts';
import type { Rapier } from './rapier.ts';

const ZERO = vec3();

/** Everything goes through the descriptor: setting a body's rotation afterwards changes its bits, and a save's with them. */
export function createBody(
  rapier: Rapier,
  physics: RapierWorld,
  prop: PropState,
  shape: PropShape,
  origin: Readonly<Vec3>,
): RigidBody {
  const { RigidBodyDesc } = rapier;
  const { x, y, z } = subtract(vec3(), prop.position, origin);
  const free = (axis: PropState['lock'][number]) => !prop.lock.includes(axis);
  const description =
    prop.role === 'mover'
      ? RigidBodyDesc.kinematicPositionBased()
      : prop.frozen
        ? RigidBodyDesc.fixed()
        : RigidBodyDesc.dynamic();
  const body = physics.createRigidBody(
    description
      .setTranslation(x, y, z)
      .setRotation(prop.rotation)
      .setLinvel(free('x') ? prop.velocity.x : 0, free('y') ? prop.velocity.y : 0, free('z') ? prop.velocity.z : 0)
      .setAngvel(
        vec3(free('spin-x') ? prop.spin.x : 0, free('spin-y') ? prop.spin.y : 0, free('spin-z') ? prop.spin.z : 0),
      )
      .setLinearDamping(prop.linearDrag)
      .setAngularDamping(prop.angularDrag)
      .setGravityScale(prop.gravityScale)
      .enabledTranslations(free('x'), free('y'), free('z'))
      .enabledRotations(free('spin-x'), free('spin-y'), free('spin-z')),
  );
  const colliders = shape.pieces.flatMap((piece) => {
    const collider = describeCollider(rapier, piece, ZERO)?.setFriction(prop.friction).setRestitution(prop.bounce);
    // Averaged with the scenery's, a bounce of 1 would be a half.
    collider?.setRestitutionCombineRule(rapier.CoefficientCombineRule.Max);
    return addCollider(physics, collider, body) ?? [];
  });
  const volume = colliders.reduce((sum, collider) => sum + collider.volume(), 0);
  for (const collider of colliders) collider.setDensity(prop.mass / volume);
  body.recomputeMassPropertiesFromColliders();
  return body;
}
