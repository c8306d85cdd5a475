import { rgbFromHex } from '../core/color.ts';
import { normalize, vec3 } from '../core/vec3.ts';
import type { DayCycle, Environment } from './environment.ts';

export const DEFAULT_DAY: DayCycle = { length: 1200, start: 9 };

/** A clear afternoon, for worlds that bring no sky of their own. */
export const DEFAULT_ENVIRONMENT: Environment = {
  sky: { zenith: rgbFromHex(0x3f83de), horizon: rgbFromHex(0xc6dcf2), ground: rgbFromHex(0xa9bccb) },
  sun: { direction: normalize(vec3(), vec3(0.5, 0.72, 0.48)), color: [1.45, 1.3, 1.08] },
  ambient: { above: [0.36, 0.44, 0.58], below: [0.24, 0.23, 0.19] },
  fog: { color: rgbFromHex(0xc6dcf2), start: 20, end: 420, maxDensity: 1 },
  exposure: 1,
  toneMapping: 'aces',
};
