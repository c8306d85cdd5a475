import { readFileSync } from 'node:fs';
import { runJobHere } from '../../src/core/jobs.ts';
import { Button, createCommand, memoryFiles, openWorld } from '../../src/engine/index.ts';
import { spaceJob } from '../../src/layers/source/map-space.ts';
import { sourcePath } from './corpus.ts';

/** A corpus map as a world, with the brushes and triangles that its collision is made from. */
export async function openCorpusMap(path, bytes = readFileSync(sourcePath(path))) {
  let data;
  const runJob = async (job, input) => {
    const output = await runJobHere(job, input);
    if (job === spaceJob) data = output.solids;
    return output;
  };
  const world = await openWorld(path, { files: memoryFiles({ [path]: bytes }), runJob });
  return { world, data };
}

/** Endless input like a restless player's: each mix of keys and turning lasts up to a second. */
export function* restlessCommands(random, player, chances) {
  const command = createCommand(player, { yaw: random.between(-3, 3) });
  for (;;) {
    command.buttons = Object.entries(chances).reduce(
      (bits, [key, share]) => (random.chance(share) ? bits | Button[key] : bits),
      0,
    );
    command.pitch = random.between(-1, 1);
    const turn = random.between(-0.05, 0.05);
    for (let tick = random.between(4, 66); tick > 0; tick--) {
      command.yaw += turn;
      yield { ...command };
    }
  }
}
