import type { Bounds } from '../core/bounds.ts';
import type { Vec3 } from '../core/vec3.ts';

export type ColliderShape =
  | { type: 'box'; center: Vec3; half: Vec3 }
  | { type: 'sphere'; center: Vec3; radius: number }
  /** The convex hull of the points, three numbers each. */
  | { type: 'hull'; points: Float64Array }
  /** Counter-clockwise from the front. */
  | { type: 'triangles'; positions: Float32Array; indices: Uint16Array | Uint32Array };

/** A fixed piece of a layer, for props to rest on. */
export interface Collider {
  /** The same piece has the same key every time it is asked for. Unique within its layer. */
  key: number;
  shape: ColliderShape;
}

export interface ColliderSource {
  /** Every piece that blocks props and may touch `bounds`, in rising order of key. */
  colliders(bounds: Bounds): Collider[];
}
