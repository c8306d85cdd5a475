import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { createSimulation, openWorld } from '../../src/engine/index.ts';
import { FLOOR, playBlocks } from '../support/play.ts';
import { seeded } from '../support/seeded.ts';

async function propAfter(ticks, prop, blocks = {}) {
  const game = await playBlocks(blocks, { props: [{ id: 'p', size: [1, 1, 1], ...prop }] });
  const events = game.record('', ticks);
  return { ...game, events, prop: game.sim.prop('p') };
}

describe('presets', () => {
  test.each([
    ['feather', 9.81 / 12],
    ['boulder', 9.81 / 0.5],
  ])('a %s falls at g ÷ drag', async (preset, speed) => {
    expect(-(await propAfter(900, { preset, at: [0, 400, -5] })).prop.velocity.y / speed).toBeCloseTo(1, 0.7);
  });

  test('a projectile flies level and keeps its spin, unless given gravity', async () => {
    const shot = { preset: 'projectile', at: [5, 50, 0], velocity: [0, 0, -50], spin: [0, 0, 720] };
    expect((await propAfter(60, shot)).prop).toMatchObject({
      mass: 0.02,
      position: { y: 50, z: expect.closeTo(-49.75, 1) },
      spin: { z: expect.closeTo(4 * Math.PI, 2) },
    });
    expect((await propAfter(60, { ...shot, gravityScale: 0.5 })).prop.velocity.y).toBeCloseTo(-4.88, 1);
  });

  test('a character falls freely, is slowed only sideways, and cannot be tipped over', async () => {
    const { sim, prop, hold } = await propAfter(60, { preset: 'character', at: [5, 50, 0], velocity: [10, 0, 0] });
    expect(prop.velocity).toMatchObject({ x: expect.closeTo(10 / (1 + 4 / 60) ** 60, 2), y: expect.closeTo(-9.81, 1) });
    sim.applyImpulse('p', { x: 0, y: 0, z: 700 }, { ...prop.position, y: prop.position.y + 0.5 });
    hold('', 30);
    expect(prop.velocity.z).toBeGreaterThan(1);
    expect([prop.rotation.x, prop.rotation.z]).toEqual([expect.closeTo(0, 6), expect.closeTo(0, 6)]);
  });

  test('locks, friction and bounce can each be overridden', async () => {
    expect((await propAfter(30, { at: [5, 9, 0], velocity: [2, 3, 2], lock: ['y', 'x'] })).prop.position).toMatchObject(
      {
        x: 5,
        y: 9,
        z: expect.closeTo(0.98, 1),
      },
    );
    const slide = async (friction) =>
      (await propAfter(200, { at: [5, 0.5, 0], velocity: [4, 0, 0], friction, linearDrag: 0 })).prop.position.x - 5;
    // Rapier averages the two surfaces' friction, and a layer's is 0.6.
    expect(await slide(0)).toBeCloseTo(16 / (2 * 0.3 * 9.81), 0.7);
    const { events } = await propAfter(70, { model: 'ball', at: [5, 5.5, 0], bounce: 0.8, linearDrag: 0 });
    expect(events.find(({ type }) => type === 'impact')).toMatchObject({
      prop: 'p',
      material: 'rubber',
      speed: expect.closeTo(1.8 * Math.sqrt(2 * 9.81 * 5), -0.3),
    });
  });
});

describe('in water', () => {
  const pool = {
    boxes: [{ min: [-20, -9, -20], max: [20, -8, 20] }],
    water: [{ min: [-20, -8, -20], max: [20, 0, 20] }],
  };

  test('a prop floats with 1 ÷ buoyancy of it under, after one splash, and falls asleep', async () => {
    const { prop, events } = await propAfter(
      1500,
      { size: [2, 0.5, 2], at: [5, 2, 0], buoyancy: 2.5, rotate: [0, 0, 25] },
      pool,
    );
    expect(prop.position.y).toBeCloseTo(0.25 - 0.5 / 2.5, 1);
    expect(Math.abs(prop.rotation.z)).toBeLessThan(0.02);
    expect(prop.velocity).toEqual({ x: 0, y: 0, z: 0 });
    expect(events.filter(({ type }) => type === 'splash')).toHaveLength(1);
  });

  test.each([[{ preset: 'boulder' }], [{ mass: 3000 }]])('%j sinks', async (heavy) => {
    expect((await propAfter(600, { at: [5, 1, 0], ...heavy }, pool)).prop.position.y).toBeCloseTo(-7.5, 1);
  });
});

test('a resting prop is silent, and a breakable one breaks on a hard landing only', async () => {
  expect((await propAfter(120, { at: [5, 0.5, 0] })).events).toEqual([]);
  expect((await propAfter(120, { at: [5, 1.5, 0], health: 20 })).prop.health).toBe(20);
  const { prop, events } = await propAfter(120, { at: [5, 9, 0], health: 20 });
  expect(prop).toBeUndefined();
  expect(events).toContainEqual(expect.objectContaining({ type: 'break', prop: 'p', material: 'wood' }));
});

test('an impulse changes velocity by impulse ÷ mass; on a kinematic body it is reported', async () => {
  const { sim } = await playBlocks(
    {},
    {
      props: [{ id: 'box', at: [5, 5, 0], mass: 4 }],
      entities: [{ type: 'platform', id: 'lift', at: [9, 1, 0], size: [1, 1, 1] }],
    },
  );
  expect(sim.applyImpulse('box', { x: 8, y: 0, z: 0 })).toBe(true);
  expect(sim.prop('box').velocity.x).toBeCloseTo(2, 5);
  expect(sim.applyImpulse('lift', { x: 8, y: 0, z: 0 })).toBe(false);
  expect(sim.events).toEqual([{ type: 'warning', text: expect.stringMatching(/"lift".*kinematic/) }]);
});

