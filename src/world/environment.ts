import type { Rgb } from '../core/color.ts';
import type { Vec3 } from '../core/vec3.ts';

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
  /** Distances in metres. The share of fog is the square of the way from `start` to `end`, at most `maxDensity`. */
  fog?: { color: Rgb; start: number; end: number; maxDensity: number };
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
