import { describe, expect, test } from 'vitest';
import { SOURCE_UNIT } from '../../src/engine/index.ts';
import { box, FLOOR, playBlocks, units } from '../support/play.ts';

// The games' published figures in Source units, written again here and not read from the code under test.
const GAMES = {
  gmod: { walk: 100, run: 200, sprint: 400, crouch: 60, jump: 200, gravity: 600 },
  hl2: { walk: 150, run: 190, sprint: 320, crouch: 190 / 3, jump: 160, gravity: 600 },
  css: { walk: 130, run: 250, sprint: 250, crouch: 250 / 3, jump: 302, gravity: 800 },
  surf: { walk: 130, run: 260, sprint: 260, crouch: 260 / 3, jump: 302, gravity: 800 },
  bhop: { walk: 130, run: 260, sprint: 260, crouch: 260 / 3, jump: 302, gravity: 800 },
  quake3: { walk: 160, run: 320, sprint: 320, crouch: 80, jump: 270, gravity: 800 },
};

function apex(game, keys) {
  let top = 0;
  game.hold('jump');
  game.hold(keys, 60, () => {
    top = Math.max(top, game.at().y);
  });
  return top;
}

describe.each(Object.entries(GAMES))('%s', (movement, facts) => {
  test('reaches each of its speeds, diagonally too', async () => {
    const game = await playBlocks({}, { movement });
    const cases = {
      'forward walk': facts.walk,
      back: facts.run,
      'forward left sprint': facts.sprint,
      'right crouch': facts.crouch,
    };
    for (const [keys, speed] of Object.entries(cases)) {
      game.hold('', 90);
      expect(game.speed()).toBe(0);
      game.hold(keys, 180);
      expect(game.speed(), keys).toBeCloseTo(speed, 4);
    }
  });

  test.each([1 / 60, 0.015, 1 / 128])('jumps to v²/2g at a tick of %f s, and 36 higher crouched', async (tick) => {
    const height = facts.jump ** 2 / (2 * facts.gravity);
    const game = await playBlocks({}, { movement, tick });
    expect(Math.abs(apex(game, '') - height)).toBeLessThan(0.04);
    game.hold('', 200);
    expect(Math.abs(apex(game, 'crouch') - height - 36)).toBeLessThan(0.04);
  });
});

describe('on the ground', () => {
  test('friction takes a fixed share, then a fixed amount below the stop speed', async () => {
    const game = await playBlocks({}, { movement: 'hl2' });
    game.hold('forward sprint', 120);
    game.hold('', 10);
    expect(game.speed()).toBeCloseTo(320 * (1 - 4 / 60) ** 10, 6);
    game.hold('', 8);
    const slow = game.speed();
    game.hold('', 3);
    expect(slow - game.speed()).toBeCloseTo((3 * 100 * 4) / 60, 6);
  });

  test('yaw 0 runs to −Z and yaw 90 to −X; half a stick is half the speed', async () => {
    const game = await playBlocks();
    game.hold('forward', 30);
    expect(game.player.velocity).toMatchObject({ x: expect.closeTo(0), z: expect.closeTo(units(-200)) });
    game.look(90);
    for (let tick = 0; tick < 120; tick++) game.step({ moveForward: 0.5 });
    expect(game.player.velocity).toMatchObject({ x: expect.closeTo(units(-100)), z: expect.closeTo(0) });
  });

  test.each([
    [18, true],
    [18.2, false],
  ])('a step of %f units is walked up and down: %s', async (height, walked) => {
    const game = await playBlocks({ boxes: [FLOOR, box([-99, 0, -200], [99, height, -100])] });
    let airborne = 0;
    const count = () => (airborne += game.player.grounded ? 0 : 1);
    game.hold('forward', 50, count);
    expect(game.at().y).toBeCloseTo(walked ? 18 : 0, 1);
    if (walked) expect(game.speed()).toBeCloseTo(200, 6);
    game.run(`teleport 0 ${units(height)} ${units(-150)}`);
    game.hold('forward', 60, count);
    expect(game.at().y).toBeCloseTo(0, 1);
    expect(airborne === 0).toBe(walked);
  });

  test.each([30, 45])('a slope of %i° is sprinted up and down at full speed, and does not slide', async (degrees) => {
    const game = await playBlocks({
      ramps: [box([-99, 0, -1100], [99, 1000 * Math.tan((degrees * Math.PI) / 180), -100], { rises: '-z' })],
    });
    const grounded = () => expect(game.player.grounded).toBe(true);
    game.hold('forward sprint', 90, grounded);
    expect(game.speed()).toBeCloseTo(400, 6);
    expect(game.at().y).toBeGreaterThan(250);
    game.hold('', 60);
    const rest = game.at();
    game.hold('', 60);
    expect(game.at()).toEqual({ x: rest.x, y: expect.closeTo(rest.y, 9), z: rest.z });
    game.hold('back sprint', 120, grounded);
    expect(game.at().y).toBeCloseTo(0, 1);
  });

  test('a slope of 47° is a wall', async () => {
    const game = await playBlocks({ ramps: [box([-99, 0, -600], [99, 536, -100], { rises: '-z' })] });
    game.hold('forward sprint', 120, () => expect(game.at().y).toBeLessThan(0.1));
  });

  test('a wall of many boxes is slid along without a catch, and a corner stops the player still', async () => {
    const wall = Array.from({ length: 20 }, (_, i) => box([-60, 0, -i * 20 - 20], [-20, 99, -i * 20]));
    const game = await playBlocks({ boxes: [FLOOR, ...wall, box([-60, 0, -440], [99, 99, -400])] });
    game.look(30);
    game.hold('forward', 40);
    game.hold('forward', 60, () => expect(game.speed()).toBeGreaterThan(170));
    game.hold('forward', 120);
    expect(game.at()).toMatchObject({ x: expect.closeTo(-4, 1), z: expect.closeTo(-384, 1) });
    expect(game.speed()).toBe(0);
  });
});

