import type * as z from 'zod';
import { check, documentOf } from '../../core/document.ts';
import { fromTriple } from '../../core/vec3.ts';
import {
  beamSchema,
  dripSchema,
  lavaSchema,
  sculptSchema,
  slimeSchema,
  smokeSchema,
  snowSchema,
} from '../../world/goo-definition.ts';
import type { Stage } from '../stage.ts';
import { newBlobId, removeOrigin } from './blobs.ts';
import { addDrip, addLava } from './drips.ts';
import { addBeam, addSmoke, addSnow } from './effects.ts';
import type { GooGame } from './goo-game-types.ts';
import { sculpt } from './sculpt.ts';
import { addSlime } from './slimes.ts';

/** The members of `Game` for slimes, effects and clay. */
export function createGooGame(stage: Stage): GooGame {
  const maker =
    <Definition>(
      name: string,
      schema: z.ZodType<Definition>,
      add: (stage: Stage, origin: number, of: Definition) => void,
    ) =>
    (written: unknown) => {
      const definition = check(documentOf(written, name), schema);
      const origin = newBlobId(stage);
      add(stage, origin, definition);
      return origin;
    };
  return {
    slimes: stage.state.goo.slimes,
    spawnSlime: maker('spawnSlime', slimeSchema, addSlime),
    spawnDrip: maker('spawnDrip', dripSchema, addDrip),
    spawnLava: maker('spawnLava', lavaSchema, addLava),
    spawnSmoke: maker('spawnSmoke', smokeSchema, addSmoke),
    spawnSnow: maker('spawnSnow', snowSchema, addSnow),
    spawnBeam: maker('spawnBeam', beamSchema, addBeam),
    removeEffect: (origin) => void removeOrigin(stage, origin),
    sculpt(written) {
      const { at, radius, adds } = check(documentOf(written, 'sculpt'), sculptSchema);
      return sculpt(stage, { center: fromTriple(at), radius, adds }).length > 0;
    },
  };
}
