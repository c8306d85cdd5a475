import { expect, test } from 'vitest';
import {
  Button,
  bytesSource,
  createCommand,
  createSimulation,
  openWorld,
  readScript,
  runScript,
} from '../../src/engine/index.ts';
import { playBlocks, units } from '../support/play.ts';

const scriptOf = (text) => readScript(bytesSource('run.yaml', new TextEncoder().encode(text)));
const PROPS = [{ id: 'box', size: [1, 1, 1], at: [0, 0.5, -3] }];

async function play(text, options = {}) {
  const { sim, player } = await playBlocks({}, { props: PROPS });
  return runScript(sim, await scriptOf(text), { player: player.id, ...options });
}

test('a script reports the state after each step', async () => {
  const answers = [];
  const { hash, steps } = await play(
    `version: 1
steps:
  - { ticks: 0 }
  - { ticks: 30 }
  - { run: [give physgun, getpos], look: [90, -20] }
  - { ticks: 60, hold: [forward, SPRINT] }`,
    { onConsole: (text) => answers.push(text) },
  );
  expect(hash).toMatch(/^[0-9a-f]{16}$/);
  expect(steps.map(({ tick }) => tick)).toEqual([0, 30, 31, 91]);
  expect(answers).toEqual(['setpos 0 0 0;setang 20 180 0']);
  expect(steps[3]).toEqual({
    tick: 91,
    player: {
      position: [expect.closeTo(-9.6, 0), 0, expect.closeTo(0)],
      velocity: [expect.closeTo(units(-400)), 0, expect.closeTo(0)],
      grounded: true,
      health: 100,
    },
    props: { box: { position: [0, 0.5, -3].map((value) => expect.closeTo(value)), velocity: [0, 0, 0] } },
  });
});

test('a key held in consecutive steps stays down, and a view set by a line lasts', async () => {
  const { steps } = await play(`version: 1
steps:
  - { run: setang 0 0 0, ticks: 60, hold: jump }
  - { ticks: 10, hold: jump }
  - { ticks: 30, hold: forward }`);
  expect(steps[1].player.grounded).toBe(true);
  expect(steps[2].player.velocity[0]).toBeCloseTo(units(200));
});

test.each([
  ['{ hold: [foward] }', 'run.yaml:4:14: steps[1].hold[0]: Unknown value "foward". Did you mean "forward"?'],
  ['{ run: give gravgun }', 'run.yaml:4:7: steps[1].run: Unknown tool "gravgun"'],
  ['{ ticks: 1.5 }', 'run.yaml:4:7: steps[1].ticks: Expected a whole number'],
  ['{ ticks: 10000000 }', 'at most 10000000 ticks in all'],
])('the step %s is refused at its line', async (step, message) => {
  await expect(play(`version: 1\nsteps:\n  - {}\n  - ${step}\n`)).rejects.toThrow(message);
});

test('the same commands give the same hash, whatever else shares the world; other commands do not', async () => {
  const world = await openWorld('yard');
  const hashAfter = async (yaw, meddle) => {
    const [sim, other] = [await createSimulation(world), await createSimulation(world)];
    const steps = [
      { run: 'spawn cube; spawn ball', look: [yaw, -25] },
      { ticks: 30, hold: ['fire'] },
      { ticks: 200, look: [40, 10], hold: ['forward', 'jump'] },
    ];
    const onTick = () =>
      meddle &&
      other.castBox({
        from: { x: 9, y: 1, z: 9 },
        direction: { x: 0, y: -1, z: 0 },
        halfExtents: { x: 1, y: 1, z: 1 },
        maxDistance: 1,
      });
    return runScript(sim, { version: 1, steps }, { onTick }).hash;
  };
  expect(await hashAfter(0, true)).toBe(await hashAfter(0, false));
  expect(await hashAfter(1e-9, false)).not.toBe(await hashAfter(0, false));
});

test('a tick takes any number of commands for each of many players', async () => {
  const { sim, player } = await playBlocks();
  const [twice, idle] = [sim.addPlayer(), sim.addPlayer()];
  const forward = (id) => createCommand(id, { buttons: Button.forward });
  for (let tick = 0; tick < 40; tick++)
    sim.step([forward(player.id), ...(tick % 2 ? [forward(twice), forward(twice)] : [])]);
  expect(sim.player(twice).position).toEqual(player.position);
  expect(sim.player(idle).position).toEqual({ x: 0, y: 0, z: 0 });

  sim.removePlayer(idle);
  const before = sim.hash();
  expect(() => sim.step([forward(player.id), forward(idle)])).toThrow('There is no player 3');
  expect(sim.hash()).toBe(before);
});
