import { describe, expect, test } from 'vitest';
import { createCommand, openWorld } from '../../src/engine/index.ts';
import { NavGraph } from '../../src/nav/nav-graph.ts';
import { PathSearch } from '../../src/nav/path-search.ts';
import { at, GROUND } from '../weapons/arena.ts';
import { box, gap, loneBot, reload } from './lone-bot.ts';

const blocks = (parts, boxes = []) => [{ kind: 'blocks', boxes: [GROUND, ...boxes], ...parts }];
const TOWER = box([-3, 0, -14], [3, 6, -8]);
const ON_TOWER = at(0, 6, -11);
const room = (x, near, far) => [
  box([-x - 1, 0, far], [-x, 9, near]),
  box([x, 0, far], [x + 1, 9, near]),
  box([-x, 0, near], [x, 9, near + 1]),
  box([-x, 0, far - 1], [x, 9, far]),
];
/** Across a room 6 m wide, 5 m ahead, with a doorway on the right. */
const DOORWAY = [
  ...room(3, 2, -12),
  box([-3, 0, -5.2], [1, 9, -5]),
  box([2.4, 0, -5.2], [3, 9, -5]),
  box([1, 2.4, -5.2], [2.4, 9, -5]),
];
const DOOR = { type: 'door', id: 'door', at: [1.7, 1.2, -5.1], size: [1.4, 2.4, 0.1], time: 0.6 };

describe.each(['gmod', 'css', 'arcade', 'voxel'])('moving as in %s, a bot', (movement) => {
  test('finds stairs at the back of a tower', async () => {
    const layers = blocks({ stairs: [{ min: [-1, 0, -24], max: [1, 6, -14], rises: '+z' }] }, [TOWER]);
    const { arrived, trail } = (await loneBot({ layers, movement })).send(ON_TOWER);
    expect(arrived).toBe(true);
    expect(Math.min(...trail.map(({ z }) => z))).toBeLessThan(-15);
  });

  test('climbs a ladder at its side, and comes down again', async () => {
    const layers = blocks({ ladders: [{ min: [3, 0, -11.4], max: [3.1, 6, -10.6] }] }, [TOWER]);
    const { send } = await loneBot({ layers, movement });
    const { arrived, trail } = send(ON_TOWER);
    expect(arrived).toBe(true);
    expect(trail.some(({ mode }) => mode === 'ladder')).toBe(true);
    expect(send(at(8, 0, -11), 5).arrived).toBe(true);
  });

  test('jumps onto ledges too high to step on', async () => {
    const boxes = [box([-9, 0, -20], [9, 1.1, -4]), box([-7, 0, -18], [7, 2.2, -7])];
    expect((await loneBot({ boxes, movement })).send(at(0, 2.2, -12), 6).arrived).toBe(true);
  });

  test('leaps a gap with nothing below it', async () => {
    const layers = [{ kind: 'blocks', boxes: [box([-4, -1, -4], [4, 0, 4]), box([-4, -1, -16], [4, 0, -6.2])] }];
    const { arrived, trail } = (await loneBot({ layers, movement })).send(at(2, 0, -12), 6);
    expect(arrived).toBe(true);
    expect(Math.min(...trail.map(({ y }) => y))).toBeGreaterThan(-0.1);
  });

  test('ducks under a beam', async () => {
    const boxes = [...room(3, 2, -12), box([-3, 1.5, -6], [3, 9, -4])];
    const { arrived, trail } = (await loneBot({ boxes, movement })).send(at(0, 0, -10));
    expect(arrived).toBe(true);
    expect(trail.some(({ crouched }) => crouched)).toBe(true);
  });
});

test.each([
  ['slides', { path: [[3.1, 1.2, -5.1]] }],
  ['swings', { pivot: [1, 1.2, -5.1], turn: 90 }],
  ['swings towards it', { pivot: [1, 1.2, -5.1], turn: -90 }],
])('a bot opens a door that %s', async (_, how) => {
  const { send } = await loneBot({ boxes: DOORWAY, entities: [{ ...DOOR, ...how }] });
  expect(send(at(-1, 0, -10), 9).arrived).toBe(true);
});

test('a bot does not try a locked door when there is a way round', async () => {
  const boxes = [box([-9, 0, -5.2], [1, 9, -5]), box([2.4, 0, -5.2], [9, 9, -5])];
  const { sim, send } = await loneBot({ boxes, entities: [{ ...DOOR, turn: 90, locked: true }] });
  const { arrived, trail } = send(at(1.7, 0, -9));
  expect(arrived).toBe(true);
  expect(sim.state.bots[0].avoid).toEqual([]);
  expect(Math.max(...trail.map(({ x }) => Math.abs(x)))).toBeGreaterThan(9);
});

test('a bot swims across a pool and climbs out', async () => {
  const boxes = [box([-4, -4, -3], [4, 0, 4]), box([-4, -5, -12], [4, -4, -3]), box([-4, -4, -20], [4, 0, -12])];
  const layers = [{ kind: 'blocks', boxes, water: [box([-4, -4, -12], [4, -0.3, -3])] }];
  const { arrived, trail } = (await loneBot({ layers })).send(at(0, 0, -17));
  expect(arrived).toBe(true);
  expect(trail.some(({ mode }) => mode === 'swim')).toBe(true);
});

test('a bot walks round what would hurt it', async () => {
  const { send, bot } = await loneBot({
    entities: [{ type: 'trigger', min: [-4, 0, -9], max: [4, 0.3, -4], hurt: 50 }],
  });
  expect(send(at(0, 0, -13)).arrived).toBe(true);
  expect(bot.health).toBe(100);
});

