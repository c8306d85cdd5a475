import { expect, test } from 'vitest';
import { createSimulation, memoryFiles, openWorld, saveGame } from '../../src/engine/index.ts';
import { TOOLGUN_MODES } from '../../src/sim/tools/toolgun-modes.ts';
import { drive } from '../support/play.ts';
import { seeded } from '../support/seeded.ts';

const KEYS = [
  'fire',
  'fire',
  'fire',
  'altfire',
  'fire use sprint',
  'fire altfire',
  'use',
  'reload',
  'forward jump',
  'back crouch',
  'driveForward driveLeft',
];

test.each([1, 2])('seed %i: any mix of tools, undo and death leaves a state that saves and loads', async (seed) => {
  const random = seeded(seed);
  let game = drive(await createSimulation(await openWorld('yard')));
  const spawns = game.sim.world.catalog.entries().map(({ name }) => `spawn ${name}`);
  const modes = Object.keys(TOOLGUN_MODES).map((mode) => `tool ${mode}`);
  const made = new Set();
  for (let round = 0; round < 6; round++) {
    for (let action = 0; action < 70; action++) {
      const { sim, player } = game;
      const { x, y, z } = random.pick(sim.state.props).position;
      if (random.chance(0.3)) game.run(`teleport ${x + 1.5} ${Math.max(0, y)} ${z + 1}`);
      game.aimAt(x, y, z);
      if (random.chance(0.35))
        game.run(
          random.pick(
            random.pick([
              spawns,
              modes,
              modes,
              ['undo', 'undo', 'redo', 'give physgun', 'noclip', 'kill', 'cleanup; undo'],
            ]),
          ),
        );
      game.hold(random.pick(KEYS), random.pick([1, 1, 6]));
      game.hold('');
      for (const { label } of player.undo) made.add(label);
      if (player.respawnIn > 0 && random.chance(0.3)) game.run('respawn');
    }
    const text = await saveGame(game.sim);
    const hash = game.sim.hash();
    game.sim.dispose();
    game = drive(await createSimulation(await openWorld('a.json', { files: memoryFiles({ 'a.json': text }) })));
    expect(game.sim.hash()).toBe(hash);
  }
  expect(made.size).toBeGreaterThan(8);
  game.sim.dispose();
});
