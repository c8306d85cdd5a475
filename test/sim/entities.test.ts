import { describe, expect, test } from 'vitest';
import { openWorld } from '../../src/engine/index.ts';
import { FLOOR, playBlocks } from '../support/play.ts';

const outputs = (events) =>
  events.filter(({ type }) => type === 'output').map(({ entity, output }) => `${entity} ${output}`);
const play = (entities, world = {}, blocks = {}) => playBlocks(blocks, { entities, ...world });
const slab = { type: 'platform', id: 'lift', at: [0, 1, 0], size: [4, 0.2, 4], wait: 0.5, speed: 2 };
const onSlab = { spawn: { at: [1, 1.101, 0] }, props: [{ id: 'box', size: [0.5, 0.5, 0.5], at: [-1, 1.35, 0] }] };
const AHEAD = { min: [-2, 0, -3], max: [2, 2, -2] };

describe('a platform', () => {
  test('follows its path there and back, waiting at each stop', async () => {
    const { sim, hold } = await play([
      {
        ...slab,
        at: [9, 1, 0],
        path: [
          [13, 1, 0],
          [13, 3, 0],
        ],
      },
    ]);
    const seen = Array.from({ length: 9 }, () => {
      hold('', 60);
      const { x, y } = sim.prop('lift').position;
      return `${x.toFixed(3) * 1},${y.toFixed(3) * 1}`;
    });
    expect(seen.join(' ')).toBe('10,1 12,1 13,1 13,3 13,2 13,1 11,1 9,1 10,1');
  });

  test.each([[[6, 1, 0]], [[0, 7, 0]], [[0, -5, 4]]])('carries a player and a crate to %j', async (end) => {
    const { sim, player, hold } = await play([{ ...slab, path: [end], wait: 1 }], onSlab, { boxes: [] });
    hold('', 290, (tick) => tick > 1 && expect(player.groundProp).toBe('lift'));
    expect(player.position).toEqual({
      x: expect.closeTo(end[0] + 1, 3),
      y: expect.closeTo(end[1] + 0.1, 2),
      z: expect.closeTo(end[2], 3),
    });
    const { x, y, z } = sim.prop('box').position;
    expect(Math.hypot(x - end[0] + 1, y - end[1] - 0.35, z - end[2])).toBeLessThan(0.45);
  });

  test('that spins turns its rider, and one who jumps keeps its speed', async () => {
    const turning = await play([{ ...slab, spin: 90 }], onSlab);
    turning.hold('', 60);
    expect(turning.player).toMatchObject({
      yaw: expect.closeTo(Math.PI / 2, 3),
      position: { x: expect.closeTo(0, 3), z: expect.closeTo(-1, 3) },
    });

    const { sim, player, hold } = await play([{ ...slab, path: [[90, 1, 0]], speed: 8, wait: 0 }], {
      spawn: onSlab.spawn,
    });
    hold('', 30);
    hold('jump', 60);
    expect(player.groundProp).toBe('lift');
    expect(player.position.x - sim.prop('lift').position.x).toBeCloseTo(1, 0);
  });

  test('pushes a player and a crate, and stops rather than crush the player into a wall', async () => {
    const pusher = { ...slab, at: [0, 1, -3], size: [6, 2, 0.4], path: [[0, 1, 9]], wait: 0 };
    const props = [{ id: 'box', size: [0.5, 0.5, 0.5], at: [2, 0.25, -1] }];
    const game = await play([pusher], { props }, { boxes: [FLOOR, { min: [-1, 0, 3], max: [1, 3, 4] }] });
    expect(outputs(game.record('', 300))).toEqual(['lift blocked']);
    expect(game.player.position.z).toBeCloseTo(3 - 0.4064, 1);
    expect(game.sim.prop('lift').position.z).toBeCloseTo(3 - 0.8128 - 0.2, 1);
    expect(game.sim.prop('box').position.z).toBeGreaterThan(2.4);
  });
});

