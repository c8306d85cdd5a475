import { expect, test } from 'vitest';
import { Button, createSimulation, openWorld, registerRules } from '../../src/engine/index.ts';
import { ROUTE } from '../../src/games/jelly/world.ts';
import { drive, playBlocks } from '../support/play.ts';

test('rules hear of everything, in order, and keep their own state', async () => {
  const note =
    (name) =>
    (game, _player, ...rest) =>
      void game.state.log.push([name, ...rest.filter((each) => typeof each !== 'object')].join(' '));
  registerRules('diary', {
    state: () => ({ log: [], ticks: 0 }),
    tick: (game) => void game.state.ticks++,
    ...Object.fromEntries(
      ['start', 'join', 'leave', 'spawn', 'death', 'trigger', 'pickup', 'message'].map((name) => [name, note(name)]),
    ),
    hit: (_game, _target, amount) => amount * 10,
  });
  const entities = [
    { type: 'pickup', item: 'key', amount: 3, at: [0, 1, -2] },
    {
      type: 'trigger',
      id: 'trap',
      min: [-1, 0, -5],
      max: [1, 1, -4],
      on: { enter: [{ to: '!activator', input: 'hurt', value: 10 }] },
    },
  ];
  const game = await playBlocks({}, { rules: 'Diary', entities });
  game.run('message hello there');
  game.hold('forward', 170);
  game.sim.removePlayer(game.player.id);
  expect(game.sim.state.game).toEqual({
    log: ['start', 'join', 'spawn', 'message hello there', 'pickup key 3', 'trigger trap', 'death', 'spawn', 'leave'],
    ticks: 170,
  });
});

test('a game brings its own model, tool, command and HUD, and can forbid the rest', async () => {
  const brick = {
    size: { x: 1, y: 1, z: 1 },
    shapes: [{ type: 'box', center: { x: 0, y: 0, z: 0 }, half: { x: 0.5, y: 0.5, z: 0.5 } }],
    material: 'clay',
    meshes: () => [],
  };
  registerRules('kiln', {
    allow: { console: false, tools: false },
    models: { lump: brick },
    spawn: (game, player) => game.give(player, 'trowel'),
    tools: {
      trowel: (game, _player, _command, pressed) =>
        pressed & Button.fire && game.spawnProp({ model: 'lump', at: [game.random(), 3, -5] }),
    },
    commands: { count: (game) => `${game.props.length} laid` },
    hud: (game) => ({ goal: `${game.props.length} of 5` }),
  });
  const game = await playBlocks({}, { rules: 'kiln' });
  for (const keys of ['fire', 'fire', '', 'fire']) game.hold(keys);
  expect(game.run('COUNT').text).toBe('2 laid');
  expect(game.sim.hud(game.player.id)).toEqual({ goal: '2 of 5' });
  for (const line of ['noclip', 'give physgun', 'spawn cube', 'sv_gravity 1'])
    expect(game.run(line).text).toContain('does not allow');
  expect(game.sim.complete('')).toEqual(['count', 'equip', 'help', 'message', 'nick']);
  await expect(openWorld({ version: 1, rules: 'kiln2' })).rejects.toThrow(
    'rules: Unknown game "kiln2". Did you mean "kiln"?',
  );
});

test.each([1 / 30, 1 / 60, 1 / 144])('arcade movement matches its closed form at a tick of %f s', async (tick) => {
  const game = await playBlocks({}, { movement: 'arcade', tick });
  const { player } = game;
  game.hold('forward', Math.round(1 / 6 / tick));
  expect(-player.velocity.z).toBeCloseTo((80 / 12) * (1 - Math.exp(-2)), 9);
  game.hold('', Math.ceil(0.075 / tick));
  expect(player.velocity.z + 0).toBe(0);
  game.hold('jump', Math.round(0.5 / tick));
  expect(player.position.y).toBeCloseTo(3.75, 2);
});

async function playJelly() {
  const game = drive(await createSimulation(await openWorld('jelly')));
  const { sim, player } = game;
  /** Runs at a place, jumping from the last of the ground or when `leap` is near enough. */
  const goTo = ([x, y, z], leap = 0) => {
    for (let tick = 0; tick < 600; tick++) {
      const away = Math.hypot(x - player.position.x, z - player.position.z);
      if (away < 0.3 && player.grounded && Math.abs(player.position.y - y) < 1) return;
      game.aimAt(x, 0, z);
      game.hold(away < 0.2 ? '' : player.grounded && away > 1.5 && away < leap ? 'forward jump' : 'forward');
    }
    throw new Error(`Did not reach ${[x, y, z]} from ${Object.values(player.position)}.`);
  };
  const waitFor = (isReady) => {
    while (!isReady()) game.hold('');
  };
  return { ...game, goTo, waitFor, run: game.run, stats: () => sim.state.game.runs[player.id] };
}

test('jelly can be finished with its real movement, without a fall', async () => {
  const game = await playJelly();
  const { sim, goTo, waitFor } = game;
  goTo([0, 0, -5.5]);
  for (const name of ['hop1', 'hop2', 'hop3']) goTo(ROUTE[name], 5.6);
  goTo([0, 3, -30], 5.4);
  goTo([0, 3, -34.5]);
  waitFor(() => sim.prop('ferry').position.z < -40);
  waitFor(() => sim.prop('ferry').position.z === -37);
  goTo([0, 3, -37]);
  waitFor(() => sim.prop('ferry').position.z === -51);
  goTo(ROUTE.landing, 4);
  goTo([2.5, 3, -58]);
  goTo(ROUTE.stair1, 5);
  goTo(ROUTE.stair2, 5.2);
  goTo([12, 7, -71], 4.8);
  goTo([12, 15, -79]);
  goTo([12, 15, -83.5]);
  waitFor(() => Math.abs(Math.abs(sim.prop('turntable').rotation.y) - 0.55) < 0.01);
  goTo([12, 15.5, -89.5], 6);
  goTo([12, 15.5, -90]);
  waitFor(() => Math.abs(Math.abs(sim.prop('turntable').rotation.y) - 0.68) < 0.01);
  goTo([12, 15.5, -92.5]);
  goTo([12, 16, -98], 6);
  goTo([12, 16, -101]);
  expect(game.stats()).toMatchObject({ falls: 0, finished: expect.any(Number) });
  expect(game.stats().coins).toBeGreaterThanOrEqual(7);
  expect(sim.hud(game.player.id).banner.title).toBe('You made it!');

  game.hold('', 7 * 60);
  expect(game.stats()).toMatchObject({ coins: 0, finished: null });
  expect(sim.hud(game.player.id).stats.map(({ label }) => label)).toContain('Best');
  expect(sim.prop('coin-1')).toBeDefined();
});

test('in jelly a fall returns to the last checkpoint, and there is no cheating by noclip', async () => {
  const game = await playJelly();
  game.run('teleport 0 3 -32');
  game.look(-90);
  game.hold('forward', 50);
  game.hold('', 90);
  expect(game.stats().falls).toBe(1);
  expect(game.player).toMatchObject({ grounded: true, position: { x: 0, z: -32 } });
  expect(game.run('noclip').failed).toBe(true);
});
