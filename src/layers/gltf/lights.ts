import { pick } from '../../assets/gltf/open-glb.ts';
import type { Rgb } from '../../core/color.ts';
import { clamp, cos } from '../../core/math.ts';
import { scale, type Vec3, vec3 } from '../../core/vec3.ts';
import type { Environment } from '../../world/environment.ts';
import type { Scene } from './scene.ts';
import { forwardOf, originOf } from './shapes.ts';

/** Blender's exporter gives this many lumens for each watt, unless it is told to leave lights without units. */
const LUMENS_PER_WATT = 683;
/** Lights that are all weaker than this, in lux or candela, have no units. */
const UNITLESS_BELOW = 200;
/** A sun is kept within what the tone mapping shows well. */
const SUN = { least: 0.05, most: 2 };
/** A lamp's reach ends where it gives less than this. */
const FAINTEST = 0.01;

export interface Lamp {
  at: Vec3;
  /** The light on a surface that faces it from a metre away. */
  color: Rgb;
  range: number;
  /** The cosines of the cone's edge, and of where it starts to fade. */
  spot?: { direction: Vec3; outer: number; inner: number };
}

export function readLights({ glb: { description }, places }: Scene): { sun: Environment['sun']; lamps: Lamp[] } {
  const all = description.extensions.KHR_lights_punctual?.lights ?? [];
  const placed = [...places].flatMap(([node, matrix]) => {
    const index = description.nodes[node].extensions.KHR_lights_punctual?.light;
    return index === undefined ? [] : { ...pick(all, index, 'light'), matrix };
  });
  // A light of π shows a white surface as 1.
  const unit = Math.PI * (placed.some(({ intensity }) => intensity >= UNITLESS_BELOW) ? LUMENS_PER_WATT : 1);
  const tinted = ([red, green, blue]: number[], power: number): Rgb => [red * power, green * power, blue * power];
  const [brightest] = placed.filter(({ type }) => type === 'directional').sort((a, b) => b.intensity - a.intensity);
  const lamps = placed.flatMap(({ type, color, intensity, range, spot, matrix }): Lamp | [] => {
    if (type === 'directional' || intensity <= 0) return [];
    const cone = spot && {
      direction: forwardOf(matrix),
      outer: cos(spot.outerConeAngle),
      inner: cos(spot.innerConeAngle),
    };
    const reach = Math.min(range ?? Infinity, Math.sqrt(intensity / unit / FAINTEST));
    return {
      at: originOf(matrix),
      color: tinted(color, intensity / unit),
      range: reach,
      spot: type === 'spot' ? cone : undefined,
    };
  });
  const sun = brightest && {
    direction: scale(vec3(), forwardOf(brightest.matrix), -1),
    // Blender's own sun is weak beside its lamps, and our sky is bright.
    color: tinted(brightest.color, clamp((Math.PI * brightest.intensity) / unit, SUN.least, SUN.most)),
  };
  return { sun, lamps };
}
