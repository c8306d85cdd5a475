import * as z from 'zod';
import type { Rgb } from '../core/color.ts';
import { colorSchema, vectorSchema } from '../core/schema.ts';
import { fromTriple, normalize, vec3 } from '../core/vec3.ts';
import { DEFAULT_DAY, DEFAULT_ENVIRONMENT } from './default-environment.ts';
import type { Environment } from './environment.ts';

const color = colorSchema.optional();
const brightness = z.number().min(0).max(1000).default(1);
const metres = z.number().min(0).optional();

export const environmentSchema = z.strictObject({
  sky: z.strictObject({ zenith: color, horizon: color, ground: color }).optional(),
  sun: z
    .union([
      z.literal(false),
      z.strictObject({
        direction: vectorSchema.refine((parts) => parts.some(Boolean), 'A direction cannot be all zeros.').optional(),
        color,
        brightness,
      }),
    ])
    .optional(),
  ambient: z.strictObject({ above: color, below: color, brightness }).optional(),
  fog: z
    .union([
      z.literal(false),
      z.strictObject({
        color,
        start: metres,
        end: metres,
        maxDensity: z.number().min(0).max(1).optional(),
        gradient: z.number().min(0.5).max(16).optional(),
      }),
    ])
    .optional(),
  day: z
    .union([
      z.boolean(),
      z.strictObject({ length: z.number().min(0).max(1e7).optional(), start: z.number().min(0).max(24).optional() }),
    ])
    .optional(),
  exposure: z.number().positive().max(1000).optional(),
  toneMapping: z.enum(['aces', 'none']).optional(),
});

function brighten([red, green, blue]: Rgb, factor = 1): Rgb {
  return [red * factor, green * factor, blue * factor];
}

/** `base`, changed by whatever the world file says. */
export function resolveEnvironment(base: Environment, written: z.output<typeof environmentSchema> = {}): Environment {
  const { sun, ambient, fog, day } = written;
  const environment: Environment = {
    ...base,
    sky: { ...base.sky, ...written.sky },
    ambient: {
      above: brighten(ambient?.above ?? base.ambient.above, ambient?.brightness),
      below: brighten(ambient?.below ?? base.ambient.below, ambient?.brightness),
    },
    exposure: written.exposure ?? base.exposure,
    toneMapping: written.toneMapping ?? base.toneMapping,
  };
  if (sun !== undefined) {
    const { direction, color } = base.sun ?? DEFAULT_ENVIRONMENT.sun!;
    environment.sun = sun
      ? {
          direction: sun.direction ? normalize(vec3(), fromTriple(sun.direction)) : direction,
          color: brighten(sun.color ?? color, sun.brightness),
        }
      : undefined;
  }
  // A sun that is told where to stand stays there, unless a day is asked for too.
  if (day === false || (day === undefined && sun && sun.direction)) environment.day = undefined;
  else if (day) environment.day = { ...(base.day ?? DEFAULT_DAY), ...(day === true ? {} : day) };
  const baseFog = fog ? (base.fog ?? DEFAULT_ENVIRONMENT.fog) : base.fog;
  // Fog follows the horizon: in another colour it would show the edge of the world that it is there to hide.
  environment.fog =
    baseFog && fog !== false ? { ...baseFog, color: written.sky?.horizon ?? baseFog.color, ...fog } : undefined;
  return environment;
}
