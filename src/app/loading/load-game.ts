import { InputError } from '../../core/errors.ts';
import { createSimulation, openWorld } from '../../engine/index.ts';
import { isReplayName } from '../../server/manifest.ts';
import { loadRapier } from '../../sim/physics/rapier.ts';
import type { WorldChoice } from '../app-types.ts';
import type { Game } from '../game.ts';
import { recordInMemory } from '../saves/recording.ts';
import { assembleGame, type LoadOptions } from './assemble-game.ts';

/** Loads a game for one, or a recording to watch. */
export async function loadGame(
  { world: name, files, mounts, rules, seed, record }: WorldChoice & { record?: boolean },
  options: LoadOptions,
): Promise<Game> {
  const places = { files, mounts, findByHash: options.findByHash };
  if (typeof name === 'string' && isReplayName(name)) {
    const source = await files?.open(name);
    if (!source) throw new InputError('There is no such file.', { file: name });
    return (await import('../replay/index.tsx')).loadReplay(source, places, options);
  }
  return assembleGame(options, async ({ keep, runJob, onProgress }) => {
    loadRapier().catch(() => {});
    const world = keep(await openWorld(name, { ...places, rules, seed, runJob, onProgress }));
    onProgress({ label: 'Starting physics', fraction: 1 });
    const simulation = keep(await createSimulation(world));
    const recording = record ? await recordInMemory(simulation) : undefined;
    return { simulation: recording?.simulation ?? simulation, recording };
  });
}
