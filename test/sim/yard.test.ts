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
