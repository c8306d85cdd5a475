import type { Quat } from '../core/quat.ts';
import type { Vec3 } from '../core/vec3.ts';

export interface RayCast {
  from: Readonly<Vec3>;
  /** Of any length but zero. */
  direction: Readonly<Vec3>;
  /** In metres; 10 km if left out. */
  maxDistance?: number;
  /** The `Contents` bits that stop it. By default a ray stops at `BlocksRays`, a sphere or box at any of `Solid`. */
  mask?: number;
  /** False to pass through every prop. */
  props?: boolean;
  /** The id of one prop to pass through. */
  ignoreProp?: string;
}

export interface SphereCast extends RayCast {
  radius: number;
}

export interface BoxCast extends RayCast {
  halfExtents: Readonly<Vec3>;
  rotation?: Readonly<Quat>;
}

export interface GroundCheck {
  /** The feet. */
  position: Readonly<Vec3>;
  /** Half the width of the footprint; the player's by default. */
  halfWidth?: number;
  /** How far below the feet ground still counts; 0.1 m by default. */
  reach?: number;
  /** The steepest slope that counts, in radians; by default what a player can stand on. */
  maxSlope?: number;
  ignoreProp?: string;
}

export interface Hit {
  /** How far the shape travelled, in metres. */
  distance: number;
  /** Where its centre stopped: for a ray, the point on the surface. */
  position: Vec3;
  normal: Vec3;
  material: string;
  contents: number;
  /** The cast began inside this solid: `distance` is 0 and `normal` is the shortest way out. */
  startedInside: boolean;
  /** The id of the layer or of the prop that was met. */
  layer?: string;
  prop?: string;
}

/** Casts meet layers and props, never players, and give undefined for a miss. */
export interface Casts {
  castRay(cast: RayCast): Hit | undefined;
  castSphere(cast: SphereCast): Hit | undefined;
  castBox(cast: BoxCast): Hit | undefined;
  /** Finds walkable ground under a box-shaped footprint. The hit's `distance` and `position` are those of the feet. */
  checkGround(check: GroundCheck): Hit | undefined;
}
