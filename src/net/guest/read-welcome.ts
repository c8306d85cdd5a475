import * as z from 'zod';
import { parseJson } from '../../core/json.ts';
import { propSchema } from '../../sim/save/state-schema.ts';
import { createPlayerTracks } from '../player-pose.ts';
import type { Welcome } from '../protocol.ts';
import { damaged } from '../wire/bytes.ts';
import { checkTree } from './check-feed.ts';
import { fits } from './fits.ts';

const count = z.int().min(0);
const data = z.record(z.string(), z.unknown());
const countsSchema = z.object({
  id: count,
  snapshot: count,
  snapshotTicks: count.min(1).max(1000),
  tracks: z.array(z.tuple([count, z.array(z.number()).length(createPlayerTracks().numbers(0).length)])),
  filesAt: z.url({ protocol: /^https?$/ }).optional(),
});
const contentSchema = z.object({
  world: z.object({
    name: z.string(),
    files: z.array(z.object({ name: z.string(), hash: z.string(), size: z.number() })),
    world: data,
    layers: data,
  }),
  props: z.array(propSchema.nullable()),
});

/** From its JSON text. Throws `InputError` if it is not one. */
export function readWelcome(bytes: Uint8Array): Welcome {
  const unreadable = damaged('it is not a welcome');
  const welcome = parseJson(new TextDecoder().decode(bytes), () => unreadable.problem) as Welcome;
  if (!fits(contentSchema, welcome) || !countsSchema.safeParse(welcome).success) throw unreadable;
  checkTree(welcome.tree);
  return welcome;
}
