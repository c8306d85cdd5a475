import { describe, expect, it } from 'vitest';
import { registerRules } from '../../src/engine/index.ts';
import { FLOOR, play, reload, volumeOf } from './support.ts';

const onFloor = (entities = [], rest = {}) => play({ layers: [FLOOR], entities, ...rest });
const actions = (events) => events.flatMap((event) => (event.type === 'slime' ? event.action : []));

/** Holds the beam on the first slime. */
function shine(game, isDone) {
  const { slimes } = game.sim.state.goo;
  const events = [];
  game.run('give beam');
  for (let tick = 0; tick < 1500 && !isDone(); tick++) {
    game.aimAt(slimes[0].position.x, slimes[0].position.y, slimes[0].position.z);
    events.push(...game.record('fire', 1));
  }
  return events;
}

describe('a slime', () => {
  it('hops about its home and never sinks', async () => {
    const game = await onFloor([{ type: 'slime', at: [0, 1, -12] }]);
    const [slime] = game.sim.state.goo.slimes;
    const places = [];
    game.hold('', 1200, () => places.push({ ...slime.position }));
    expect(Math.min(...places.map(({ y }) => y))).toBeCloseTo(0.36, 1);
    expect(Math.max(...places.slice(100).map(({ y }) => y))).toBeGreaterThan(0.8);
    const strayed = Math.max(...places.map(({ x, z }) => Math.hypot(x, z + 12)));
    expect(strayed).toBeGreaterThan(1);
    expect(strayed).toBeLessThan(6);
  });

  it('is wounded, splits and merges again, with the same volume throughout', async () => {
    const game = await onFloor([{ type: 'slime', at: [0, 1, -6], radius: 1 }]);
    const { slimes } = game.sim.state.goo;
    shine(game, () => slimes[0].wounds.length > 0);
    expect(slimes).toHaveLength(1);
    expect(actions(shine(game, () => slimes.length === 3))).toContain('split');
    expect(slimes).toHaveLength(3);
    game.hold('', 900, () => expect(Math.abs(volumeOf(slimes) - 1)).toBeLessThan(1e-9));
    expect(slimes).toHaveLength(1);
  });

  it('is struck by a thrown crate and by a blast', async () => {
    const props = [{ model: 'cube', at: [-3, 0.6, -6], velocity: [15, 0, 0] }];
    const game = await onFloor([{ type: 'slime', at: [0, 0.4, -6] }], { props });
    expect(actions(game.record('', 20))).toContain('split');
    game.aimAt(0, 0, -6);
    game.run('blast');
    expect(game.sim.state.goo.slimes.length).toBeGreaterThan(2);
  });

  it('can be a boss, which bites, and whose last piece the rules and its entity report', async () => {
    const heard = [];
    registerRules('test-boss', {
      start: (game) =>
        game.spawnSlime({ at: [0, 2, -9], radius: 1.2, chases: true, damage: 5, splits: 1, name: 'boss' }),
      slimeDeath: (game, name, killer) => heard.push([name, killer?.id, game.slimes.length]),
    });
    const entities = [
      { type: 'slime', name: 'boss', at: [0, 0, 0], waits: true, on: { died: [{ to: 'note', input: 'show' }] } },
      { type: 'message', id: 'note', text: 'Done.' },
    ];
    const game = await onFloor(entities, { rules: 'test-boss' });
    expect(game.record('', 300).find(({ type }) => type === 'damage')).toMatchObject({ amount: 5, weapon: 'slime' });
    const events = [...shine(game, () => heard.length > 0), ...game.record('', 2)];
    expect(heard).toEqual([['boss', game.player.id, 0]]);
    expect(actions(events).filter((action) => action === 'die')).toHaveLength(2);
    expect(events).toContainEqual(expect.objectContaining({ type: 'notice', text: 'Done.' }));
    expect(game.sim.state.goo.drips.length).toBeGreaterThan(0);
  });
});

describe('drips', () => {
  it('run down a slope and together into a puddle, which dries', async () => {
    const bowl = {
      subtract: [
        { box: { size: [8, 3, 8] }, at: [0, -1.5, 0] },
        { sphere: 3, at: [0, 1.5, 0] },
      ],
    };
    const spouts = [-1.6, 1.6].map((x) => ({ type: 'spout', at: [x, 1, 0], interval: 0.3 }));
    const timer = { type: 'timer', interval: 5, on: { fired: [{ to: 'tap', input: 'disable' }] } };
    const entities = [...spouts.map((spout) => ({ ...spout, name: 'tap' })), timer];
    const game = await play({ spawn: { at: [3.5, 0.1, 3.5] }, layers: [{ kind: 'sdf', shape: bowl }], entities });
    const { drips } = game.sim.state.goo;
    game.hold('', 540);
    expect(drips.length).toBeLessThanOrEqual(2);
    expect(drips[0]).toMatchObject({ phase: 'puddle' });
    expect(drips[0].position.y).toBeLessThan(-1.4);
    const volume = volumeOf(drips);
    expect(volume / 0.09 ** 3).toBeGreaterThan(28);
    expect(volume / 0.09 ** 3).toBeLessThan(35);
    game.hold('', 600);
    expect(volumeOf(drips)).toBeLessThan(0.95 * volume);
  });
});

describe('lava and beams', () => {
  it.each([
    { type: 'lava', at: [0, 0, -3], radius: 1 },
    { type: 'beam', at: [-5, 1.2, -3], to: [5, 1.2, -3], damage: 40 },
  ])('a $type hurts whoever is in it, while it is enabled', async (entity) => {
    const timer = { type: 'timer', interval: 1.5, on: { fired: [{ to: 'it', input: 'disable' }] } };
    const game = await onFloor([{ ...entity, id: 'it' }, timer]);
    game.hold('', 30);
    expect(game.player.health).toBe(100);
    game.run('teleport 0 0.01 -3');
    game.hold('', 180);
    expect(game.player.health).toBeGreaterThanOrEqual(50);
    expect(game.player.health).toBeLessThanOrEqual(60);
  });
});

describe('the console', () => {
  it('makes each kind, which is saved, plays on alike, and is undone and redone', async () => {
    const game = await onFloor();
    const counts = ({ sim: { state } }) => ['slimes', 'drips', 'smoke', 'snow'].map((key) => state.goo[key].length);
    ['slime 0.6', 'drip slime', 'lava', 'smoke', 'snow 5'].forEach((line, n) => {
      game.look(n * 70, -15);
      expect(game.run(line)).toBeUndefined();
    });
    expect(counts(game)).toEqual([1, 15, 1, 1]);
    game.hold('', 30);
    const loaded = await reload(game);
    for (const each of [game, loaded]) each.hold('', 120);
    expect(loaded.sim.hash()).toBe(game.sim.hash());
    loaded.run('undo; undo; undo; undo; undo');
    expect(counts(loaded)).toEqual([0, 0, 0, 0]);
    loaded.run('redo; redo; redo; redo; redo');
    expect(counts(loaded)).toEqual(counts(game));
    expect(game.run('slime 1 furious')).toMatchObject({ failed: true });
  });
});

it('the built-in world keeps its player, props and slimes on the island', async () => {
  const game = await play('clay');
  game.hold('', 240);
  const { goo, props } = game.sim.state;
  expect(game.player).toMatchObject({ grounded: true, health: 100, tool: 'clay' });
  for (const list of [goo.slimes, goo.drips, goo.smoke, goo.snow, goo.beams]) expect(list).not.toHaveLength(0);
  for (const { position } of [...props, ...goo.slimes]) expect(position.y).toBeGreaterThan(-4.5);
});
