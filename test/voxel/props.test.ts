import { expect, test } from 'vitest';
import { liveColliderCount } from '../../src/sim/physics/region.ts';
import { GROUND, playLawn } from './playing.ts';

const FAR = 10_000_000;
const crate = (id, at, rest = {}) => ({ id, model: 'cube', size: [1, 1, 1], preset: 'crate', at, ...rest });

/** Where a prop is in each tick, from `x` on. */
function follow({ sim, hold }, id, x, ticks, keys = '') {
  const path = [];
  const { position } = sim.prop(id);
  hold(keys, ticks, () => path.push([position.x - x, position.y, position.z]));
  return path;
}
const gap = (a, b) => Math.max(...a.map((point, tick) => Math.hypot(...point.map((at, axis) => at - b[tick][axis]))));

test.each([
  ['cube', 0.02],
  ['ball', 0.15],
])('a %s crosses the seams of blocks, slabs and chunks without a bump', async (model, most) => {
  const props = [
    { id: 'a', model, size: [1, 1, 1], at: [20.3, GROUND + 0.5, 7.9], friction: 0, bounce: 0, linearDrag: 0 },
  ];
  const { sim, run, hold } = await playLawn({ props });
  run('fill 27 7 6 29 7 9 stone_slab[top]');
  hold('', 30);
  const prop = sim.prop('a');
  sim.applyImpulse('a', { x: prop.mass * 14, y: 0, z: 0 });
  hold('', 120, () => expect(Math.abs(prop.velocity.y)).toBeLessThan(most));
  expect(prop.position.x).toBeGreaterThan(38);
});

test('a sleeping prop falls when its ground is dug, rests on slabs, and ends on top of what buries it', async () => {
  const { sim, run, hold } = await playLawn({ props: [crate('a', [8, GROUND + 0.5, 8])] });
  const height = () => sim.prop('a').position.y - 0.5;
  hold('', 200);
  run('fill 6 5 6 9 7 9 air; fill 6 5 6 9 5 9 stone_slab');
  hold('', 120);
  expect(height()).toBeCloseTo(5.5, 1);
  run('fill 6 5 6 9 11 9 stone');
  hold('', 60);
  expect(height()).toBeCloseTo(12, 1);
});

test('water that is poured in floats a crate, and sand falls until it meets a prop', async () => {
  const { sim, run, hold, block } = await playLawn({ props: [crate('a', [8, 3.5, 8]), crate('b', [20.5, 8.5, 0.5])] });
  run('fill 6 3 6 9 7 9 air; setblock 20 14 0 sand; setblock 24 14 0 sand');
  hold('', 200);
  run('fill 6 3 6 9 7 9 water');
  hold('', 500);
  expect(sim.prop('a').position.y).toBeGreaterThan(7.5);
  expect([block(20, 9, 0), block(24, 8, 0)]).toEqual(['sand', 'sand']);
});

test('colliders are dropped behind a prop that travels', async () => {
  const props = [crate('a', [5, 12, 5], { velocity: [100, 0, 0], gravityScale: 0, linearDrag: 0 })];
  const { sim, hold } = await playLawn({ props });
  hold('', 180, () => expect(liveColliderCount()).toBeLessThan(30));
  expect(sim.prop('a').position.x).toBeCloseTo(305, 0);
});

test.each([
  ['slides slowly', GROUND + 0.5, [0.9, 0, 0.3]],
  ['is thrown', GROUND + 2, [7, 5, -2]],
])('10,000 km out a crate %s as it does at home, also after a save', async (_name, y, velocity) => {
  const props = [0, FAR].map((x) => crate(`at${x}`, [x + 5.25, y, 5], { velocity, friction: 0.05 }));
  const games = [await playLawn({ props }), await playLawn({ props })];
  const [home, far] = [0, FAR].map((x, index) => follow(games[index], `at${x}`, x, 12));
  expect(home.at(-1)[0]).toBeGreaterThan(5.3);
  expect(gap(home, far)).toBeLessThan(1e-6);
  const loaded = [await games[0].reopen(), await games[0].reopen()];
  expect(gap(follow(loaded[0], 'at0', 0, 120), follow(loaded[1], `at${FAR}`, FAR, 120))).toBeLessThan(1e-6);
  expect(loaded[0].sim.hash()).toBe(loaded[1].sim.hash());
});

test('the physgun throws alike for two players who are far apart', async () => {
  const paths = [];
  for (const x of [0, FAR]) {
    const game = await playLawn({ props: [0, FAR].map((at) => crate(`at${at}`, [at + 0.5, GROUND + 0.5, -3])) });
    game.sim.addPlayer();
    game.run(`teleport ${x + 0.5} 8 0.5`);
    game.aimAt(x + 0.5, GROUND + 0.5, -3);
    game.hold('fire', 5);
    game.look(20, 30);
    paths.push([...follow(game, `at${x}`, x, 3, 'fire'), ...follow(game, `at${x}`, x, 40)]);
  }
  expect(paths[0].at(-1)[1]).toBeGreaterThan(GROUND + 3);
  expect(gap(...paths)).toBeLessThan(1e-3);
});

test('a contraption that is carried 1 km stays whole', async () => {
  const props = [crate('a', [0.5, 8.5, -3]), crate('b', [1.6, 8.5, -3])];
  const game = await playLawn({ props, movement: { base: 'voxel', runSpeed: 16 } });
  const { sim, player, run, hold, look } = game;
  const [a, b] = ['a', 'b'].map((id) => sim.prop(id).position);
  run('tool weld');
  game.click([0.5, 8.5, -2.5]);
  game.click([1.6, 8.5, -2.5]);
  run('give physgun; noclip');
  game.aimAt(0.5, 8.5, -3);
  hold('fire');
  look(0, 1);
  hold('fire', 30);
  const apart = () => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
  const welded = apart();
  hold('fire forward', 800, () => expect(Math.abs(apart() - welded)).toBeLessThan(0.1));
  expect(Math.max(player.position.z, a.z, b.z)).toBeLessThan(-1000);
});

test('a prop that has flown 5 km strikes one that was there, and moves as finely as at home', async () => {
  const weightless = { gravityScale: 0, linearDrag: 0, collision: 'continuous' };
  const props = [
    crate('a', [0, 99, 0], { ...weightless, velocity: [0, 0, -300] }),
    crate('b', [0, 99, -5000], weightless),
  ];
  const { sim, run, hold } = await playLawn({ props, layers: [] });
  run('noclip');
  hold('', 1010);
  expect(sim.prop('b').velocity.z).toBeLessThan(-100);
  const { position, velocity, mass } = sim.prop('a');
  // Each step is then 1.1 mm, and 32 bits count in steps of 0.5 mm out here.
  sim.applyImpulse('a', { x: 0, y: 0, z: (0.066 - velocity.z) * mass });
  const start = position.z;
  hold('', 20);
  expect((position.z - start) / 0.022).toBeCloseTo(1, 1);
});
