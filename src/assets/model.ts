import type { Quat } from '../core/quat.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { Skeleton } from './avatar/wear.ts';
import type { Rig } from './rig.ts';
import type { Mesh } from './surface.ts';

/** One convex piece of a model's collision. */
export type ModelShape =
  | { type: 'box'; center: Vec3; half: Vec3 }
  | { type: 'sphere'; center: Vec3; radius: number }
  /** Upright: its axis is Y. */
  | { type: 'cylinder'; center: Vec3; radius: number; halfHeight: number }
  /** The convex hull of at most 64 points, three numbers each. */
  | { type: 'hull'; points: Float64Array };

/** How a spawn menu lists something. */
export interface Listing {
  label: string;
  category: string;
  /** More words that a search should find it by. */
  tags?: readonly string[];
  /** Radians about +Y that turn its front to −Z. */
  turn?: number;
  /** It is taken in hand, not spawned. */
  isHeld?: boolean;
}

/** What a prop is made from, centred on the origin. A prop of another size stretches both shapes and meshes. */
export interface Model {
  /** Width, height and depth, in metres. */
  size: Vec3;
  /** Convex pieces that together are its collision. */
  shapes: readonly ModelShape[];
  /** What casts report as its material, and what it sounds like. */
  material: string;
  /** Made on demand, since a server never draws. */
  meshes(): Mesh[];
  /** For a model whose looks are in files: a host that draws awaits this before it calls `meshes`. It never rejects. */
  prepare?(): Promise<void>;
  /** In place of `prepare`, for meshes without their textures. */
  sketch?(): Promise<void>;
  /** For a model with bones. Like `meshes`, it waits for `prepare`. */
  rig?(): Rig | undefined;
  /** For a model that a player can wear. */
  skeleton?: Skeleton;
  /** Where the centre lies in the frame that the rig is posed in. */
  center?: Vec3;
  /** The rig is posed around an eye at its origin that looks along +X. */
  isViewmodel?: boolean;
  /** For a part of a ragdoll, which is drawn as one skin over all its parts. */
  limb?: Limb;
  /** Without one, it is left out of the spawn menu. */
  listing?: Listing;
  /** How its props behave, unless they name a preset. */
  body?: {
    preset?: 'projectile' | 'character' | 'crate' | 'boulder' | 'feather';
    mass?: number;
    friction?: number;
    bounce?: number;
    buoyancy?: number;
  };
  /** Where the hips of a player who sits in it go. They face −Z. */
  seat?: Vec3;
}

export interface Ragdoll {
  /** For each part: the part that it hangs from or −1, and where it is joined, in the rig's frame. */
  parts: readonly { parent: number; pivot: Vec3 }[];
  /** For each bone, the part that carries it. */
  carriers: readonly number[];
}

export interface Limb {
  /** The same object for all of its parts. */
  ragdoll: Ragdoll;
  index: number;
}

export interface AssemblyJoint {
  type: 'weld' | 'hinge' | 'ball';
  /** Indices into the parts. For a motor, `a` is the wheel and `b` the frame. */
  a: number;
  b: number;
  /** In the assembly's space, as is `axis`: what a hinge turns about, and a ball twists about. */
  at: Vec3;
  axis?: Vec3;
  /** Radians from the rest pose: how far `a` may turn about `axis`, right-handed, relative to `b`. */
  limits?: readonly [number, number];
  /** For a ball: radians that it may lean away from `axis`. */
  swing?: number;
  /** For a hinge: radians per second, and newton metres. */
  motor?: { speed: number; torque: number };
}

/** Props that are spawned together with their joints, such as a ragdoll. It faces −Z, around the origin. */
export interface Assembly {
  listing: Listing;
  parts: readonly { model: string; at: Vec3; rotation?: Quat; size?: Vec3; mass?: number }[];
  joints: readonly AssemblyJoint[];
}

/** All that one model's file gives. */
export interface ModelBundle {
  model: Model;
  /** For a ragdoll: what is spawned in the model's place, and the models of its parts by name. */
  assembly?: Assembly;
  parts?: Readonly<Record<string, Model>>;
}
