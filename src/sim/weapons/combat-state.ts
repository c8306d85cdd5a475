import * as z from 'zod';
import type { Vec3 } from '../../core/vec3.ts';
import { MOST_ROUNDS, MOST_WEAPONS, type WeaponSettings, weaponSchema } from '../../world/weapon-definition.ts';
import { type CombatSettings, combatSchema } from '../../world/world-file.ts';

export const MOST_PROJECTILES = 1024;

export interface OwnedWeapon {
  name: string;
  /** Rounds in the magazine, and rounds carried besides. */
  loaded: number;
  reserve: number;
}

/** All that a player's weapons remember. Times are seconds, and count down with that player's commands. */
export interface ArmsState {
  /** By slot. */
  owned: OwnedWeapon[];
  /** The tool that was in hand before this one. */
  last: string;
  /** Until the weapon can fire. */
  cooldown: number;
  /** Until the magazine is full; 0 unless reloading. */
  reloading: number;
  /** The place in the recoil table. */
  burst: number;
  /** Radians that recoil adds to the player's aim. */
  kickPitch: number;
  kickYaw: number;
  /** Degrees of spread that firing has added. */
  bloom: number;
  /** Until `burst`, the kick and `bloom` are gone. */
  settling: number;
  /** Shots ever fired, which picks the next one's random numbers. */
  shots: number;
}

export interface ProjectileState {
  id: number;
  weapon: string;
  /** A player's id, or 0. */
  owner: number;
  position: Vec3;
  velocity: Vec3;
  /** The tick in which it was fired. Its fuse and its spin count from then. */
  born: number;
}

export interface CombatState extends CombatSettings {
  /** What has been changed of each weapon in play. */
  tuning: Record<string, Partial<WeaponSettings>>;
  nextProjectileId: number;
}

export function createArmsState(): ArmsState {
  return {
    owned: [],
    last: '',
    cooldown: 0,
    reloading: 0,
    burst: 0,
    kickPitch: 0,
    kickYaw: 0,
    bloom: 0,
    settling: 0,
    shots: 0,
  };
}

export function createCombatState(settings: CombatSettings = combatSchema.parse({})): CombatState {
  return { ...settings, tuning: {}, nextProjectileId: 1 };
}

const name = z.string().max(1000);
const count = z.int().min(0);
const amount = z.number().min(0).max(1e4);
const number = z.number().min(-1e12).max(1e12);
const vector = z.strictObject({ x: number, y: number, z: number });

export const armsSchema: z.ZodType<ArmsState> = z.strictObject({
  owned: z
    .array(z.strictObject({ name, loaded: count.max(MOST_ROUNDS), reserve: count.max(MOST_ROUNDS) }))
    .max(4 * MOST_WEAPONS),
  last: name,
  cooldown: amount,
  reloading: amount,
  burst: amount,
  kickPitch: number,
  kickYaw: number,
  bloom: amount,
  settling: amount,
  shots: count,
});

export const combatStateSchema: z.ZodType<CombatState> = z.strictObject({
  ...combatSchema.shape,
  tuning: z.record(name, weaponSchema.partial()),
  nextProjectileId: count,
});

export const projectilesSchema: z.ZodType<ProjectileState[]> = z
  .array(z.strictObject({ id: count, weapon: name, owner: count, position: vector, velocity: vector, born: count }))
  .max(MOST_PROJECTILES);
