import { rgbFromHex } from '../../core/color.ts';
import { DEFAULT_DAY, DEFAULT_ENVIRONMENT } from '../../world/default-environment.ts';
import type { Environment } from '../../world/environment.ts';

const HAZE = rgbFromHex(0xb9d7f5);

/** What terrain wishes for. A view draws the fog in to where its chunks end. */
export const TERRAIN_ENVIRONMENT: Environment = {
  ...DEFAULT_ENVIRONMENT,
  sky: { zenith: rgbFromHex(0x3a7fdf), horizon: HAZE, ground: HAZE },
  sun: { ...DEFAULT_ENVIRONMENT.sun!, color: [1.2, 1.04, 0.8] },
  ambient: { above: [0.5, 0.6, 0.82], below: [0.44, 0.43, 0.38] },
  fog: { color: HAZE, start: 0, end: 600, maxDensity: 1, gradient: 6 },
  day: DEFAULT_DAY,
};
