import { createCommand, createSimulation, openWorld } from 'propyard';
import { folderFiles } from 'propyard/server';
import { expect, test } from 'vitest';
import game, { COINS_TO_WIN } from '../src/game.ts';

test('bots fill the places and gather coins until one of them wins', async () => {
  const sim = await createSimulation(await openWorld(game, { files: await folderFiles('src') }));
  const me = sim.addPlayer();
  for (let tick = 0; tick < 60 * 600 && !sim.hud(me).banner; tick++) sim.step([createCommand(me)]);

  const { banner, table } = sim.hud(me);
  expect(sim.state.players).toHaveLength(4);
  expect(banner?.title).toBe(`${table?.rows[0].cells[0]} wins`);
  expect(Number(table?.rows[0].cells[1])).toBeGreaterThanOrEqual(COINS_TO_WIN);
  sim.dispose();
}, 120_000);
