import type { ColliderShape } from '../collision/collider.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { Mesh } from './surface.ts';

export type ModelShape = Extract<ColliderShape, { type: 'box' | 'sphere' }>;

/** What a prop is made from, centred on the origin. A prop of another size stretches both shapes and meshes. */
export interface Model {
  /** Width, height and depth, in metres. */
  size: Vec3;
  /** Convex pieces that together are its collision. */
  shapes: readonly ModelShape[];
  /** What casts report as its material. */
  material: string;
  /** Made on demand, since a server never draws. */
  meshes(): Mesh[];
}
