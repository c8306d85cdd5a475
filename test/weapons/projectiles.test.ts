import { expect, test } from 'vitest';
import { createRandom, randomBetween } from '../../src/core/random.ts';
import { eyePosition, solveIntercept } from '../../src/engine/index.ts';
import { arena, at, ofType, wall } from './arena.ts';

const dart = (rest) => ({ name: 'dart', kind: 'projectile', ...rest });

test('a projectile falls on the exact arc, and drag slows it by the exponential', async () => {
  const me = await arena('', {
    weapons: [dart({ speed: 20, gravity: 10 }), dart({ name: 'puff', speed: 20, drag: 2 })],
  });
  for (const name of ['dart', 'puff']) me.game.fire(name, { from: at(0, 10, 0), direction: at(1, 0, 0) });
  me.hold('', 60);
  const [falling, slowed] = me.game.projectiles;
  expect(falling.position).toEqual(at(expect.closeTo(20, 9), expect.closeTo(5, 9), 0));
  expect(slowed.velocity.x).toBeCloseTo(20 * Math.exp(-2), 9);
});

test.each([0, 0.9])('nothing passes a 1 mm wall or the corner of a pillar, with a bounce of %f', async (bounce) => {
  const pillar = { min: [-0.5, 0, 9.5], max: [0.5, 30, 10.5] };
  const props = [{ model: 'cube', at: [30, 10, 0], size: [0.002, 20, 20], frozen: true }];
  const me = await arena('', { boxes: [wall(10, 0.001), pillar], props, weapons: [dart({ bounce, fuse: 0.9 })] });
  const random = createRandom(11);
  const between = (low, high) => randomBetween(random, low, high);
  for (const [speed, radius] of [
    [50, 0],
    [300, 0.05],
    [5000, 0.01],
    [40, 0.3],
  ]) {
    me.game.tuneWeapon('dart', { speed, radius });
    for (let n = 0; n < 40; n++) {
      me.game.fire('dart', { from: at(0, 10, -between(3, 6)), direction: at(between(-1, 1), between(-1, 1), -1) });
      me.game.fire('dart', { from: at(between(24, 27), 10, 0), direction: at(1, between(-1, 1), between(-1, 1)) });
      // Diagonally past the corner at (0.5, 9.5), with the ball's edge cutting it by 1 to 20 mm.
      const miss = (radius - between(0.001, 0.02)) * Math.SQRT1_2;
      const back = between(2, 5);
      me.game.fire('dart', { from: at(0.5 + miss - back, 5, 9.5 - miss - back), direction: at(1, 0, 1) });
    }
    const met = ofType(me.record('', 22), bounce ? 'bounce' : 'strike');
    const near = (test) => met.filter(({ position }) => test(position)).length;
    expect(near(({ x, z }) => Math.abs(z + 10) < 0.4 && Math.abs(x) < 8)).toBeGreaterThanOrEqual(40);
    expect(near(({ x }) => Math.abs(x - 30) < 0.4)).toBeGreaterThanOrEqual(40);
    expect(near(({ x, z }) => Math.hypot(x - 0.5, z - 9.5) < 0.4)).toBe(40);
    if (!bounce) expect(me.game.projectiles).toEqual([]);
    me.hold('', 45);
  }
});

test('a shot aimed by the intercept meets a running player', async () => {
  const me = await arena('', { weapons: [dart({ speed: 25, gravity: 12 })], tool: 'dart' });
  const runner = me.dummy(-10, -25);
  runner.look(-90);
  runner.hold('forward', 60);
  const { position, velocity } = runner.player;
  const from = eyePosition({}, me.player);
  const { direction } = solveIntercept({ from, target: { ...position, y: 1.2 }, velocity, speed: 25, gravity: 12 });
  me.click([from.x + direction.x, from.y + direction.y, from.z + direction.z]);
  // The click took two ticks in which the runner stood still.
  me.game.teleport(runner.player, at(position.x + velocity.x / 30, 0, position.z));
  me.game.launch(runner.player, at(me.sim.state.movement.runSpeed, 0, 0));
  expect(ofType(runner.record('forward', 90), 'damage')).toMatchObject([{ player: 2, attacker: 1, weapon: 'dart' }]);
});

test('a grenade bounces, comes to rest and goes off on its fuse', async () => {
  const me = await arena('grenade');
  me.run('weapon grenade fuse 6');
  me.look(0, -50);
  const events = me.record('fire', 355);
  const bounces = ofType(events, 'bounce');
  expect(bounces[1].speed / bounces[0].speed).toBeCloseTo(0.45, 1);
  const [{ position, velocity }] = me.game.projectiles;
  expect(position.y).toBeCloseTo(0.062, 3);
  expect(Math.hypot(velocity.x, velocity.y, velocity.z)).toBeLessThan(1e-6);
  expect(ofType(me.record('', 4), 'blast')).toEqual([]);
  expect(ofType(me.record('', 1), 'blast')).toHaveLength(1);
});

test('a blast throws and hurts what it can see, and nothing behind cover', async () => {
  const props = [
    { id: 'open', model: 'cube', at: [-2, 0.5, -8] },
    { id: 'hidden', model: 'cube', at: [-2, 0.5, -11] },
  ];
  const me = await arena('', { boxes: [wall(10, 0.05)], props });
  const [open, hidden] = [me.dummy(2.4064, -9), me.dummy(0, -11)].map(({ player }) => player);
  me.game.blast({ center: at(0, 0.5, -9), radius: 4, damage: 100, push: 10, attacker: 1 });
  expect([open.health, hidden.health, me.player.health]).toEqual([expect.closeTo(50, 1), 100, 100]);
  expect(open.velocity.x).toBeGreaterThan(4);
  me.hold('');
  expect(me.sim.prop('open').velocity.x).toBeLessThan(-3);
  expect(me.sim.prop('hidden').velocity.x).toBeCloseTo(0, 2);
  me.game.blast({ center: me.sim.prop('hidden').position, radius: 4, damage: 10 });
  expect(hidden.health, 'from inside a prop').toBeLessThan(95);
});

test('a rocket jump goes far higher than a jump, at a price', async () => {
  const me = await arena('rocket');
  me.look(0, -90);
  let top = 0;
  me.hold('fire jump', 120, () => (top = Math.max(top, me.player.position.y)));
  expect(top).toBeGreaterThan(4);
  expect(me.player.health).toBeGreaterThan(55);
  expect(me.player.health).toBeLessThan(75);
});

test('a rocket leaves a crater in voxels, unless craters are off', async () => {
  const me = await arena('rocket');
  await me.sim.world.blocks.prepare();
  me.run('fill -4 0 -12 4 6 -8 stone');
  const { grid } = me.sim.world.blocks;
  const fire = () => {
    me.click([0.5, 3.5, -7]);
    me.hold('', 60);
    return [-8, -9, -11].map((z) => grid.get(0, 3, z).name);
  };
  me.run('craters off');
  expect(fire()).toEqual(['stone', 'stone', 'stone']);
  me.run('craters on');
  expect(fire()).toEqual(['air', 'air', 'stone']);
});