test('a bot gets past a heavy loose prop that its route runs through', async () => {
  const props = [{ model: 'cube', at: [0, 1.5, -5], size: [3, 3, 1], mass: 5000 }];
  expect((await loneBot({ props })).send(at(0, 0, -10), 10).arrived).toBe(true);
});

describe('after an edit', () => {
  async function walled() {
    const lone = await loneBot({ boxes: room(6, 4, -14) });
    await lone.sim.world.blocks.prepare();
    const run = (sim, line) => {
      const id = sim.addPlayer();
      sim.apply(createCommand(id, { run: [line] }));
      expect(sim.events.filter(({ failed }) => failed)).toEqual([]);
      sim.removePlayer(id);
    };
    return { ...lone, run };
  }

  test('a bot goes round a new wall of blocks without trying it, and straight again once it has gone', async () => {
    const { sim, send, run } = await walled();
    const widest = ({ trail }) => Math.max(...trail.map(({ x }) => x));
    expect(widest(send(at(0, 0, -12)))).toBeLessThan(1);
    send(at(0, 0, 2));
    run(sim, 'fill -6 0 -6 3 4 -6 stone');
    const round = send(at(0, 0, -12));
    expect(round.arrived).toBe(true);
    expect(widest(round)).toBeGreaterThan(4);
    expect(sim.state.bots[0].avoid).toEqual([]);
    run(sim, 'fill -6 0 -6 3 4 -6 air');
    const { x } = round.trail.at(-1);
    expect(widest(send(at(0, 0, 2)))).toBeLessThan(Math.max(x, 0) + 1);
  });

  test('a save in the middle of a search plays on as the game would have', async () => {
    const { sim, game, bot, send, run } = await walled();
    send(at(0, 0, -12));
    run(sim, 'fill -6 0 -6 3 4 -6 stone');
    game.orderBot(bot, { goTo: at(-4, 0, 2) });
    while (!(sim.state.bots[0].search?.done > 0)) sim.step();
    const loaded = await reload(sim);
    for (const each of [sim, loaded]) {
      each.step();
      run(each, 'fill 4 0 -6 4 4 -6 stone');
      for (let tick = 0; tick < 600; tick++) each.step();
    }
    expect(loaded.hash()).toBe(sim.hash());
    loaded.dispose();
  });
});

test('an exact graph gives the same path whatever it was asked before, and however the work is split', async () => {
  const world = await openWorld('yard');
  const graphOf = () =>
    new NavGraph({ walls: world, floors: world, bounds: world.bounds, movement: world.movement }, { isExact: true });
  const { position: from } = world.spawns[0];
  const query = { from, to: at(from.x + 14, 30, from.z - 14), near: 1, avoid: [] };
  const [cold, warm] = [graphOf(), graphOf()];
  new PathSearch(warm, { ...query, from: at(from.x + 9.13, 12, from.z - 11.07), to: from }).run(1500);
  const [whole, split] = [new PathSearch(cold, query), new PathSearch(warm, query)];
  whole.run(1500);
  for (let turn = 0; turn < 50; turn++) split.run(30);
  expect(whole.path().length).toBeGreaterThan(20);
  expect(split.path()).toEqual(whole.path());
});

describe('walkable places', () => {
  test('are spread out, and leave out a pit, a tower and a pond', async () => {
    const boxes = [box([-10, -9, -10], [4, 0, 10]), box([4, -9, -10], [10, -8, 10]), box([-10, 0, -10], [-6, 6, -6])];
    const { game } = await loneBot({ layers: [{ kind: 'blocks', boxes, water: [box([-11, 0, 6], [-5, 1, 11])] }] });
    const places = game.walkablePlaces(10);
    expect(places).toHaveLength(10);
    for (const [index, place] of places.entries()) {
      expect(Math.abs(place.y)).toBeLessThan(0.01);
      expect(place.x < -5 && place.z > 6).toBe(false);
      for (const other of places.slice(0, index)) expect(gap(place, other)).toBeGreaterThan(3.5);
    }
    expect(game.walkablePlaces(5, { within: 3 }).every((place) => gap(place, at(0, 0, 0)) <= 3)).toBe(true);
    expect(() => game.walkablePlaces(Number.NaN)).toThrow(/count from 0/);
  });

  test('are on the ground where the spawn is a perch with no way back up', async () => {
    const layers = [{ kind: 'blocks', boxes: [box([-1, -6, -1], [1, 0, 1]), box([-9, -7, -9], [9, -6, 9])] }];
    const places = (await loneBot({ layers })).game.walkablePlaces(8);
    expect(places.map(({ y }) => Math.round(y))).toEqual(Array(8).fill(-6));
  });
});

test('six bots that all need a long search at once get their routes', async () => {
  const boxes = [...room(19, 30, -8), box([-19, 0, -4], [15, 9, -3]), box([14, 0, -3], [15, 9, 26])];
  const { sim, game, bot } = await loneBot({ boxes }, { team: 'red' });
  const bots = [bot, ...[1, 2, 3, 4, 5].map((n) => game.addBot({ team: 'red', at: at(-3 * n, 0, 0) }))];
  const waiting = new Set(bots);
  for (const [n, each] of bots.entries()) game.orderBot(each, { goTo: at(-3 * n, 0, -6) });
  for (let tick = 0; tick < 45 * 60 && waiting.size > 0; tick++) {
    sim.step();
    for (const each of waiting) if (each.position.z < -4) waiting.delete(each);
  }
  expect(waiting.size).toBe(0);
});
