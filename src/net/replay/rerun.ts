import * as z from 'zod';
import { loadBlocksFor } from '../../sim/console/load-blocks.ts';
import { modelsNamedIn } from '../../sim/console/named-models.ts';
import type { Simulation } from '../../sim/simulation.ts';
import type { World } from '../../world/world.ts';
import { type Deed, Referee } from '../host/referee.ts';
import { ByteReader, damaged } from '../wire/bytes.ts';
import { readPatch } from '../wire/patches.ts';
import { Words } from '../wire/words.ts';
import { digestOf } from './digest.ts';
import { Check, type Recording } from './format.ts';

export interface RerunReport {
  /** Of the state at the end of the rerun. */
  hash: string;
  /** The last hash in the recording. */
  recordedHash: string | null;
  ticks: number;
  /** The first tick after which the rerun was not as recorded, or null. */
  firstDifference: number | null;
}

const [number, id] = [z.number(), z.int().min(0)];
const vector = z.object({ x: number, y: number, z: number });
const command = z.object({
  player: id,
  ...{ buttons: number, yaw: number, pitch: number, moveForward: number, moveRight: number },
  ...{ wheel: number, turnYaw: number, turnPitch: number, run: z.array(z.string()) },
  seen: z.object({ from: id, to: id, share: id }).optional(),
  focus: z.object({ eye: vector, range: number }).optional(),
});
const deedSchema: z.ZodType<Deed> = z.discriminatedUnion('do', [
  z.object({ do: z.literal('step'), commands: z.array(command) }),
  z.object({ do: z.literal('apply'), command }),
  z.object({ do: z.literal('impulse'), prop: z.string(), impulse: vector, point: vector.optional() }),
  z.object({ do: z.literal('add') }),
  z.object({ do: z.literal('join'), id, nick: z.string() }),
  z.object({ do: z.literal(['leave', 'admin']), player: id }),
  z.object({
    do: z.literal('rules'),
    rules: z.object({ cheats: z.boolean(), ownership: z.boolean(), propLimit: id }).partial(),
    combat: z.object({ solidPlayers: z.boolean(), seed: id }).partial().optional(),
  }),
]);

/** What could not be loaded then was refused then, and is refused again. */
function loadFor(world: World, deed: Deed): Promise<unknown> | undefined {
  const commands = deed.do === 'step' ? deed.commands : deed.do === 'apply' ? [deed.command] : [];
  const loads = commands
    .flatMap(({ run }) => run)
    .flatMap((line) =>
      [loadBlocksFor(world, line) ?? [], modelsNamedIn(line).map((name) => world.catalog.require(name))].flat(),
    );
  return loads.length > 0 ? Promise.allSettled(loads) : undefined;
}

/** Does a recording's deeds again, in a simulation that is as the recording began. */
export async function rerun({ header, deeds }: Recording, sim: Simulation): Promise<RerunReport> {
  const referee = new Referee(sim, header.settings);
  const words = new Words();
  const known = new Map<string, unknown>();
  const start = sim.state.tick;
  let firstDifference: number | null = null;
  let recordedHash: string | null = null;
  for (const from of deeds.map((block) => new ByteReader(block))) {
    words.learn(from);
    while (from.left > 0) {
      const kind = words.read(from);
      known.set(kind, readPatch(from, words, known.get(kind)));
      const { data: deed } = deedSchema.safeParse(known.get(kind));
      if (!deed) throw damaged(`what was done in tick ${sim.state.tick + 1} cannot be read`);
      const loading = loadFor(sim.world, deed);
      if (loading) await loading;
      try {
        referee.perform(deed);
      } catch (error) {
        // A game that has gone another way may not have the player that a command is for.
        if (firstDifference === null) throw error;
      }
      const check = from.count(Check.hash);
      if (check === Check.hash) recordedHash = from.text();
      const agrees = check === Check.hash ? recordedHash === sim.hash() : !check || from.count() === digestOf(sim);
      if (!agrees) firstDifference ??= sim.state.tick;
    }
  }
  return { hash: sim.hash(), recordedHash, ticks: sim.state.tick - start, firstDifference };
}
