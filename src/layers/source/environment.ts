import { type Rgb, rgbFromHex, srgbToLinear } from '../../core/color.ts';
import { clamp, cos, DEGREE, lerp, pow, sin } from '../../core/math.ts';
import { fromSourcePoint, SOURCE_UNIT } from '../../core/units.ts';
import { isZero, normalize, type Triple, vec3 } from '../../core/vec3.ts';
import { DEFAULT_ENVIRONMENT } from '../../world/default-environment.ts';
import type { Environment } from '../../world/environment.ts';
import { type Entity, numberOf, numbersOf, tripleOf } from './formats/entities.ts';
import { LightType, type WorldLight } from './formats/light-lumps.ts';

type Sky = Environment['sky'];

const NIGHT_SKY: Sky = { zenith: rgbFromHex(0x070c1d), horizon: rgbFromHex(0x1f2b47), ground: rgbFromHex(0x11161f) };
const DUSK_SKY: Sky = { zenith: rgbFromHex(0x3a5596), horizon: rgbFromHex(0xf0b98a), ground: rgbFromHex(0x7d6c68) };
const NO_AMBIENT: Rgb = [0.2, 0.2, 0.2];

function mapRgb(channel: (index: number) => number): Rgb {
  return [channel(0), channel(1), channel(2)];
}

/** From `r g b brightness`, as the compiler reads it. */
function lightColor(entity: Entity, key: string): Rgb {
  const [red = 0, green = red, blue = red, brightness = 255] = numbersOf(entity, key);
  return mapRgb((index) => (pow(Math.max(0, [red, green, blue][index]) / 255, 2.2) * Math.max(0, brightness)) / 255);
}

/** The way its light travels. Unlike other entities', its pitch is positive upwards. */
function sunTravel(entity: Entity): Triple {
  const angles = tripleOf(entity, 'angles');
  const pitch = (numberOf(entity, 'pitch') || angles[0]) * DEGREE;
  const yaw = angles[1] * DEGREE;
  return [cos(pitch) * cos(yaw), cos(pitch) * sin(yaw), sin(pitch)];
}

function readSun(compiled: WorldLight | undefined, entity: Entity | undefined): Environment['sun'] {
  const travel = compiled?.normal ?? (entity && sunTravel(entity));
  if (!travel) return undefined;
  const direction = fromSourcePoint(vec3(), -travel[0], -travel[1], -travel[2]);
  if (isZero(direction)) return undefined;
  return { direction: normalize(direction, direction), color: compiled?.intensity ?? lightColor(entity!, '_light') };
}

export function readFog(controller: Entity | undefined): Environment['fog'] {
  if (!controller || numberOf(controller, 'fogenable') === 0) return undefined;
  const color = tripleOf(controller, 'fogcolor');
  const start = numberOf(controller, 'fogstart');
  // The game limits the way into the fog, and then squares it.
  const limit = clamp(numberOf(controller, 'fogmaxdensity', 1), 0, 1);
  return {
    color: mapRgb((index) => srgbToLinear(clamp(color[index] / 255, 0, 1))),
    start: start * SOURCE_UNIT,
    end: Math.max(numberOf(controller, 'fogend'), start + 1) * SOURCE_UNIT,
    maxDensity: limit * limit,
  };
}

/** A stand-in for a sky whose pictures are missing, which they usually are. */
function guessSky(skyName: string, daylight: number | undefined, fog: Environment['fog']): Sky {
  const isNight = /night|borealis|black|space|star/i.test(skyName) || (daylight !== undefined && daylight < 0.12);
  const sky = isNight ? NIGHT_SKY : /dusk|dawn|sunset|twilight/i.test(skyName) ? DUSK_SKY : DEFAULT_ENVIRONMENT.sky;
  if (!fog) return sky;
  const fogged = (color: Rgb) => mapRgb((index) => lerp(color[index], fog.color[index], fog.maxDensity));
  return { zenith: sky.zenith, horizon: fogged(sky.horizon), ground: fogged(sky.ground) };
}

export function readEnvironment(entities: readonly Entity[], lights: readonly WorldLight[], skyName = ''): Environment {
  const first = (name: string) => entities.find(({ classname }) => classname === name);
  const compiled = (wanted: number) => lights.find(({ type }) => type === wanted);
  const entity = first('light_environment');
  const sun = readSun(compiled(LightType.Sun), entity);
  const above = compiled(LightType.SkyAmbient)?.intensity ?? (entity ? lightColor(entity, '_ambient') : NO_AMBIENT);
  const fog = readFog(first('env_fog_controller'));
  return {
    sky: guessSky(skyName, sun && Math.max(...sun.color) + Math.max(...above), fog),
    sun,
    ambient: { above, below: mapRgb((index) => above[index] / 2) },
    fog,
    exposure: 1,
    toneMapping: 'none',
  };
}