describe('a door', () => {
  const door = { type: 'door', id: 'door', at: [0, 1.2, -2], size: [2, 2.4, 0.1], time: 0.5 };

  test('blocks the way until it is used, and shuts by itself', async () => {
    const game = await play([{ ...door, path: [[2, 1.2, -2]], wait: 1 }]);
    game.hold('forward', 60);
    expect(game.player.position.z).toBeCloseTo(-1.95 + 0.4064, 2);
    const events = [...game.record('use', 30), ...game.record('forward', 120)];
    expect(outputs(events)).toEqual(['door opening', 'door opened', 'door closing', 'door closed']);
    expect(game.player.position.z).toBeLessThan(-9);
  });

  test('swings about its pivot', async () => {
    const game = await play([{ ...door, turn: 90, pivot: [-1, 0, -2] }]);
    game.hold('use', 40);
    expect(game.sim.prop('door')).toMatchObject({
      position: { x: expect.closeTo(-1), y: 1.2, z: expect.closeTo(-3) },
      rotation: { y: expect.closeTo(Math.SQRT1_2) },
    });
  });

  test('opens again if it would close on a player', async () => {
    const game = await play([{ ...door, path: [[0, 3.8, -2]], wait: 1 }]);
    game.hold('use', 35);
    game.run('teleport 0 0 -2');
    expect(outputs(game.record('', 100))).toEqual(['door closing', 'door blocked', 'door opening', 'door opened']);
    expect(game.player.position.y).toBeCloseTo(0, 2);
  });

  test('is opened by a button after the delay, as many times as allowed', async () => {
    const button = {
      type: 'button',
      at: [0, 1.6, -1],
      wait: 0,
      on: { pressed: [{ to: 'door', input: 'Toggle', delay: 0.5, times: 1 }] },
    };
    const game = await play([{ ...door, at: [5, 1.2, 0], path: [[7, 1.2, 0]] }, button]);
    expect(outputs(game.record('use', 30))).toEqual(['button-1 pressed']);
    expect(outputs(game.record('', 1))).toEqual(['door opening']);
    expect(outputs(game.record('use', 90))).toEqual(['button-1 pressed', 'door opened']);
  });
});

describe('a trigger', () => {
  test.each([
    [false, ['t enter', 't leave', 't enter', 't leave']],
    [true, ['t enter']],
  ])('with once %s fires %j', async (once, expected) => {
    const game = await play([{ type: 'trigger', id: 't', ...AHEAD, once }]);
    expect(outputs([...game.record('forward', 60), ...game.record('back', 80)])).toEqual(expected);
  });

  test('hurts by the second, kills, and the player is back two seconds later', async () => {
    const game = await play([{ type: 'trigger', ...AHEAD, hurt: 60 }]);
    game.run('teleport 0 0 -2.5');
    game.hold('', 30);
    expect(game.player.health).toBeCloseTo(70);
    expect(game.record('', 75).filter(({ type }) => type === 'death')).toHaveLength(1);
    game.hold('forward', 60);
    expect(game.player).toMatchObject({ health: 0, position: { z: -2.5 } });
    game.hold('', 60);
    expect(game.player).toMatchObject({ health: 100, position: { z: 0 } });
  });

  test('teleports and launches players and props', async () => {
    const pad = { type: 'trigger', ...AHEAD, senses: 'all', teleport: { at: [30, 5, 0], yaw: 90 }, launch: [0, 10, 0] };
    const game = await play([pad], { props: [{ id: 'box', at: [0, 1, -2.5] }] });
    game.hold('');
    expect(game.sim.prop('box')).toMatchObject({ position: { x: 30 }, velocity: { y: expect.closeTo(9.8, 1) } });
    game.run('cleanup; teleport 0 0 -2.5');
    game.hold('');
    expect(game.player).toMatchObject({ position: { x: 30, y: 5 }, velocity: { y: 10 }, yaw: Math.PI / 2 });
  });
});

test('a health pickup waits for someone hurt, heals them, and comes back', async () => {
  const hurt = {
    type: 'trigger',
    ...AHEAD,
    once: true,
    on: { enter: [{ to: '!activator', input: 'hurt', value: 40 }] },
  };
  const game = await play([{ type: 'pickup', id: 'kit', at: [0, 0.5, 0], respawn: 1 }, hurt]);
  game.hold('', 5);
  expect(game.sim.prop('kit').role).toBe('pickup');
  game.run('teleport 0 0 -2.5');
  game.hold('', 2);
  game.run('respawn; teleport 0 0 -2.5');
  expect(game.player.health).toBe(100);
  const second = await play([{ type: 'pickup', id: 'kit', at: [0, 0.5, -6], respawn: 1 }, hurt]);
  second.hold('forward', 70);
  second.hold('', 10);
  expect([second.player.health, second.sim.prop('kit')]).toEqual([85, undefined]);
  second.hold('', 60);
  expect(second.player.health).toBe(100);
});

