import type { Vec3 } from '../../core/vec3.ts';
import type { Game } from '../../sim/rules/rules.ts';
import type { PlayerState } from '../../sim/state.ts';

/** Where an enemy waits until somebody comes. */
export interface Lair {
  at: Vec3;
  kind: 'slime' | 'guard' | 'king';
  phase: 'asleep' | 'awake' | 'dead';
  /** A guard's player id, while it lives. */
  guard: number;
}

/** One attempt, which all the people in the world share. Times are seconds of world time. */
export interface Delve {
  settings: { lives: number; skill: 'easy' | 'normal' | 'hard' };
  started: number;
  outcome: { isWin: boolean; time: number } | null;
  lives: number;
  loot: number;
  /** By player id, the time until which one who has just spawned cannot be hurt. */
  safeUntil: Record<number, number>;
  lairs: Lair[];
  /** When the king next brings forth a slime. */
  broodAt: number;
  /** The effects that bar the exit, and when they must be made anew. */
  bars: number[];
  barsAt: number;
  /** The ids of the pickups that this attempt has made. */
  drops: string[];
  best: number | null;
}

export type Player = Readonly<PlayerState>;
export type DelveGame = Game<Delve>;

export const KING = 'king';

export const kingOf = ({ lairs }: Delve) => lairs.find(({ kind }) => kind === 'king');
export const isSealed = (delve: Delve) => (kingOf(delve)?.phase ?? 'dead') !== 'dead';
export const isGuard = ({ lairs }: Delve, id: number | string) => id !== 0 && lairs.some(({ guard }) => guard === id);

/** A level's entities have ids such as `crypt-loot-3`. */
export const withRole = ({ entities }: DelveGame, role: string) =>
  entities.filter(({ id }) => id.replace(/\d+$/, '').endsWith(`-${role}-`));

/** The floor in the middle of each trigger that has the role. */
export function placesOf(game: DelveGame, role: 'exit' | 'story'): Vec3[] {
  return withRole(game, role).flatMap((entity) =>
    entity.type === 'trigger'
      ? { x: (entity.min[0] + entity.max[0]) / 2, y: entity.min[1] - 0.1, z: (entity.min[2] + entity.max[2]) / 2 }
      : [],
  );
}