describe('of 1,000 seeded shots of a 5 cm ball at 300 m/s', () => {
  const ball = (id, at, velocity, rest = {}) => ({
    id,
    model: 'ball',
    radius: 0.025,
    preset: 'projectile',
    at,
    velocity,
    ...rest,
  });

  /** Fifty shots share a world, each in its own lane. `lane` gives its parts; `crossed` judges it after each tick. */
  async function countCrossings(lane, crossed) {
    let crossings = 0;
    for (let batch = 0; batch < 20; batch++) {
      const random = seeded(batch);
      const lanes = Array.from({ length: 50 }, (_, n) =>
        lane(random, (n % 10) * 40 - 180, Math.floor(n / 10) * 40, `${n}`),
      );
      const all = (key) => lanes.flatMap((parts) => parts[key] ?? []);
      const layers = [{ kind: 'blocks', boxes: all('boxes') }];
      const sim = await createSimulation(
        await openWorld({ version: 1, gravity: 0, layers, props: all('props'), entities: all('entities') }),
      );
      const failed = new Set();
      for (let tick = 0; tick < 6; tick++) {
        sim.step();
        for (const n of lanes.keys()) if (crossed((name) => sim.prop(name + n))) failed.add(n);
      }
      crossings += failed.size;
      sim.dispose();
    }
    return crossings;
  }
  const shot = (random, x, y, n, rest) =>
    ball(
      `shot${n}`,
      [x, y, random.between(0.2, 15)],
      [...new Vector3(random.between(-0.02, 0.02), random.between(-0.02, 0.02), -1).setLength(300)],
      rest,
    );
  const isBehind = (prop) => prop('shot').position.z < prop('plate').position.z;
  const plate = (random, x, y, n, rest) => ({
    props: [
      shot(random, x, y, n, rest),
      {
        id: `plate${n}`,
        size: [4, 4, 0.05],
        mass: 50,
        at: [x, y, 0],
        velocity: [random.between(-3, 3), 0, random.between(-8, 8)],
      },
    ],
  });
  const duel = (random, x, y, n, rest) => ({
    props: [
      ball(`shot${n}`, [x, y, random.between(0.1, 15)], [0, 0, -300], rest),
      ball(
        `plate${n}`,
        [x + random.between(-0.01, 0.01), y, -random.between(0.1, 15)],
        [0, 0, random.pick([0, 100, 300])],
        rest,
      ),
    ],
  });

  test('none crosses a 5 cm wall', async () => {
    const wall = (random, x, y, n) => ({
      props: [shot(random, x, y, n)],
      boxes: [{ min: [x - 9, y - 9, -0.025], max: [x + 9, y + 9, 0.025] }],
    });
    expect(await countCrossings(wall, (prop) => prop('shot').position.z < 0)).toBe(0);
  });

  test('none crosses a kinematic plate on the move', async () => {
    const lane = (random, x, y, n) => ({
      props: [shot(random, x, y, n)],
      entities: [
        {
          type: 'platform',
          id: `plate${n}`,
          size: [4, 4, 0.05],
          at: [x, y, 0],
          path: [[x, y, random.pick([-30, 30])]],
          speed: random.between(1, 60),
          wait: 0,
        },
      ],
    });
    expect(await countCrossings(lane, isBehind)).toBe(0);
  });

  test('none crosses a loose plate on the move, though discrete ones do', async () => {
    expect(await countCrossings(plate, isBehind)).toBe(0);
    expect(await countCrossings((...lane) => plate(...lane, { collision: 'discrete' }), isBehind)).toBeGreaterThan(500);
  });

  test('none crosses another ball, though merely continuous ones do', async () => {
    expect(await countCrossings(duel, isBehind)).toBe(0);
    expect(await countCrossings((...lane) => duel(...lane, { collision: 'continuous' }), isBehind)).toBeGreaterThan(
      300,
    );
  });

  test('a head-on blow keeps momentum, and a near miss is a miss', async () => {
    const props = [
      ball('a', [5, 5, 7], [0, 0, -300]),
      ball('b', [5, 5, -4], [0, 0, 100], { mass: 0.06 }),
      ball('c', [9, 5, 7], [0, 0, -300]),
      ball('d', [9.06, 5, -4], [0, 0, 300]),
    ];
    const { sim, hold } = await playBlocks({ boxes: [FLOOR] }, { props });
    hold('', 4);
    const speeds = ['a', 'b', 'c', 'd'].map((id) => sim.prop(id).velocity.z);
    expect(speeds).toEqual([90, -30, -300, 300].map((speed) => expect.closeTo(speed, 0)));
  });
});

test('2,000 props can be spawned in play', async () => {
  const { sim, run, hold } = await playBlocks();
  for (let n = 0; n < 2000; n++)
    run(`teleport ${(n % 50) * 3} 0 ${Math.floor(n / 50) * 5}; spawn ${n % 2 ? 'cube' : 'barrel'}`);
  hold('', 45);
  expect(sim.state.props).toHaveLength(2000);
  expect(sim.state.props.every(({ position }) => position.y > 0.2 && position.y < 0.8)).toBe(true);
});
