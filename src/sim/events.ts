import type { Vec3 } from '../core/vec3.ts';
import type { GooEvent } from './goo/goo-state.ts';
import type { CombatEvent } from './weapons/combat-types.ts';

/** Something that happened in the last tick, for hosts to show or play. Events never feed back into state. */
export type SimulationEvent =
  | GooEvent
  /** A console line's answer. */
  | { type: 'console'; player: number; text: string; failed: boolean }
  /** Words to show for a moment: to one player or, with 0, to all. */
  | { type: 'notice'; player: number; text: string }
  /** One of the game's own sounds: for one player or, with 0, for all. */
  | { type: 'sound'; player: number; sound: string; at: Vec3 | null; volume: number; pitch: number }
  /** Something was asked that had no effect, such as a force on a kinematic body. For the world's author. */
  | { type: 'warning'; text: string }
  /** The player was moved or turned by something other than their input: adopt `yaw` and `pitch`, do not interpolate. */
  | { type: 'teleport'; player: number; yaw: number; pitch: number }
  /** What carries the player has turned by this many radians: add it to the view's yaw. */
  | { type: 'turn'; player: number; yaw: number }
  /** `speed` is in m/s: along the ground for a footstep, downward for a landing. */
  | { type: 'footstep' | 'jump' | 'land'; player: number; position: Vec3; material: string; speed: number }
  | CombatEvent
  /** The rules ask for the world to be opened again with this `seed`. */
  | { type: 'reseed'; seed: number }
  | { type: 'pickup'; player: number; entity: string; item: string; position: Vec3 }
  /** `move` is a prop put somewhere else at once: do not interpolate. */
  | { type: 'spawn' | 'remove' | 'move'; prop: string }
  | { type: 'grab' | 'release' | 'freeze' | 'unfreeze'; player: number; prop: string }
  /** `speed` is the sudden change in the prop's velocity, in m/s. */
  | { type: 'impact'; prop: string; position: Vec3; material: string; speed: number; mass: number }
  | { type: 'break'; prop: string; position: Vec3; material: string }
  /** A prop or a player entered water. */
  | { type: 'splash'; position: Vec3; speed: number }
  /** A shot of the tool gun, which did its job or did not. */
  | { type: 'tool'; player: number; mode: string; position: Vec3; worked: boolean }
  /** One block was broken or placed by hand. `position` is the middle of its cell. */
  | { type: 'block'; action: 'break' | 'place'; player: number; position: Vec3; block: string; material: string }
  /** A player changed this many cells, by any means. */
  | { type: 'edit'; player: number; cells: number }
  /** An entity fired an output, such as a trigger's `enter` or a door's `opened`. */
  | { type: 'output'; entity: string; output: string; activator: number | string };