describe('jumping', () => {
  test.each([
    ['gmod', 1],
    ['bhop', 4],
  ])('in %s a held key jumps %i time(s) in three seconds', async (movement, expected) => {
    const game = await playBlocks({}, { movement });
    let [jumps, grounded] = [0, true];
    game.hold('jump', 170, () => {
      if (grounded && !game.player.grounded) jumps++;
      grounded = game.player.grounded;
    });
    expect(jumps).toBe(expected);
  });

  test.each([
    ['gmod', 'forward', 300],
    ['gmod', 'forward sprint', 600],
    ['gmod', 'forward crouch', 66],
    ['gmod', 'left', 200],
    ['hl2', 'forward', 190],
  ])('in %s, with %s, every jump leaves at %i', async (movement, keys, speed) => {
    const game = await playBlocks({}, { movement });
    game.hold(keys, 90);
    for (let hop = 0; hop < 3; hop++) {
      game.hold(`${keys} jump`);
      expect(game.speed()).toBeCloseTo(speed, 6);
      while (!game.player.grounded) game.hold(keys);
    }
  });

  test('a weak jump still leaves the ground', async () => {
    const game = await playBlocks({}, { movement: { sv_jumpspeed: 60 } });
    expect(apex(game, '')).toBeCloseTo(3, 1);
  });

  test('a crouch-jump reaches a ledge that a jump does not', async () => {
    const game = await playBlocks({ boxes: [FLOOR, box([-99, 0, -400], [99, 60, -20])] });
    for (const [keys, height] of [
      ['forward', 0],
      ['forward crouch', 60],
    ]) {
      game.hold('forward jump');
      game.hold(keys, 60);
      expect(game.at().y).toBeCloseTo(height, 1);
    }
  });

  test('strafing at right angles adds 30² to the square of the speed each tick', async () => {
    const game = await playBlocks({}, { movement: 'surf', spawn: { at: [0, 400, 0] } });
    game.hold('forward', 5);
    expect(game.speed()).toBeCloseTo(30, 9);
    for (let tick = 0; tick < 100; tick++) {
      const { x, z } = game.player.velocity;
      game.look((Math.atan2(-x, -z) * 180) / Math.PI);
      game.hold('left');
    }
    expect(game.speed()).toBeCloseTo(Math.sqrt(101 * 900), 6);
  });

  test('a fall follows gt²/2 and is capped at 3,500', async () => {
    const game = await playBlocks({}, { spawn: { at: [0, 900, 0] } });
    game.hold('', 120);
    expect(900 / SOURCE_UNIT - game.at().y).toBeCloseTo(1200, 6);
    game.hold('', 300);
    expect(game.player.velocity.y).toBeCloseTo(units(-3500), 9);
  });
});

describe('crouching', () => {
  test('passes a low tunnel, and stands up only beyond it', async () => {
    const game = await playBlocks({ boxes: [FLOOR, box([-99, 40, -200], [99, 200, -50])] });
    game.hold('forward', 60);
    expect(game.at().z).toBeCloseTo(-34, 1);
    game.hold('forward crouch', 90);
    game.hold('', 30);
    expect(game.player).toMatchObject({ crouched: true, eyeHeight: units(28) });
    game.hold('forward', 20);
    expect(game.speed()).toBeCloseTo(60, 3);
    game.hold('forward', 150);
    expect(game.player).toMatchObject({ crouched: false, eyeHeight: units(64) });
  });

  test('in the air moves the feet and not the eye', async () => {
    const [plain, tucked] = [
      await playBlocks({}, { spawn: { at: [0, 50, 0] } }),
      await playBlocks({}, { spawn: { at: [0, 50, 0] } }),
    ];
    for (const keys of ['crouch', '']) {
      plain.hold('', 5);
      tucked.hold(keys, 5);
      expect(tucked.at().y - plain.at().y).toBeCloseTo(keys ? 36 : 0, 9);
      expect(tucked.player.position.y + tucked.player.eyeHeight).toBeCloseTo(plain.player.position.y + units(64), 9);
    }
  });
});

