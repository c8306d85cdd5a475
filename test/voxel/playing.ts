import { onTestFinished } from 'vitest';
import { createSimulation, memoryFiles, openWorld, saveGame } from '../../src/engine/index.ts';
import { LAWN } from '../../src/layers/voxel/options.ts';
import { drive } from '../support/play.ts';

/** The top of the lawn. */
export const GROUND = 8;

export async function play(world, options = {}) {
  const sim = await createSimulation(await openWorld(world, options));
  onTestFinished(() => sim.dispose());
  await sim.world.blocks.prepare();
  const game = drive(sim);
  return {
    ...game,
    block: (x, y, z) => sim.world.blocks.grid.get(x, y, z).name,
    reopen: async () => play('a.save.json', { ...options, files: memoryFiles({ 'a.save.json': await saveGame(sim) }) }),
  };
}

/** A player on an endless lawn, in the middle of cell 0, 0, facing −Z. */
export function playLawn(world = {}, options = {}) {
  const layers = [{ kind: 'voxel', terrain: LAWN }];
  return play({ version: 1, spawn: { at: [0.5, GROUND, 0.5] }, layers, ...world }, options);
}
