import { rgbFromHex } from '../../core/color.ts';
import { DEFAULT_DAY, DEFAULT_ENVIRONMENT } from '../../world/default-environment.ts';
import type { Environment } from '../../world/environment.ts';

const HAZE = rgbFromHex(0xb9d7f5);

/** What terrain wishes for. A view draws the fog in to where its chunks end. */
export const TERRAIN_ENVIRONMENT: Environment = {
  ...DEFAULT_ENVIRONMENT,
  sky: { zenith: rgbFromHex(0x3a7fdf), horizon: HAZE, ground: HAZE },
  ambient: { above: [0.42, 0.52, 0.7], below: [0.27, 0.27, 0.23] },
  fog: { color: HAZE, start: 0, end: 600, maxDensity: 1, gradient: 4 },
  day: DEFAULT_DAY,
};
