import { Euler, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { Button } from '../../src/engine/index.ts';
import { buildCart } from '../support/cart.ts';
import { FLOOR, playBlocks } from '../support/play.ts';

const cube = (id, at, rest = {}) => ({ id, size: [1, 1, 1], at, ...rest });
const PAIR = { props: [cube('a', [-1, 0.5, -4]), cube('b', [1, 0.5, -4])] };
const A = [-1, 0.5, -3.5];
const B = [1, 0.5, -3.5];
const gap = (a, b) => new Vector3().copy(a.position).distanceTo(b.position);
const turnOf = ({ rotation: { x, y, z, w } }) => new Quaternion(x, y, z, w);
const degreesOf = (prop) =>
  new Euler()
    .setFromQuaternion(turnOf(prop), 'YXZ')
    .toArray()
    .slice(0, 3)
    .map((angle) => (angle * 180) / Math.PI);
const noticeIn = (events) => events.find(({ type }) => type === 'notice')?.text;

async function welded() {
  const game = await playBlocks({}, PAIR);
  game.run('tool weld');
  game.click(A);
  game.click(B);
  return game;
}

describe('the physgun', () => {
  async function lifted() {
    const game = await playBlocks({}, { props: [cube('a', [0, 0.5, -4])] });
    game.aimAt(0, 0.5, -3.5);
    game.hold('fire');
    game.look(0, 15);
    game.hold('fire', 40);
    return { ...game, prop: game.sim.prop('a') };
  }

  test('turns a prop with use, snaps it with sprint, and keeps it so', async () => {
    const { prop, step, hold } = await lifted();
    for (let tick = 0; tick < 10; tick++) step({ buttons: Button.fire | Button.use, turnYaw: (-3.7 * Math.PI) / 180 });
    hold('fire use', 40);
    expect(degreesOf(prop)).toEqual([0, 37, 0].map((angle) => expect.closeTo(angle, 0)));
    hold('fire use sprint', 40);
    hold('fire', 40);
    expect(degreesOf(prop)).toEqual([0, 45, 0].map((angle) => expect.closeTo(angle, 0)));
  });

  test('reels with use and forward, while the player stands still', async () => {
    const { player, hold } = await lifted();
    const { distance } = player.grip;
    hold('fire use forward', 30);
    expect(player).toMatchObject({ grip: { distance: expect.closeTo(distance + 3) }, position: { z: 0 } });
  });

  test('unfreezes all with a double tap of reload', async () => {
    const { prop, look, hold } = await lifted();
    hold('fire altfire');
    look(180);
    for (const [keys, ticks] of [
      ['reload', 1],
      ['', 40],
      ['reload', 1],
      ['', 5],
    ])
      hold(keys, ticks);
    expect(prop.frozen).toBe(true);
    hold('reload');
    expect(prop.frozen).toBe(false);
  });

  test('cannot lift what is welded to the prop underfoot', async () => {
    const game = await welded();
    game.run('give physgun; teleport -1 1.01 -4');
    game.aimAt(1, 1, -4);
    game.hold('fire', 5);
    expect(game.player).toMatchObject({ groundProp: 'a', grip: null });
  });

  test('does not drive a prop through a shut door', async () => {
    const entities = [{ type: 'door', at: [0, 2, -6], size: [8, 4, 0.05] }];
    const game = await playBlocks({}, { entities, props: [cube('p', [0, 0.5, -3])] });
    game.aimAt(0, 0.5, -3);
    game.hold('fire');
    game.step({ buttons: Button.fire, pitch: 0, wheel: 100 });
    game.hold('fire', 60, () => expect(game.sim.prop('p').position.z).toBeGreaterThan(-5.7));
  });

  test.each(['barrel', 'cone'])('does not drive a %s into a wall', async (model) => {
    const game = await playBlocks(
      { boxes: [FLOOR, { min: [-9, 0, -6.05], max: [9, 9, -6] }] },
      { props: [{ id: 'p', model, at: [0, 0.5, -3] }] },
    );
    game.aimAt(0, 0.4, -3);
    game.hold('fire');
    game.step({ buttons: Button.fire, pitch: 0, wheel: 100 });
    game.hold('fire', 60, () => expect(game.sim.prop('p').position.z).toBeGreaterThan(-5.95));
    expect(game.sim.prop('p').position.z).toBeLessThan(-5.5);
  });
});

describe('the tool gun', () => {
  test('welds: the two move as one, until undone', async () => {
    const { sim, run, hold } = await welded();
    const [a, b] = [sim.prop('a'), sim.prop('b')];
    sim.applyImpulse('a', { x: 0, y: 120, z: -30 });
    hold('', 40, () => expect(gap(a, b)).toBeCloseTo(2, 1));
    expect(turnOf(a).angleTo(turnOf(b))).toBeLessThan(0.02);
    expect(b.position.y).toBeGreaterThan(1);
    expect(run('undo').text).toBe('Undid the weld.');
    sim.applyImpulse('a', new Vector3().subVectors(a.position, b.position).setY(0).setLength(90));
    hold('', 60);
    expect(gap(a, b)).toBeGreaterThan(3);
    run('redo');
    hold('', 30);
    expect(gap(a, b)).toBeCloseTo(2, 1);
  });

  test('ropes a prop to the ceiling, where it hangs at the length of the rope', async () => {
    const blocks = {
      boxes: [
        { min: [-9, -1, -1], max: [9, 0, 1] },
        { min: [-9, 4, -9], max: [9, 5, 9] },
      ],
    };
    const game = await playBlocks(blocks, { props: [cube('a', [0, 0.5, -4], { frozen: true, linearDrag: 2 })] });
    game.run('tool rope slack 1');
    game.click([0, 4, -4]);
    game.click([0, 1, -4]);
    game.run('give physgun');
    game.click([0, 1, -4], 'reload');
    game.hold('', 180);
    expect(game.sim.prop('a').position.y).toBeCloseTo(4 - 3 - 1 - 0.5, 1);
  });

  test('fits a thruster that gives F ÷ m while its key is down', async () => {
    const game = await playBlocks({}, { gravity: 0, props: [cube('a', [0, 1.6256, -4], { linearDrag: 0 })] });
    game.run('tool thruster force 50 key DRIVEUP');
    game.click([0, 1.6256, -3.5]);
    game.hold('driveForward', 30);
    game.hold('driveUp', 60);
    expect(game.sim.state.thrusters[0].firing).toBe(true);
    game.hold('', 30);
    expect(game.sim.prop('a').velocity.z).toBeCloseTo(-5, 2);
  });

  test('paints, removes and duplicates a whole contraption, and undo walks back through it all', async () => {
    const game = await welded();
    const { state } = game.sim;
    const census = () =>
      [
        state.props.length,
        state.constraints.length,
        state.thrusters.length,
        state.props.filter(({ color }) => color[1] === 0).length,
      ].join();
    const seen = [census()];
    for (const [line, point, key] of [
      ['tool colour color #f00', A],
      ['tool thruster', B],
      ['tool duplicate', A, 'altfire'],
      ['', [0, 0, 5]],
      ['tool remove', B],
      ['', A, 'altfire'],
    ]) {
      game.run(line);
      game.click(point, key);
      seen.push(census());
    }
    expect(seen).toEqual(['2,1,0,0', '2,1,0,1', '2,1,1,1', '2,1,1,1', '4,2,2,2', '3,1,1,2', '2,1,1,1']);
    const [copyA, copyB] = state.props;
    expect(state.constraints[0]).toMatchObject({ a: copyA.id, b: copyB.id });
    expect([gap(copyA, copyB), copyA.position.z]).toEqual([expect.closeTo(2, 1), expect.closeTo(5, 0)]);

    const walk = (line) => Array.from({ length: 5 }, () => game.run(line) && census());
    expect(walk('undo')).toEqual(['3,1,1,2', '4,2,2,2', '2,1,1,1', '2,1,0,1', '2,1,0,0']);
    expect(walk('redo')).toEqual(['2,1,0,1', '2,1,1,1', '4,2,2,2', '3,1,1,2', '2,1,1,1']);
  });

  test('says why it will not work', async () => {
    const game = await playBlocks({}, { ...PAIR, entities: [{ type: 'platform', at: [4, 1, 0], size: [1, 2, 1] }] });
    game.run('tool thruster');
    expect(noticeIn(game.click([4, 1, 0]))).toContain('kinematic');
    expect(noticeIn(game.click([0, 0, 3]))).toBe('Aim at a prop.');
    game.run('tool weld');
    game.click(A);
    expect(noticeIn(game.click(A))).toContain('different');
    expect(game.run('tool hinge torque 1e9')).toMatchObject({ failed: true });
    expect(game.sim.state).toMatchObject({ constraints: [], thrusters: [] });
  });
});

describe('a cart', () => {
  const heading = (prop) => degreesOf(prop)[1];

  test('built with the tool gun is driven from its seat: ahead, round a bend, and to a stop', async () => {
    const game = await buildCart();
    const frame = game.sim.prop('frame');
    expect(game.sim.state.constraints.map(({ type }) => type)).toEqual(['hinge', 'hinge', 'hinge', 'hinge', 'weld']);
    game.click(game.centre('seat'), 'use');
    expect(game.player.mode).toBe('seated');
    game.hold('forward', 180);
    expect(frame.position.z).toBeLessThan(-6 - 12);
    expect(Math.abs(frame.position.x)).toBeLessThan(1);
    expect(gap(game.player, frame)).toBeLessThan(1);

    game.hold('forward right', 60);
    expect(heading(frame)).toBeLessThan(-30);
    expect(game.player.yaw).toBeCloseTo((heading(frame) * Math.PI) / 180, 1);
    game.hold('', 300);
    expect(Math.hypot(frame.velocity.x, frame.velocity.z)).toBeLessThan(0.1);
    game.hold('use');
    game.hold('', 60);
    expect(game.player).toMatchObject({ mode: 'walk', grounded: true });
  });

  test('answers its builder’s drive keys from outside', async () => {
    const game = await buildCart();
    game.run('teleport 5 0 0');
    game.hold('driveBack', 120);
    expect(game.sim.prop('frame').position.z).toBeGreaterThan(0);
  });

  test('from the spawn menu is driven by a stick the way that it faces, and turns on the spot', async () => {
    const game = await playBlocks();
    game.look(90, -20);
    game.run('spawn cart');
    game.hold('', 60);
    const seat = game.sim.state.props.find(({ model }) => model === 'seat');
    game.run(`teleport ${seat.position.x + 2} 0 0`);
    game.click([seat.position.x, seat.position.y, seat.position.z], 'use');
    for (let tick = 0; tick < 180; tick++) game.step({ moveForward: 0.7, moveRight: 0.1 });
    expect(seat.position.x).toBeLessThan(-18);
    game.hold('', 240);
    game.hold('left', 30);
    expect(heading(seat)).toBeGreaterThan(110);
  });
});

test('a ragdoll falls in a heap without coming apart, and comes to rest', async () => {
  const game = await playBlocks({}, { props: [{ id: 'doll', model: 'ragdoll', at: [3, 3, 0], rotate: [30, 0, 20] }] });
  const { state } = game.sim;
  const anchor = (id, point) =>
    new Vector3()
      .copy(point)
      .applyQuaternion(turnOf(game.sim.prop(id)))
      .add(game.sim.prop(id).position);
  // Joints give for a moment as it lands.
  game.hold('', 600, (tick) => {
    for (const { a, b, anchorA, anchorB } of state.constraints)
      expect(anchor(a, anchorA).distanceTo(anchor(b, anchorB))).toBeLessThan(tick < 120 ? 0.15 : 0.01);
  });
  expect(state.props.length).toBeGreaterThanOrEqual(10);
  expect(Math.max(...state.props.map(({ position }) => position.y))).toBeLessThan(0.9);
  expect(Math.max(...state.props.map(({ velocity: { x, y, z } }) => Math.hypot(x, y, z)))).toBeLessThan(0.05);
});

test('everything in the spawn menu spawns, lands on the floor, and can be picked up', async () => {
  const game = await playBlocks();
  const entries = game.sim.world.catalog.entries();
  expect(entries.length).toBeGreaterThanOrEqual(20);
  for (const { name } of [...entries, { name: 'crate' }]) {
    game.run('cleanup; respawn');
    game.look(0, -20);
    expect(game.run(`spawn ${name}`), name).toBeUndefined();
    game.hold('', 90);
    const [{ position, size }] = game.sim.state.props;
    expect(position.y, name).toBeGreaterThan(0);
    const grabs = [0, 0.3, -0.3, 0.45].flatMap((up) =>
      [0, 0.4].map((side) => game.click([position.x + size.x * side, position.y + size.y * up, position.z])),
    );
    expect(
      grabs.flat().some(({ type }) => type === 'grab'),
      name,
    ).toBe(true);
  }
});
