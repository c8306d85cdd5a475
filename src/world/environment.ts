import type { Rgb } from '../core/color.ts';
import type { Vec3 } from '../core/vec3.ts';

export interface DayCycle {
  /** Seconds of play in a day. With 0 the hour stands still. */
  length: number;
  /** The hour at the first tick. */
  start: number;
}

/**
 * Sky, sun, fog and tone mapping, shared by everything drawn. Light is linear and has no hidden factor:
 * a white surface that faces a light of 1 shows as 1.
 */
export interface Environment {
  sky: { zenith: Rgb; horizon: Rgb; ground: Rgb };
  /** `direction` is a unit vector that points at the sun. */
  sun?: { direction: Vec3; color: Rgb };
  /** Light from the sky above and the ground below, where no layer knows better. */
  ambient: { above: Rgb; below: Rgb };
  /**
   * Distances in metres. The share of fog is the square of the way from `start` to `end`, at most `maxDensity`.
   * With a `gradient` it is exponential: what is left of a thing is 0.01 to the power of way^gradient, less that 1%.
   */
  fog?: { color: Rgb; start: number; end: number; maxDensity: number; gradient?: number };
  /** With this, the rest is how noon looks. See `daylightAt`. */
  day?: DayCycle;
  exposure: number;
  toneMapping: 'aces' | 'none';
}

/** The light at a point, for things standing there. */
export interface LightProbe {
  /** Linear RGB arriving from +X, −X, +Y, −Y, +Z and −Z: 18 numbers. */
  readonly cube: Float32Array;
  /** How much of the sun reaches the point, from 0 to 1. */
  sun: number;
}

export function createLightProbe(): LightProbe {
  return { cube: new Float32Array(18), sun: 1 };
}
