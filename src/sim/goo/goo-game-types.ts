import type * as z from 'zod';
import type * as written from '../../world/goo-definition.ts';
import type { Slime } from './goo-state.ts';

/** Each `spawn…` takes the keys that a world file would, and gives the `origin` of all that comes of it. */
export interface GooGame {
  readonly slimes: readonly Readonly<Slime>[];
  spawnSlime(slime: z.input<typeof written.slimeSchema>): number;
  spawnDrip(drip: z.input<typeof written.dripSchema>): number;
  spawnLava(lava: z.input<typeof written.lavaSchema>): number;
  spawnSmoke(smoke: z.input<typeof written.smokeSchema>): number;
  spawnSnow(snow: z.input<typeof written.snowSchema>): number;
  spawnBeam(beam: z.input<typeof written.beamSchema>): number;
  /** Takes away all of that origin. */
  removeEffect(origin: number): void;
  /** Carves a ball out of every layer of clay, or adds one. False if nothing changed. */
  sculpt(ball: z.input<typeof written.sculptSchema>): boolean;
}
