import type { Rgb } from '../core/color.ts';
import type { Quat } from '../core/quat.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { MovementSettings } from '../world/movement-settings.ts';

// All state is plain data that refers to other state by id, so it can be hashed, copied, saved and sent.

export type MoveMode = 'walk' | 'ladder' | 'swim' | 'noclip';

/** How far up a player the water reaches: dry, feet, waist, eyes. */
export type WaterLevel = 0 | 1 | 2 | 3;

/** Everything that `movePlayer` reads and writes. */
export interface MoveState {
  /** The feet. */
  position: Vec3;
  velocity: Vec3;
  yaw: number;
  pitch: number;
  mode: MoveMode;
  grounded: boolean;
  /** The id of the prop underfoot, or `''`. */
  groundProp: string;
  /** The normal of the ground, of the ladder held, or of the wall being climbed out over. */
  surfaceNormal: Vec3;
  /** Whether the hull is the short one. */
  crouched: boolean;
  /** Above the feet, in metres. It eases between standing and crouched. */
  eyeHeight: number;
  waterLevel: WaterLevel;
  /** Seconds left of a hop out of water. */
  waterHop: number;
  /** The buttons of the previous command. */
  buttons: number;
}

/** A prop in the physgun's beam. */
export interface Grip {
  prop: string;
  /** The point held, in the prop's own space. */
  anchor: Vec3;
  /** From the eye to where that point should be, in metres. */
  distance: number;
  /** The prop's rotation relative to the player's yaw. */
  rotation: Quat;
}

export interface PlayerState extends MoveState {
  id: number;
  health: number;
  /** The tool in hand. */
  tool: string;
  grip: Grip | null;
  /** The trigger must be released before the tool acts again. */
  triggerSpent: boolean;
  /** The ids of the props that the player has spawned, oldest first. */
  spawned: string[];
}

export interface PropState {
  id: string;
  model: string;
  /** Width, height and depth, in metres. */
  size: Vec3;
  /** Multiplies the model's own colours. */
  color: Rgb;
  /** The centre. */
  position: Vec3;
  rotation: Quat;
  velocity: Vec3;
  /** Radians per second about each world axis. */
  spin: Vec3;
  /** Kilograms. */
  mass: number;
  /** Per second. */
  linearDrag: number;
  angularDrag: number;
  friction: number;
  bounce: number;
  /** Fixed in place until a physgun takes it. */
  frozen: boolean;
}

export interface SimulationState {
  tick: number;
  movement: MovementSettings;
  /** In order of joining. */
  players: PlayerState[];
  /** In order of creation. */
  props: PropState[];
  /** Counts up to make ids, which are never used again. */
  nextPlayerId: number;
  nextPropId: number;
}

/** Something that happened in the last tick, for hosts to show or play. Events never feed back into state. */
export type SimulationEvent =
  /** A console line's answer. */
  | { type: 'console'; player: number; text: string; failed: boolean }
  /** The player was moved or turned by something other than their input: adopt `yaw` and `pitch`, do not interpolate. */
  | { type: 'teleport'; player: number; yaw: number; pitch: number }
  | { type: 'spawn' | 'remove'; prop: string }
  | { type: 'grab' | 'release' | 'freeze' | 'unfreeze'; player: number; prop: string };
