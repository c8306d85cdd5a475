import type * as z from 'zod';
import { cloneVec3, fromTriple, vec3 } from '../../core/vec3.ts';
import type { beamSchema, smokeSchema, snowSchema } from '../../world/goo-definition.ts';
import type { Stage } from '../stage.ts';
import { chance, newBlobId } from './blobs.ts';
import { type Beam, MOST_BLOBS } from './goo-state.ts';
import { SNOW_SECONDS } from './measures.ts';

/** Smoke leans the same way everywhere, by this share of its rise. */
const BREEZE = 0.25;

function addLast<Item>(list: Item[], most: number, item: Item): Item {
  if (list.push(item) > most) list.shift();
  return item;
}

/** `age` is in ticks. */
export function addSmoke(stage: Stage, origin: number, smoke: z.output<typeof smokeSchema>, age = 0): void {
  const { goo } = stage.state;
  const tick = stage.state.tick - age;
  const id = newBlobId(stage);
  const stray = (channel: number) => (chance(stage, id, channel) - 0.5) * 0.3 * smoke.rise;
  addLast(goo.smoke, MOST_BLOBS.smoke, {
    id,
    origin,
    position: fromTriple(smoke.at),
    velocity: vec3(smoke.rise * BREEZE + stray(0), smoke.rise, stray(1)),
    radius: smoke.radius,
    color: smoke.color,
    since: tick,
    until: tick + stage.ticksIn(smoke.seconds),
  });
}

export function addSnow(stage: Stage, origin: number, { at, radius, settled }: z.output<typeof snowSchema>): void {
  const { tick, goo } = stage.state;
  const since = settled ? tick - stage.ticksIn(SNOW_SECONDS) : tick;
  addLast(goo.snow, MOST_BLOBS.snow, { id: newBlobId(stage), origin, position: fromTriple(at), radius, since });
}

export function addBeam(stage: Stage, origin: number, beam: z.output<typeof beamSchema>, player = 0): Beam {
  const to = fromTriple(beam.to);
  return addLast(stage.state.goo.beams, MOST_BLOBS.beams, {
    id: newBlobId(stage),
    origin,
    position: cloneVec3(to),
    player,
    from: fromTriple(beam.at),
    to,
    color: beam.color,
    damage: beam.damage,
    touches: false,
    until: stage.state.tick + stage.ticksIn(beam.seconds),
  });
}
