import { describe, expect, test } from 'vitest';
import { Contents, eyePosition, packBrushes, viewDirection } from '../../src/engine/index.ts';
import { box, FLOOR, playBlocks, units } from '../support/play.ts';
import { simulateSolids } from '../support/solids-world.ts';

const cube = (at, rest = {}) => ({ id: 'box', model: 'cube', size: [1, 1, 1], at, ...rest });
const speedOf = ({ velocity: { x, y, z } }) => Math.hypot(x, y, z);

describe('a prop', () => {
  test('falls at 9.81 m/s² against its drag, then rests', async () => {
    const game = await playBlocks(
      {},
      { props: [cube([0, 20, -5]), { id: 'ball', model: 'ball', radius: 0.25, at: [3, 2, -5] }] },
    );
    game.hold('', 60);
    expect(game.sim.prop('box').velocity.y).toBeCloseTo((-9.81 / 0.1) * (1 - Math.exp(-0.1)), 1);
    game.hold('', 400);
    expect(game.sim.prop('box').position.y).toBeCloseTo(0.5, 2);
    expect(game.sim.prop('ball').position.y).toBeCloseTo(0.25, 2);
    expect(speedOf(game.sim.prop('box'))).toBe(0);
  });

  test('rests on triangles and on a cut brush, and falls through a player clip', async () => {
    const slab = (x, contents, cuts = []) => ({ min: [x - 2, 0, -2], max: [x + 2, 2, 2], cuts, contents, material: 0 });
    const patch = {
      positions: Float32Array.of(-50, -3, -50, -50, -3, 50, 50, -3, -50, 50, -3, 50),
      indices: Uint16Array.of(0, 1, 2, 2, 1, 3),
      contents: Contents.Solid,
      material: 0,
    };
    const brushes = packBrushes([
      slab(0, Contents.Solid, [[Math.SQRT1_2, Math.SQRT1_2, 0, 2.2]]),
      slab(9, Contents.BlocksPlayers),
    ]);
    const props = [cube([0, 4, 0]), cube([9, 4, 0], { id: 'low' })];
    const sim = await simulateSolids({ brushes, patches: [patch], materials: [''] }, { props });
    for (let tick = 0; tick < 240; tick++) sim.step();
    expect(sim.state.props.map(({ position }) => position.y)).toEqual([
      expect.closeTo(2.5, 1),
      expect.closeTo(-2.5, 1),
    ]);
  });

  test('thrown hard, meets a thin wall that was far away when it set off', async () => {
    const props = [{ id: 'shot', model: 'ball', radius: 0.05, at: [3, 3, 0], velocity: [0, 0, -300] }];
    const game = await playBlocks({ boxes: [FLOOR, { min: [-9, 0, -80.05], max: [9, 9, -80] }] }, { props });
    game.hold('', 60, () => expect(game.sim.prop('shot').position.z).toBeGreaterThan(-80));
  });

  test('slides as far in a world 8 km out as at the origin', async () => {
    const slid = [];
    for (const x of [0, 8000]) {
      const layers = [{ kind: 'blocks', at: [x, 0, 0], boxes: [FLOOR] }];
      const game = await playBlocks(
        {},
        { layers, spawn: { at: [x, 0, 0] }, props: [cube([x + 2, 0.5, 0], { velocity: [3, 0, 0] })] },
      );
      game.hold('', 90);
      slid.push(game.sim.prop('box').position.x - x - 2);
    }
    expect(slid[0]).toBeCloseTo(3 ** 2 / (2 * 0.6 * 9.81), 1);
    expect(slid[1]).toBeCloseTo(slid[0], 2);
  });

  test('bounces off a player', async () => {
    const game = await playBlocks({}, { props: [cube([0, 1, -4], { velocity: [0, 0, 12] })] });
    game.hold('', 90);
    expect(game.sim.prop('box').position.z).toBeLessThan(-0.5);
  });

  test('that falls out of the world is removed', async () => {
    const game = await playBlocks({}, { props: [cube([900, 0, 0])] });
    game.hold('', 1500);
    expect(game.sim.state.props).toEqual([]);
  });
});

