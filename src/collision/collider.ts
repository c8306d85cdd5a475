import type { Bounds } from '../core/bounds.ts';
import type { Vec3 } from '../core/vec3.ts';

export type ColliderShape =
  | { type: 'box'; center: Vec3; half: Vec3 }
  | { type: 'sphere'; center: Vec3; radius: number }
  /** The convex hull of the points, three numbers each. */
  | { type: 'hull'; points: Float64Array }
  /** Counter-clockwise from the front. */
  | { type: 'triangles'; positions: Float32Array | Float64Array; indices: Uint16Array | Uint32Array };

/** A fixed piece of a layer, for props to rest on and for the collision overlay to draw. */
export interface Collider {
  /** The same piece has the same key every time it is asked for. Unique within its layer. A changed piece is another. */
  key: number;
  shape: ColliderShape;
  /** Its `Contents` bits; solid if left out. */
  contents?: number;
}

export interface ColliderSource {
  /** Every piece that may touch `bounds`, always in the same order. Props meet those with `BlocksProps`, and float only near those with `Water`. */
  colliders(bounds: Bounds): Collider[];
}
