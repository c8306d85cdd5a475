import { createSimulation, openWorld, type Simulation, type WorldFile } from '../../engine/index.ts';

export const FLOOR = { kind: 'blocks', boxes: [{ min: [-50, -1, -50], max: [50, 0, 50] }] };

/** Runs an experiment in a world of its own. */
export async function simulate<Result>(
  file: Omit<WorldFile, 'version'>,
  run: (sim: Simulation) => Result,
): Promise<Result> {
  const sim = await createSimulation(await openWorld({ version: 1, ...file }));
  try {
    return run(sim);
  } finally {
    sim.dispose();
    sim.world.dispose();
  }
}
