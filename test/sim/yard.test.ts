import { expect, test } from 'vitest';
import { createSimulation, openWorld } from '../../src/engine/index.ts';
import { drive } from '../support/play.ts';

const playYard = async () => drive(await createSimulation(await openWorld('yard')));

test('left alone, nothing in the yard falls over, breaks or wanders off', async () => {
  const game = await playYard();
  const start = structuredClone(game.sim.state.props.filter(({ role }) => role === 'prop'));
  game.hold('', 600);
  for (const { id, position } of start) {
    const now = game.sim.prop(id).position;
    expect(Math.hypot(now.x - position.x, now.y - position.y, now.z - position.z), id).toBeLessThan(
      id.includes('ragdoll') || id.includes('duck') ? 0.4 : 0.15,
    );
  }
});

test('the front doors slide open for someone who runs at them', async () => {
  const game = await playYard();
  game.run('teleport -5 0 -17.5');
  game.look(90);
  game.hold('forward', 100);
  expect(game.player.position.x).toBeLessThan(-13);
});

test('the lift reaches the tower, and the pad throws a player onto the roof', async () => {
  const game = await playYard();
  game.run('teleport 27 0.2 -44.6');
  game.look(180);
  game.hold('', 400);
  game.hold('forward', 60);
  expect(game.player).toMatchObject({ grounded: true, position: { y: expect.closeTo(11, 1) } });
  game.run('teleport -7.5 0.2 -21.5');
  game.hold('', 180);
  expect(game.player.position.y).toBeCloseTo(4, 1);
});

test('the first domino fells the last', async () => {
  const game = await playYard();
  const dominoes = game.sim.state.props.filter(({ model }) => model === 'domino');
  game.sim.applyImpulse(dominoes[0].id, { x: 4, y: 0, z: 0 }, { ...dominoes[0].position, y: 0.75 });
  game.hold('', 400);
  expect(dominoes.at(-1).position.y).toBeLessThan(0.2);
});

test('it stays a sandbox in daylight, and leaves a player at the spawn alone', async () => {
  const game = await playYard();
  game.hold('', 600);
  expect(game.player).toMatchObject({ health: 100, position: { x: 0, z: 0 } });
  expect(game.sim.world.environment.fog.end).toBeGreaterThan(400);
  expect(game.sim.world.layers.map(({ kind }) => kind)).toEqual(['blocks', 'voxel', 'level', 'sdf']);
  expect(game.sim.world.layers.some(({ layer }) => layer.rules)).toBe(false);
});

test("the dungeon's porch, past the slimes, leads in, and its exit leads out", async () => {
  const game = await playYard();
  const { entities } = game.sim.world;
  game.run('teleport 5.5 0.1 -59');
  game.hold('forward', 45);
  expect(game.player.position.z).toBeLessThan(-66);
  expect(game.sim.state.goo.slimes).toHaveLength(2);
  const { min, max } = entities.find(({ id }) => id === 'dungeon-exit-0');
  game.run(`teleport ${(min[0] + max[0]) / 2} 0.1 ${(min[2] + max[2]) / 2}`);
  game.hold('', 10);
  expect(game.player.position.z).toBeCloseTo(-59, 0);
});

test('the hill has a gallery to walk into, under turf, soil and stone', async () => {
  const game = await playYard();
  game.run('teleport -14.5 0.1 -54');
  game.hold('forward', 300);
  expect(game.player.position.z).toBeCloseTo(-73.6, 0);
  const { grid } = game.sim.world.blocks;
  const column = Array.from({ length: 14 }, (_, y) => grid.get(-19, y, -75).name);
  expect(column.slice(column.indexOf('grass') - 2).slice(0, 4)).toEqual(['stone', 'dirt', 'grass', 'air']);
});

test('the south gate leads to guns', async () => {
  const game = await playYard();
  game.look(180);
  for (let tick = 0; tick < 600 && game.player.position.z < 20.5; tick++) game.hold('forward');
  game.hold('left', 60);
  expect(game.sim.prop('target-moving').position.x).toBeGreaterThan(-5);
  expect(game.player.arms.owned.map(({ name }) => name)).toContain('rifle');
});
