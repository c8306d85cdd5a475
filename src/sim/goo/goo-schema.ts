import * as z from 'zod';
import type { Rgb } from '../../core/color.ts';
import { LIMITS } from '../../core/limits.ts';
import { LARGEST_STROKE } from '../../world/clay.ts';
import { LIQUIDS } from '../../world/goo-definition.ts';
import { createGooState, type GooEdit, type GooState, MOST_BLOBS } from './goo-state.ts';

const number = z.number().min(-1e12).max(1e12);
const count = z.int().min(0);
const vec3 = z.strictObject({ x: number, y: number, z: number });
const radius = z.number().min(1e-3).max(1e5);
const color: z.ZodType<Rgb> = z.tuple([number, number, number]);
const blob = { id: count, origin: z.int(), position: vec3 };

const slime = z.strictObject({
  ...blob,
  velocity: vec3,
  radius,
  yaw: number,
  color,
  name: z.string().max(1000),
  home: vec3,
  grounded: z.boolean(),
  hopAt: count,
  biteAt: count,
  mergeAt: count,
  chases: z.boolean(),
  damage: number,
  toughness: number,
  hurt: number,
  smallest: radius,
  wounds: z.array(z.strictObject({ direction: vec3, size: number })).max(16),
});

const drip = z.strictObject({
  ...blob,
  velocity: vec3,
  radius,
  liquid: z.enum(LIQUIDS),
  color,
  phase: z.enum(['drop', 'puddle', 'pool']),
  normal: vec3,
});

const puff = z.strictObject({ ...blob, velocity: vec3, radius, color, since: z.int(), until: count });
const snowfall = z.strictObject({ ...blob, radius, since: z.int() });
const beam = z.strictObject({
  ...blob,
  player: count,
  from: vec3,
  to: vec3,
  color,
  damage: number,
  touches: z.boolean(),
  until: count,
});

const blobs = {
  slimes: z.array(slime).max(MOST_BLOBS.slimes),
  drips: z.array(drip).max(MOST_BLOBS.drips),
  smoke: z.array(puff).max(MOST_BLOBS.smoke),
  snow: z.array(snowfall).max(MOST_BLOBS.snow),
  beams: z.array(beam).max(MOST_BLOBS.beams),
};

export const gooStateSchema: z.ZodType<GooState> = z
  .strictObject({
    ...blobs,
    brushes: z.array(z.strictObject({ id: count, radius: radius.max(LARGEST_STROKE), repeatAt: count })).max(1000),
    nextId: count,
  })
  .default(createGooState);

export const gooEditSchema: z.ZodType<GooEdit | null> = z
  .strictObject({
    remove: z.int(),
    restore: z.strictObject(blobs),
    layers: z.array(z.strictObject({ layer: z.string(), edit: z.record(z.string(), z.unknown()) })).max(LIMITS.props),
  })
  .nullable()
  .default(null);
