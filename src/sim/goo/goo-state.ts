import type { Rgb } from '../../core/color.ts';
import type { Vec3 } from '../../core/vec3.ts';
import type { Liquid } from '../../world/goo-definition.ts';
import type { LayerEdit } from '../../world/layer.ts';

/** What slimes and effects have in common. */
export interface Blob {
  id: number;
  /** The same for all that came of one command or entity, through every split. Undo and switching off go by it. */
  origin: number;
  position: Vec3;
}

export interface Wound {
  /** From the slime's middle, as it would be at a yaw of 0. */
  direction: Vec3;
  /** A share of its radius. It shrinks as it heals. */
  size: number;
}

export interface Slime extends Blob {
  velocity: Vec3;
  radius: number;
  yaw: number;
  color: Rgb;
  name: string;
  /** A tame one stays near here. */
  home: Vec3;
  grounded: boolean;
  /** The ticks of its next hop, of its next bite, and from which it may merge. */
  hopAt: number;
  biteAt: number;
  mergeAt: number;
  chases: boolean;
  /** Both for each metre of its radius. */
  damage: number;
  toughness: number;
  /** The damage that it has taken since it last split. */
  hurt: number;
  /** It bursts if its halves would have a smaller radius. */
  smallest: number;
  wounds: Wound[];
}

/** A drop in the air or on a slope, or a puddle. */
export interface Drip extends Blob {
  velocity: Vec3;
  /** Of a ball with its volume. */
  radius: number;
  liquid: Liquid;
  color: Rgb;
  /** A `pool` is a puddle that never moves or dries. */
  phase: 'drop' | 'puddle' | 'pool';
  /** Of the ground under a puddle. */
  normal: Vec3;
}

/** `position` is where it began: `puffAt` says where it is. */
export interface Puff extends Blob {
  velocity: Vec3;
  radius: number;
  color: Rgb;
  since: number;
  until: number;
}

/** Snow falls within a circle. */
export interface Snowfall extends Blob {
  radius: number;
  since: number;
}

/** It ends at `position`. */
export interface Beam extends Blob {
  /** Whose hand it comes from, or 0. */
  player: number;
  from: Vec3;
  to: Vec3;
  color: Rgb;
  /** Each second. */
  damage: number;
  /** Whether it ends on something. */
  touches: boolean;
  until: number;
}

/** The clay tool of the player with that id. */
export interface Brush {
  id: number;
  radius: number;
  /** The tick in which a held button acts again, or 0 between strokes. */
  repeatAt: number;
}

export interface Blobs {
  slimes: Slime[];
  drips: Drip[];
  smoke: Puff[];
  snow: Snowfall[];
  beams: Beam[];
}

export const BLOB_LISTS = ['slimes', 'drips', 'smoke', 'snow', 'beams'] as const;

/** Past these, no slime is made or split, and the oldest of the rest makes way. */
export const MOST_BLOBS = { slimes: 128, drips: 192, smoke: 64, snow: 4, beams: 256 } as const;

export interface GooState extends Blobs {
  brushes: Brush[];
  nextId: number;
}

/** One step of undo or redo: the origin whose blobs go, the blobs that come back, and layers' edits, last first. */
export interface GooEdit {
  remove: number;
  restore: Blobs;
  layers: { layer: string; edit: LayerEdit }[];
}

export type GooEvent =
  /** `player` struck it, or is 0. After `die`, `last` says that no other of its name is left. */
  | {
      type: 'slime';
      action: 'hop' | 'land' | 'wound' | 'split' | 'merge' | 'die';
      slime: number;
      name: string;
      player: number;
      position: Vec3;
      radius: number;
      last: boolean;
    }
  | { type: 'clay'; action: 'carve' | 'add'; player: number; position: Vec3; radius: number };

export function emptyBlobs(): Blobs {
  return { slimes: [], drips: [], smoke: [], snow: [], beams: [] };
}

export function createGooState(): GooState {
  return { ...emptyBlobs(), brushes: [], nextId: 1 };
}
