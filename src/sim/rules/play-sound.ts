import * as z from 'zod';
import { check, documentOf } from '../../core/document.ts';
import { InputError } from '../../core/errors.ts';
import { describeUnknown } from '../../core/suggest.ts';
import { cloneVec3, type Vec3 } from '../../core/vec3.ts';
import type { Stage } from '../stage.ts';
import { lookOf } from '../world-origin.ts';

export interface SoundOptions {
  /** Without it, the sound is in the listener's own ears. */
  at?: Readonly<Vec3>;
  /** The only one who hears it. */
  player?: { readonly id: number };
  /** These multiply the sound's own. */
  volume?: number;
  pitch?: number;
}

const optionsSchema = z.strictObject({
  at: z.object({ x: z.number(), y: z.number(), z: z.number() }).optional(),
  player: z.int().default(0),
  volume: z.number().min(0).max(4).default(1),
  pitch: z.number().min(0.1).max(10).default(1),
});

export function playSound({ world, events }: Stage, name: string, options: SoundOptions = {}): void {
  const { sounds } = lookOf(world);
  const sound = String(name).toLowerCase();
  if (!sounds.has(sound)) throw new InputError(describeUnknown('sound', sound, [...sounds.keys()]));
  const written = { ...options, at: options.at && cloneVec3(options.at), player: options.player?.id };
  const { at, ...rest } = check(documentOf(written, 'playSound'), optionsSchema);
  events.push({ type: 'sound', sound, ...rest, at: at ?? null });
}
