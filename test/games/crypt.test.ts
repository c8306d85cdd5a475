import { expect, onTestFinished, test } from 'vitest';
import { memoryFiles } from '../../src/core/files.ts';
import { createSimulation, openWorld, saveGame } from '../../src/engine/index.ts';
import { levelOf } from '../../src/layers/level/index.ts';
import { stageOf } from '../../src/sim/create-simulation.ts';
import { drive } from '../support/play.ts';
import { isThorough } from '../support/thorough.ts';
import { delve } from './delver.ts';

async function start(world = 'crypt', options = {}) {
  const sim = await createSimulation(await openWorld(world, options));
  onTestFinished(() => sim.dispose());
  return sim;
}

test('a scripted fighter kills the king and escapes', { timeout: 120_000 }, async () => {
  const results = [];
  for (const seed of [1, 2, 5]) {
    const sim = await start('crypt', { seed });
    const { result, harm } = delve(sim);
    results.push(result?.title);
    if (result?.isLoss !== false) continue;
    expect(harm).toBeGreaterThan(0);
    expect(sim.state.game.best).toBeGreaterThan(40);
    expect(sim.state.goo.beams).toEqual([]);
    expect(result.actions[0].run).toBe('newseed');
    return;
  }
  expect.fail(results.join());
});

test('one who only walks loses, and can start again or ask for another seed', async () => {
  const sim = await start('crypt', { seed: 4 });
  const { id, result } = delve(sim, { shoots: false });
  expect(result).toMatchObject({ title: 'The crypt keeps you', isLoss: true });
  const type = (line) => sim.apply({ player: id, yaw: 0, pitch: 0, run: [line] });
  for (let tick = 0; tick < 300; tick++) sim.step([]);
  expect(sim.player(id).health).toBe(0);

  type('newseed');
  const { seed } = sim.events.find((event) => event.type === 'reseed');
  const cellsOf = ({ layers }) => [...levelOf(layers[0].layer).cells];
  expect(cellsOf(await openWorld('crypt', { seed }))).not.toEqual(cellsOf(sim.world));
  await expect(openWorld('jelly', { seed })).rejects.toThrow('takes no seed');

  type('restart');
  sim.step([]);
  expect(
    sim
      .hud(id)
      .stats.slice(1)
      .map(({ value }) => value),
  ).toEqual(['0 / 14', '3']);
  expect(sim.state.players.map(({ health }) => health)).toEqual([100]);
  expect(sim.state.goo.slimes).toEqual([]);
});

test('enemies come from the markers, the exit is barred until the king dies, and a save keeps the fight', async () => {
  const sim = await start();
  const me = drive(sim);
  const { game } = stageOf(sim);
  const marker = (name) => sim.world.entities.filter((entity) => entity.name === name);
  const visit = ([x, y, z]) => {
    game.teleport(me.player, { x, y: y + 0.05, z });
    me.hold('', 11);
  };
  expect([sim.state.goo.slimes.length, sim.state.players.length]).toEqual([0, 1]);
  for (const { at } of marker('enemy').slice(0, 8)) {
    visit(at);
    const enemies = [...sim.state.goo.slimes, ...sim.state.players.slice(1)];
    expect(enemies.some(({ position }) => Math.hypot(position.x - at[0], position.z - at[2]) < 4)).toBe(true);
  }
  const { min } = sim.world.entities.find(({ id }) => id.includes('-exit-'));
  const exit = [min[0] + 0.5, 0, min[2] + 0.5];
  visit(exit);
  expect(sim.hud(me.player.id).result).toBeUndefined();
  expect(sim.state.goo.beams.length).toBeGreaterThan(0);

  visit(marker('boss')[0].at);
  expect(sim.hud(me.player.id).bar.share).toBe(1);
  const copy = await start('s.json', { files: memoryFiles({ 's.json': await saveGame(sim) }) });
  for (const each of [sim, copy]) for (let tick = 0; tick < 30; tick++) each.step([]);
  expect(copy.hash()).toBe(sim.hash());
  const { state } = await start('s.json', { files: memoryFiles({ 's.json': await saveGame(sim) }), rules: 'sandbox' });
  expect([state.goo.slimes, state.goo.beams, state.players, state.pickups].flat()).toEqual([]);

  visit(exit);
  const king = () => sim.state.goo.slimes.find(({ name }) => name === 'king');
  while (king()) game.blast({ center: king().position, radius: 0.5, damage: 1000 });
  me.hold('');
  expect(sim.hud(me.player.id).result.title).toBe('You escaped the crypt');
});

test.runIf(isThorough)(
  'most seeds are won by fighting well, and few by standing still',
  { timeout: 600_000 },
  async () => {
    const tries = { moving: {}, still: { dodges: false }, unarmed: { shoots: false } };
    const times = {};
    for (const [name, options] of Object.entries(tries)) {
      times[name] = [];
      for (let seed = 1; seed <= 20; seed++) {
        const sim = await createSimulation(await openWorld('crypt', { seed }));
        const { result } = delve(sim, options);
        if (!result) console.log(`${name}: seed ${seed} ran out of time`);
        if (result?.isLoss === false) times[name].push(Math.round(sim.state.game.best));
        sim.dispose();
      }
      console.log(`${name}: ${times[name].length} of 20 won, in seconds: ${times[name].sort((a, b) => a - b)}`);
    }
    expect(times.moving.length).toBeGreaterThan(10);
    expect(times.still.length).toBeLessThan(10);
    expect(times.unarmed).toEqual([]);
  },
);
