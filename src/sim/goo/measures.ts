import { clamp } from '../../core/math.ts';
import { addScaled, type Vec3 } from '../../core/vec3.ts';
import type { Drip, Puff } from './goo-state.ts';

// Sizes that the simulation and the view must agree on.

/** A slime's middle is this share of its radius above the ground, so that it sits and does not balance. */
export const SLIME_SEAT = 0.72;
/** Metres. */
export const PUDDLE_DEPTH = 0.05;
/** For snow to cover bare ground. */
export const SNOW_SECONDS = 25;

/** The radius of a drop, or of the disc that a puddle covers. */
export function spreadOf({ radius, phase }: Pick<Drip, 'radius' | 'phase'>): number {
  return phase === 'drop' ? radius : Math.max(radius, radius * Math.sqrt(radius / (0.75 * PUDDLE_DEPTH)));
}

/** Where a puff is at a tick, which may have a fraction. Gives the share of its life that is over. */
export function puffAt(out: Vec3, puff: Readonly<Puff>, tick: number, tickSeconds: number): number {
  addScaled(out, puff.position, puff.velocity, (tick - puff.since) * tickSeconds);
  return clamp((tick - puff.since) / Math.max(1, puff.until - puff.since), 0, 1);
}