describe('a player', () => {
  test('stands still on a crate, and jumps from it', async () => {
    const game = await playBlocks({}, { spawn: { at: [0, 2, 0] }, props: [cube([0, 0.5, 0])] });
    game.hold('', 200);
    expect(game.player).toMatchObject({ grounded: true, groundProp: 'box' });
    expect(game.player.position).toEqual({ x: expect.closeTo(0, 2), y: expect.closeTo(1, 2), z: expect.closeTo(0, 2) });
    game.hold('jump', 20);
    expect(game.player.position.y).toBeCloseTo(1 + units(100 / 3), 1);
  });

  test('rides a sliding prop', async () => {
    const game = await playBlocks(
      {},
      { spawn: { at: [0, 1.001, 0] }, props: [cube([0, 0.5, 0], { size: [3, 1, 3], velocity: [5, 0, 0] })] },
    );
    game.hold('', 90);
    expect(game.sim.prop('box').position.x).toBeGreaterThan(1.8);
    expect(game.player.position.x).toBeCloseTo(game.sim.prop('box').position.x, 0);
  });

  test.each([
    ['a light crate', {}, true],
    ['a ball', { model: 'ball' }, true],
    ['a heavy crate', { mass: 500 }, false],
    ['a frozen crate', { frozen: true }, false],
  ])('pushes %s: %j %s', async (_name, rest, moves) => {
    const game = await playBlocks({}, { props: [cube([0, 0.5, -2], rest)] });
    const prop = game.sim.prop('box');
    game.hold('forward', 120, () => expect(game.player.position.z - prop.position.z).toBeGreaterThan(0.89));
    if (moves) expect(prop.position.z).toBeLessThan(-6);
    else expect(prop.position.z).toBeCloseTo(-2, 1);
  });

  test('is never shoved into a wall by a prop', async () => {
    const world = { props: [cube([0, 1, -6], { size: [2, 2, 2], mass: 5000, velocity: [0, 0, 30] })] };
    const game = await playBlocks({ boxes: [FLOOR, box([-200, 0, 17], [200, 200, 21])] }, world);
    game.hold('', 120, () => expect(game.at().z).toBeLessThanOrEqual(1));
  });
});

describe('the physgun', () => {
  async function holding(blocks = {}, rest = {}) {
    const game = await playBlocks(blocks, { props: [cube([0, 0.5, -3], rest)] });
    game.look(0, -20);
    game.hold('fire', 5);
    return { ...game, prop: game.sim.prop('box') };
  }

  test.each([10, 2000])('carries %i kg to where the player looks, turning it with them', async (mass) => {
    const { player, prop, look, hold } = await holding({}, { mass });
    expect(player.grip).toMatchObject({ prop: 'box', distance: expect.closeTo(2.5 / Math.cos(Math.PI / 9), 2) });
    const { anchor, distance } = player.grip;
    for (let degrees = 0; degrees <= 90; degrees += 3) {
      look(degrees, 20);
      hold('fire');
    }
    hold('fire', 60);
    const [eye, aim] = [eyePosition({}, player), viewDirection({}, player)];
    expect(prop.position.x + anchor.z).toBeCloseTo(eye.x + aim.x * distance, 2);
    expect(prop.position.y + anchor.y).toBeCloseTo(eye.y + aim.y * distance, 2);
    expect(Math.abs(prop.rotation.y)).toBeCloseTo(Math.SQRT1_2, 3);
  });

  test('throws: the prop keeps its speed when let go', async () => {
    const { prop, look, hold } = await holding();
    for (let pitch = -20; pitch < 40; pitch += 5) {
      look(0, pitch);
      hold('fire');
    }
    const { y } = prop.velocity;
    expect(y).toBeGreaterThan(8);
    hold('');
    expect(prop.velocity.y).toBeCloseTo(y - 9.81 / 60, 1);
  });

  test('freezes a prop in the air until it is grabbed again or reloaded', async () => {
    const { player, prop, look, hold } = await holding();
    look(0, 25);
    hold('fire', 40);
    hold('fire altfire');
    const frozenAt = { ...prop.position };
    hold('fire', 60);
    expect(player.grip).toBeNull();
    expect(prop).toMatchObject({ frozen: true, position: frozenAt });
    hold('');
    hold('fire', 3);
    expect(prop.frozen).toBe(false);
    hold('fire altfire');
    hold('reload', 120);
    expect(prop.position.y).toBeCloseTo(0.5, 1);
  });

  test('moves the prop by the wheel, but not through a wall', async () => {
    const { player, prop, step, hold } = await holding({ boxes: [FLOOR, { min: [-9, 0, -6.05], max: [9, 9, -6] }] });
    const { distance } = player.grip;
    step({ buttons: player.buttons, pitch: 0, wheel: 100 });
    expect(player.grip.distance).toBeCloseTo(distance + units(1000));
    hold('fire', 120, () => expect(prop.position.z).toBeGreaterThan(-5.7));
    expect(prop.position.z).toBeCloseTo(-5.5, 1);
  });

  test('does not reach through a wall, lift the prop underfoot, or work when put away', async () => {
    expect((await holding({ boxes: [FLOOR, { min: [-9, 0, -1.1], max: [9, 9, -1] }] })).player.grip).toBeNull();
    const { player, run, look, hold } = await holding();
    run('give hands');
    hold('fire', 3);
    expect(player.grip).toBeNull();
    run('give physgun; teleport 0 1.1 -3');
    look(0, -89);
    hold('', 30);
    hold('fire', 3);
    expect(player).toMatchObject({ groundProp: 'box', grip: null });
  });
});
