import type { Rgb } from '../core/color.ts';
import { clamp, cos, lerp, sin } from '../core/math.ts';
import { type Vec3, vec3 } from '../core/vec3.ts';
import type { DayCycle, Environment } from './environment.ts';

/** Radians by which the sun's path leans from overhead towards +Z. It rises at +X. */
export const SUN_TILT = 0.55;

/** An environment at one hour. Its `sun` is the moon by night. */
export interface Daylight extends Environment {
  /** Points at the sun itself, even below the horizon. The moon is opposite. */
  sunPlace: Vec3;
  /** Added to the horizon about the sun. */
  glow: Rgb;
  /** From 0 to 1: how clearly the stars show. */
  stars: number;
  /** Multiplies light that was baked at noon. */
  tint: Rgb;
}

type Look = Record<'zenith' | 'horizon' | 'light' | 'above' | 'below' | 'glow' | 'tint', Rgb>;

const NONE: Rgb = [0, 0, 0];
const NIGHT: Look = {
  zenith: [0.004, 0.008, 0.026],
  horizon: [0.022, 0.038, 0.085],
  light: [0.1, 0.14, 0.28],
  above: [0.06, 0.085, 0.19],
  below: [0.04, 0.055, 0.11],
  glow: NONE,
  tint: [0.1, 0.13, 0.22],
};
const TWILIGHT: Look = {
  zenith: [0.016, 0.03, 0.11],
  horizon: [0.12, 0.1, 0.2],
  light: NONE,
  above: [0.12, 0.13, 0.25],
  below: [0.06, 0.055, 0.1],
  glow: [0.5, 0.11, 0.03],
  tint: [0.22, 0.2, 0.32],
};
const SUNSET: Look = {
  zenith: [0.05, 0.1, 0.3],
  horizon: [0.42, 0.23, 0.22],
  light: NONE,
  above: [0.3, 0.26, 0.38],
  below: [0.22, 0.16, 0.18],
  glow: [1.2, 0.22, 0],
  tint: [0.55, 0.38, 0.38],
};
const GOLDEN: Look = {
  zenith: [0.06, 0.16, 0.48],
  horizon: [0.56, 0.4, 0.33],
  light: [2, 0.95, 0.36],
  above: [0.42, 0.4, 0.54],
  below: [0.32, 0.25, 0.23],
  glow: [1, 0.26, 0],
  tint: [0.9, 0.7, 0.55],
};

/** From 0 to 24, after so many seconds of play. `shift` is the hours that the console has added. */
export function hourAt({ length, start }: DayCycle, seconds: number, shift = 0): number {
  const hours = start + shift + (length > 0 ? (24 * seconds) / length : 0);
  return hours - 24 * Math.floor(hours / 24);
}

/** `noon` as it is at another hour. The sun is up from 6 to 18. */
export function daylightAt(noon: Environment, hour: number): Daylight {
  const angle = ((hour - 6) / 12) * Math.PI;
  const sunPlace = vec3(cos(angle), sin(angle) * cos(SUN_TILT), sin(angle) * sin(SUN_TILT));
  const day: Look = { ...noon.sky, ...noon.ambient, light: noon.sun?.color ?? NONE, glow: NONE, tint: [1, 1, 1] };
  // By the sun's height. No light is cast at 0, where the moon takes its place.
  const looks: [number, Look][] = [
    [-0.28, NIGHT],
    [-0.11, TWILIGHT],
    [0, SUNSET],
    [0.09, GOLDEN],
    [0.42, day],
  ];
  const height = clamp(sunPlace.y, looks[0][0], looks.at(-1)![0]);
  const next = looks.findIndex(([at], index) => index > 0 && at >= height);
  const [[low, from], [high, to]] = [looks[next - 1], looks[next]];
  const share = (height - low) / (high - low);
  const mix = (key: keyof Look) => eachPart((part) => lerp(from[key][part], to[key][part], share));

  const [horizon, tint] = [mix('horizon'), mix('tint')];
  /** A colour that was the horizon's stays so. Any other is dimmed with the light. */
  const follow = (color: Rgb) =>
    color.every((value, part) => value === noon.sky.horizon[part]) ? horizon : eachPart((n) => color[n] * tint[n]);
  const side = sunPlace.y < 0 ? -1 : 1;
  const direction = vec3(side * sunPlace.x, side * sunPlace.y, side * sunPlace.z);
  return {
    ...noon,
    sky: { zenith: mix('zenith'), horizon, ground: follow(noon.sky.ground) },
    sun: noon.sun && { direction, color: mix('light') },
    ambient: { above: mix('above'), below: mix('below') },
    fog: noon.fog && { ...noon.fog, color: follow(noon.fog.color) },
    sunPlace,
    glow: mix('glow'),
    stars: clamp(-0.15 - sunPlace.y * 5, 0, 1),
    tint,
  };
}

function eachPart(value: (part: number) => number): Rgb {
  return [value(0), value(1), value(2)];
}
