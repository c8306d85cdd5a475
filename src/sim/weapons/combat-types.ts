import type { Zone } from '../../assets/avatar/hitboxes.ts';
import type { Vec3 } from '../../core/vec3.ts';

/** Who did some damage, and how. */
export interface Harm {
  /** A player's id, or 0 for the world. */
  attacker: number;
  /** A weapon's name, any other word for the cause, or `''`. */
  weapon: string;
  zone: Zone | '';
}

export const NO_HARM: Readonly<Harm> = { attacker: 0, weapon: '', zone: '' };

/** Where a shot met something. With no victim, prop or slime, that was a layer. */
export interface Mark {
  position: Vec3;
  normal: Vec3;
  material: string;
  /** A player's id, or 0. */
  victim: number;
  zone: Zone | '';
  prop: string;
  slime: number;
}

/** A blow on one thing. */
export interface Strike extends Mark {
  attacker: number;
  weapon: string;
  /** Of unit length. */
  direction: Vec3;
  /** With its zone and falloff already counted. */
  damage: number;
  /** Newton seconds, for a prop. */
  impulse: number;
}

export interface Blast {
  center: Readonly<Vec3>;
  /** Metres. Damage and push fall to nothing there. */
  radius: number;
  damage: number;
  /** The speed that it gives a player or a light prop at its centre, in m/s. */
  push?: number;
  /** The radius of the hole that it leaves in voxels and clay. */
  crater?: number;
  attacker?: number;
  weapon?: string;
  /** The share of its damage that the attacker takes. */
  selfDamage?: number;
}

export type CombatEvent =
  /** One pull of a trigger. Each of `paths` is the corners of one pellet's way from `position`; `hit` has players' ids. */
  | { type: 'shot'; player: number; weapon: string; position: Vec3; paths: Vec3[][]; hit: number[] }
  /** A bullet, a blow or a projectile met something. `player` sent it. */
  | ({ type: 'strike'; player: number; weapon: string } & Mark)
  /** A bullet came out of the far side of something. */
  | { type: 'pierce'; player: number; position: Vec3; normal: Vec3; material: string; prop: string }
  | { type: 'bounce'; player: number; weapon: string; position: Vec3; material: string; speed: number }
  | { type: 'blast'; player: number; weapon: string; position: Vec3; radius: number }
  /** A weapon was taken in hand, began to reload, or was tried with nothing in it. */
  | { type: 'draw' | 'reload' | 'empty'; player: number; weapon: string; position: Vec3 }
  /** `position` is the middle of the player who was hurt. */
  | ({ type: 'damage'; player: number; amount: number; position: Vec3 } & Harm)
  /** `push` is the velocity that the last blow gives the body. */
  | ({ type: 'death'; player: number; position: Vec3; push: Vec3 } & Harm);