test('a timer feeds a counter, which fires a relay once', async () => {
  const game = await play([
    { type: 'timer', id: 'clock', interval: 0.5, on: { fired: [{ to: 'sum', input: 'add', value: 2 }] } },
    { type: 'counter', id: 'sum', goal: 5, on: { reached: [{ to: 'done', input: 'fire' }] } },
    { type: 'relay', id: 'done', on: { fired: [{ to: 'clock', input: 'disable' }] } },
  ]);
  expect(outputs(game.record('', 300))).toEqual([
    'clock fired',
    'clock fired',
    'clock fired',
    'sum reached',
    'done fired',
  ]);
});

test('a world file wires by shared names, parents a destination, and filters by a name given in play', async () => {
  const game = await play([
    { type: 'rotor', id: 'wheel', at: [20, 5, 0], size: [1, 1, 1], speed: 180, running: false, name: 'spin-1' },
    { type: 'marker', id: 'rim', at: [24, 0, 0], parent: 'wheel' },
    { type: 'filter', id: 'members', named: 'member' },
    { type: 'trigger', min: [-1, 0, -1], max: [1, 1, 1], filter: 'members', teleport: { to: 'rim' } },
    {
      type: 'relay',
      on: {
        started: [
          { to: 'spin-*', input: 'start' },
          { to: 'wheel', input: 'stop', delay: 0.5 },
          { to: '!player', input: 'rename', value: 'member', delay: 1 },
        ],
      },
    },
  ]);
  game.hold('', 55);
  expect(game.player.position.x).toBe(0);
  game.hold('', 10);
  expect(game.player.position).toMatchObject({ x: expect.closeTo(20), z: expect.closeTo(-4) });
});

test('a loop with no delay ends in a warning, not a hang', async () => {
  const again = [{ to: 'echo', input: 'fire' }];
  const game = await play([
    { type: 'trigger', min: [-1, 0, -1], max: [1, 1, 1], on: { enter: again } },
    { type: 'relay', id: 'echo', on: { fired: [...again, ...again] } },
  ]);
  expect(game.record('', 2).at(-1)).toMatchObject({ type: 'warning', text: expect.stringContaining('"echo"') });
  expect(game.sim.state.signals).toEqual([]);
});

test.each([
  [{ type: 'dor' }, 'entities[1].type: Unknown type "dor". Did you mean "door"?'],
  [{ type: 'relay', on: { fird: [] } }, 'Did you mean "fired"?'],
  [{ type: 'relay', on: { fired: [{ to: 'lfit', input: 'start' }] } }, 'Unknown entity "lfit". Did you mean "lift"?'],
  [{ type: 'relay', on: { fired: [{ to: 'lift', input: 'strat' }] } }, 'Did you mean "start"?'],
  [{ type: 'relay', parent: 'lfit' }, 'entities[1].parent: Unknown entity "lfit"'],
  [{ type: 'relay', id: 'lift' }, 'The id "lift" is used twice'],
  [{ type: 'pickup', at: [0, 0, 0], model: 'con' }, 'entities[1].model: Unknown model'],
])('%j is refused', async (entity, message) => {
  await expect(openWorld({ version: 1, entities: [slab, entity] })).rejects.toThrow(message);
});

test('steps, jumps and landings tell what is underfoot', async () => {
  const game = await playBlocks({ boxes: [{ ...FLOOR, material: 'grass' }] });
  const steps = game.record('forward', 180).filter(({ type }) => type === 'footstep');
  expect(steps.length).toBeGreaterThanOrEqual(8);
  expect(steps.length).toBeLessThanOrEqual(10);
  expect(steps[0].material).toBe('grass');
  game.hold('', 60);
  expect(game.record('jump', 60)).toMatchObject([
    { type: 'jump' },
    { type: 'land', material: 'grass', speed: expect.closeTo(4.7, 0) },
  ]);
});
