import type { Collider, ColliderDesc, RigidBody, World } from '@dimforge/rapier3d-deterministic-compat';
import type { ModelShape } from '../../assets/model.ts';
import type { ColliderShape } from '../../collision/collider.ts';
import { add, readVec3, type Vec3, vec3 } from '../../core/vec3.ts';
import type { Rapier } from './rapier.ts';

/** Rapier is 32-bit, so points are given relative to the first of them, where they keep their precision. */
function relativeTo(anchor: Readonly<Vec3>, points: ArrayLike<number>): Float32Array {
  const shift = [anchor.x, anchor.y, anchor.z];
  return Float32Array.from(points, (value, index) => value - shift[index % 3]);
}

/** Undefined for a hull too flat for Rapier to build, which it finds only now. */
export function addCollider(
  physics: World,
  description: ColliderDesc | undefined,
  body?: RigidBody,
): Collider | undefined {
  try {
    return description && physics.createCollider(description, body);
  } catch (error) {
    if (description!.shape.intoRaw() === undefined) return undefined;
    throw error;
  }
}

export function describeCollider(
  rapier: Rapier,
  shape: ColliderShape | ModelShape,
  offset: Readonly<Vec3>,
): ColliderDesc | undefined {
  const { ColliderDesc, TriMeshFlags } = rapier;
  const anchor =
    'center' in shape ? shape.center : readVec3(vec3(), shape.type === 'hull' ? shape.points : shape.positions, 0);
  const { x, y, z } = add(vec3(), anchor, offset);
  switch (shape.type) {
    case 'box':
      return ColliderDesc.cuboid(shape.half.x, shape.half.y, shape.half.z).setTranslation(x, y, z);
    case 'sphere':
      return ColliderDesc.ball(shape.radius).setTranslation(x, y, z);
    case 'cylinder':
      return ColliderDesc.cylinder(shape.halfHeight, shape.radius).setTranslation(x, y, z);
    case 'hull':
      return ColliderDesc.convexHull(relativeTo(anchor, shape.points))?.setTranslation(x, y, z);
    case 'triangles':
      return ColliderDesc.trimesh(
        relativeTo(anchor, shape.positions),
        Uint32Array.from(shape.indices),
        TriMeshFlags.FIX_INTERNAL_EDGES,
      ).setTranslation(x, y, z);
  }
}
