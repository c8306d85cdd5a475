import { InputError } from '../../core/errors.ts';
import { DEGREE, lerp } from '../../core/math.ts';

export const SKILLS = { easy: 0.2, normal: 0.5, hard: 0.8, expert: 1 } as const;

/** A name, or a number from 0 to 1. */
export type BotSkill = keyof typeof SKILLS | number;

export function readSkill(given: string | number): number {
  const word = String(given).trim().toLowerCase();
  const skill = Object.hasOwn(SKILLS, word) ? SKILLS[word as keyof typeof SKILLS] : word === '' ? -1 : Number(word);
  if (skill >= 0 && skill <= 1) return skill;
  const names = Object.keys(SKILLS).join(', ');
  throw new InputError(`A skill is ${names} or a number from 0 to 1, but found ${JSON.stringify(word)}.`);
}

/** Seconds from first seeing an enemy to acting on it. */
export const reactionTime = (skill: number) => lerp(0.9, 0.15, skill);
/** Radians a second. */
export const turnRate = (skill: number) => lerp(200, 800, skill) * DEGREE;
/** The most that the aim is off, in radians. */
export const aimError = (skill: number) => lerp(7, 0.2, skill) * DEGREE;
/** From the middle of the view to its side, in radians. */
export const halfView = (skill: number) => lerp(50, 75, skill) * DEGREE;
/** The shares of a target's speed, and of recoil, that it allows for. */
export const leadShare = (skill: number) => Math.min(1, lerp(0.5, 1.2, skill));
export const recoilShare = (skill: number) => lerp(0.3, 1, skill);
/** Seconds between clicks of a weapon that is not automatic. */
export const clickTime = (skill: number) => lerp(0.55, 0.15, skill);
