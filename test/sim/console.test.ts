import { expect, test } from 'vitest';
import { MOVEMENT_SETTINGS } from '../../src/world/movement-settings.ts';
import { box, FLOOR, playBlocks, units } from '../support/play.ts';

test("a line copied from Source goes to that place, in Source's axes, and getpos gives it back", async () => {
  const game = await playBlocks();
  game.run('setpos 100.000000 200.000000 300.500000;setang 30.000000 180.000000 0.000000');
  expect(game.at()).toEqual({ x: expect.closeTo(100), y: expect.closeTo(300.5), z: expect.closeTo(-200) });
  expect(game.player).toMatchObject({ yaw: expect.closeTo(Math.PI / 2), pitch: expect.closeTo(-Math.PI / 6) });
  expect(game.sim.events.at(-1)).toMatchObject({ type: 'teleport', yaw: game.player.yaw });
  expect(game.run('getpos').text).toBe('setpos 100 200 300.5;setang 30 180 0');
});

test('case, spaces, quotes and comments do not matter', async () => {
  const game = await playBlocks();
  game.run('  TELEPORT\t"1"  2 3 // up; noclip');
  expect(game.player).toMatchObject({ position: { x: 1, y: 2, z: 3 }, mode: 'walk' });
});

test('a teleport deep into a solid turns noclip on, and says so', async () => {
  const game = await playBlocks({ boxes: [FLOOR, { min: [10, 0, -9], max: [30, 20, 9] }] });
  expect(game.run('teleport 20 9 0').text).toContain('noclip is on');
  expect(game.player).toMatchObject({ position: { x: 20, y: 9, z: 0 }, mode: 'noclip' });
});

test('sv_gravity changes the jump, in Source units', async () => {
  const game = await playBlocks();
  expect(game.run('sv_gravity').text).toBe('sv_gravity 600');
  game.run('sv_gravity 200');
  game.hold('jump', 60);
  expect(game.at().y).toBeCloseTo(100, 6);
  expect(game.run('movement').text).toContain('custom');
  expect(game.run('movement CSS').text).toBe('movement css');
  expect(game.sim.world.movement.gravity).toBe(units(600));
});

test('every movement number can be set, and play at its extremes stays finite', async () => {
  for (const [key, { variable, unit, min, max }] of Object.entries(MOVEMENT_SETTINGS)) {
    for (const value of [min, max]) {
      const game = await playBlocks({ boxes: [FLOOR, box([-99, 0, -200], [99, 99, -60])] });
      game.run(`${variable} ${value}`);
      expect(game.sim.state.movement[key]).toBe(value * unit);
      for (const keys of ['forward', 'forward jump crouch', 'left sprint']) game.hold(keys, 15);
      expect(Object.values(game.player.position).every(Number.isFinite), variable).toBe(true);
    }
  }
});

test.each([
  ['spwan cube', 'Did you mean "spawn"?'],
  ['spawn cub', 'Did you mean "cube"?'],
  ['give phsygun', 'Did you mean "physgun"?'],
  ['teleport 1 2', 'Usage: teleport X Y Z'],
  ['teleport 1 two 3; noclip', 'Expected a number, but found "two"'],
  ['teleport 1 1e99 3', 'Expected a number from'],
  ['sv_friction -1', 'Expected a number from 0'],
  ['constructor', 'Unknown command'],
  ['x'.repeat(5000), 'at most 4096'],
])('%.30s is refused and changes nothing', async (line, words) => {
  const game = await playBlocks();
  const before = game.sim.hash();
  expect(game.run(line)).toMatchObject({ failed: true, text: expect.stringContaining(words) });
  expect(game.sim.hash()).toBe(before);
});

test('completion finishes commands and their arguments; help lists them', async () => {
  const { sim, run } = await playBlocks();
  expect(sim.complete('SV_AIRA')).toEqual(['sv_airaccelerate']);
  expect(sim.complete('noclip; spawn cub')).toEqual(['noclip; spawn cube']);
  expect(sim.complete('teleport ')).toEqual([]);
  expect(run('help').text).toMatch(/^teleport X Y Z +moves/m);
  expect(run('help sv_').text.split('\n')).toHaveLength(Object.keys(MOVEMENT_SETTINGS).length);
});

test('spawn puts a prop on the surface aimed at, and undo takes it back', async () => {
  const game = await playBlocks();
  game.look(0, -20);
  game.run('spawn cube');
  const [crate] = game.sim.state.props;
  expect(crate.position.z).toBeCloseTo(-units(64) / Math.tan(Math.PI / 9), 6);
  expect(crate.position.y).toBeCloseTo(crate.size.y / 2, 1);
  game.run('spawn ball; undo');
  expect(game.sim.state.props).toEqual([crate]);
  game.hold('fire', 2);
  game.run('undo');
  expect(game.player.grip).toBeNull();
  expect(game.run('undo').text).toBe('Nothing to undo.');
});

test.each([0, -60, -90, 90])('facing a thin wall at pitch %i, spawn finds room on this side of it', async (pitch) => {
  const game = await playBlocks({ boxes: [FLOOR, box([-999, 0, -19], [999, 999, -17])] });
  game.look(0, pitch);
  expect(game.run('spawn cube')).toBeUndefined();
  const { position, size } = game.sim.state.props[0];
  expect(position.z - size.z / 2).toBeGreaterThan(units(-17));
  const clear = Math.max(Math.abs(position.x), Math.abs(position.z)) > 0.8 || position.y > 2.2;
  expect(clear).toBe(true);
});