describe('a ladder', () => {
  const tower = { boxes: [FLOOR, box([-99, 0, -400], [99, 300, -52])], ladders: [box([-16, 0, -52], [16, 300, -50])] };

  test('is climbed at 200, holds a player still, and lets them off at the top', async () => {
    const game = await playBlocks(tower);
    game.hold('forward', 40);
    expect(game.player).toMatchObject({ mode: 'ladder', velocity: { y: expect.closeTo(units(200), 9) } });
    const { y } = game.at();
    game.hold('', 30);
    expect(game.at().y).toBe(y);
    game.look(0, 45);
    game.hold('forward');
    expect(game.player.velocity.y).toBeCloseTo(units(200 * Math.SQRT2), 9);
    game.hold('forward', 130);
    expect(game.player).toMatchObject({ mode: 'walk', grounded: true, position: { y: expect.closeTo(units(300), 2) } });
  });

  test('is left by jumping, or by backing down to the floor', async () => {
    const game = await playBlocks(tower);
    game.hold('forward', 60);
    game.hold('back', 90);
    expect(game.player).toMatchObject({ mode: 'walk', grounded: true });
    expect(game.at().z).toBeGreaterThan(0);
    game.hold('forward', 90);
    game.hold('jump');
    expect(game.player).toMatchObject({ mode: 'walk', velocity: { z: expect.closeTo(units(270), 9) } });
  });
});

describe('in water', () => {
  const pool = (rim) => ({
    boxes: [box([-900, -999, -900], [900, -900, 900]), box([-900, -900, -900], [900, rim, -400])],
    water: [box([-900, -900, -400], [900, 0, 900])],
  });
  const submerged = { spawn: { at: units([0, -400, 0]) } };

  test('a player sinks at 60, rises at 100 and swims along the view at 0.8 of their speed', async () => {
    const game = await playBlocks(pool(0), submerged);
    game.hold('', 60);
    expect(game.player).toMatchObject({ mode: 'swim', waterLevel: 3, velocity: { y: expect.closeTo(units(-60), 6) } });
    game.hold('jump', 30);
    expect(game.player.velocity.y).toBeCloseTo(units(100), 6);
    game.look(180, 30);
    game.hold('forward', 120);
    expect(game.player.velocity).toMatchObject({
      y: expect.closeTo(units(80), 4),
      z: expect.closeTo(units(80 * Math.sqrt(3)), 4),
    });
  });

  test('a swimmer who looks level is carried up sunken steps', async () => {
    const stairs = [box([-900, -96, -400], [900, 0, -100], { rises: '-z', steps: 8 })];
    const game = await playBlocks({ ...pool(0), stairs }, { spawn: { at: units([0, -90, 0]) } });
    game.hold('forward', 240);
    expect(game.player).toMatchObject({ grounded: true, waterLevel: 0 });
  });

  test.each(Object.keys(GAMES))('%s climbs out over a low rim but not a high one', async (movement) => {
    for (const rim of [0, 16, 80]) {
      const game = await playBlocks(pool(rim), { ...submerged, movement });
      game.hold('jump', 260);
      for (let tick = 0; tick < 400 && !game.player.grounded; tick++) game.hold('forward jump');
      expect(game.player.grounded, `rim ${rim}`).toBe(rim < 80);
      if (rim < 80) expect(game.at().y).toBeCloseTo(rim, 1);
    }
  });
});

test('noclip flies through walls at five times the speed, and stops with the keys', async () => {
  const game = await playBlocks({ boxes: [FLOOR, box([-999, 0, -1300], [999, 999, -100])] });
  game.run('noclip');
  game.look(0, 10);
  game.hold('forward', 45);
  expect(game.speed()).toBeCloseTo(1000 * Math.cos(Math.PI / 18), 6);
  const stopped = game.at();
  game.hold('');
  expect(game.at()).toEqual(stopped);
  expect(game.run('noclip')).toMatchObject({ failed: true });
  game.hold('forward', 60);
  expect(game.run('noclip').text).toBe('noclip off');
  game.hold('', 120);
  expect(game.player.grounded).toBe(true);
});

test('falling out of the world respawns', async () => {
  const game = await playBlocks({ boxes: [box([-50, -9, -50], [50, 0, 50])] }, { spawn: { at: [0, 0, 0], yaw: 90 } });
  game.look(10);
  game.hold('forward', 40);
  expect(game.player.grounded).toBe(false);
  game.hold('', 300);
  expect(game.player).toMatchObject({ position: { x: 0, y: 0, z: 0 }, grounded: true, yaw: Math.PI / 2, health: 100 });
});

test('a spawn sunk in the floor is lifted out', async () => {
  const game = await playBlocks({ boxes: [box([-500, -8, -500], [500, 0, 500])] }, { spawn: { at: [0, -0.3, 0] } });
  game.hold('forward', 30);
  expect(game.at().y).toBeCloseTo(0, 1);
  expect(game.speed()).toBeCloseTo(200, 6);
});

test('NaN in a command counts as no input', async () => {
  const [clean, dirty] = [await playBlocks(), await playBlocks()];
  clean.step({});
  dirty.step({ yaw: Number.NaN, pitch: Infinity, moveForward: Number.NaN, moveRight: -Infinity, wheel: Number.NaN });
  expect(dirty.sim.hash()).toBe(clean.sim.hash());
});
