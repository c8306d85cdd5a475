import type { LightProbe } from '../../../world/environment.ts';

// How levels of sun and lamp light, from 0 to 1, become light: for blocks in GLSL, and the same for props.

const LAMP = [2.5, 1.45, 0.62];
/** What is left in a cave: just enough to make out its walls. */
const GLOOM = [0.035, 0.04, 0.056];

const glsl = (color: number[]) => `vec3(${color.map((part) => part.toFixed(3)).join(', ')})`;

export const BLOCK_LIGHT = /* glsl */ `
vec3 blockLight(vec3 sky, float sun, float lamp) {
  sky *= sun * sun * (0.3 + 0.7 * sun);
  // An eye that is used to the day sees little of a lamp.
  return sky + ${glsl(GLOOM)} * (1.0 - sun) + ${glsl(LAMP)} * lamp * lamp * (0.25 + 0.75 * lamp * lamp) / (1.0 + 12.0 * sky.g);
}
`;

export function shadeProbe(probe: LightProbe, sun: number, lamp: number): void {
  const { cube } = probe;
  const open = sun * sun * (0.3 + 0.7 * sun);
  const glow = (lamp * lamp * (0.25 + 0.75 * lamp * lamp)) / (1 + 12 * open * cube[7]);
  for (let n = 0; n < cube.length; n++) cube[n] = cube[n] * open + GLOOM[n % 3] * (1 - sun) + LAMP[n % 3] * glow;
  probe.sun *= Math.min(Math.max((sun - 0.3) / 0.4, 0), 1);
}
