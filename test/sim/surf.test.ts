import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { Contents, packBrushes } from '../../src/engine/index.ts';
import { box, drive, playBlocks, units } from '../support/play.ts';
import { seeded } from '../support/seeded.ts';
import { simulateSolids } from '../support/solids-world.ts';

const SEGMENTS = 24;
const UP = new Vector3(0, 1, 0);

/**
 * A chain of wedges along any heading, far from the origin, with planes rounded to 32 bits as a map stores them.
 * Each is up to `ridge` units out of line with the last, and bends by up to `bend` radians.
 */
function rampChain(random, { ridge, bend }) {
  const steepness = (random.between(50, 70) * Math.PI) / 180;
  const heading = random.chance(0.3) ? random.pick([0, 1, 2, 3]) * (Math.PI / 2) : random.between(0, 2 * Math.PI);
  const along = new Vector3(0, 0, -1).applyAxisAngle(UP, heading);
  const normal = new Vector3(Math.sin(steepness), Math.cos(steepness), 0).applyAxisAngle(UP, heading);
  const start = { point: random.vector(-150, 150), along: along.clone(), normal: normal.clone(), heading };
  const point = start.point.clone().addScaledVector(along, -2);
  const turn = random.between(-bend, bend);
  const brushes = Array.from({ length: SEGMENTS }, () => {
    const length = units(random.between(64, 400));
    const across = along.clone().cross(normal);
    const plane = (direction, offset) => [...direction, direction.dot(point) + offset].map(Math.fround);
    const cuts = [
      plane(normal, units(random.between(0, ridge))),
      plane(normal.clone().negate(), 3),
      plane(along, length),
      plane(along.clone().negate(), 0),
      plane(across, 25),
      plane(across.clone().negate(), 25),
    ];
    const brush = {
      min: [...point.clone().subScalar(40)],
      max: [...point.clone().addScalar(40)],
      cuts,
      contents: Contents.Solid,
      material: 0,
    };
    point.addScaledVector(along, length);
    along.applyAxisAngle(across, turn);
    normal.applyAxisAngle(across, turn);
    return brush;
  });
  return { start, data: { brushes: packBrushes(brushes), patches: [], materials: ['ramp'] } };
}

test.each([
  ['flush', { ridge: 0, bend: 0 }],
  ['uneven', { ridge: 0.5, bend: 0 }],
  ['curved and uneven', { ridge: 0.25, bend: 0.02 }],
])('1,000 seeded runs at 3,500 units/s over %s ramp seams never stop dead', async (_name, shape) => {
  let touching = 0;
  for (let seed = 0; seed < 50; seed++) {
    const random = seeded(seed);
    const { start, data } = rampChain(random, shape);
    const game = drive(await simulateSolids(data, { movement: 'surf', tick: 0.015 }));
    const { normal, along } = start;
    const clearance = units(16 * (Math.abs(normal.x) + Math.abs(normal.z)) + 36 * normal.y);

    for (let run = 0; run < 20; run++) {
      const feet = start.point.clone().addScaledVector(normal, clearance + units(random.between(0.6, 3)));
      game.run(`teleport ${feet.x} ${feet.y - units(36)} ${feet.z}`);
      game.look((start.heading * 180) / Math.PI + random.between(-1, 1));
      Object.assign(
        game.player.velocity,
        along.clone().multiplyScalar(units(3500)).addScaledVector(normal, -random.between(0, 3)),
      );
      let speed = units(3500);
      game.hold(random.pick(['left', 'left', '', 'left crouch']), 60, (tick) => {
        const now = new Vector3().copy(game.player.velocity).length();
        expect(now / speed, `seed ${seed}, run ${run}, tick ${tick}`).toBeGreaterThan(0.99);
        speed = now;
      });
      const from = new Vector3().copy(game.player.position);
      expect(from.distanceTo(feet), `seed ${seed}, run ${run}`).toBeGreaterThan(units(2700));
      if (game.sim.checkGround({ position: from, maxSlope: 1.5 })) touching++;
      game.run('noclip; noclip');
    }
    game.sim.dispose();
  }
  // Most runs must still be on the ramp at the end, or they crossed its seams in the air and proved nothing.
  expect(touching).toBeGreaterThan(shape.bend ? 300 : 600);
});

test('a steep ramp has no friction, and leaning into it holds a surfer up', async () => {
  const ramps = [box([0, 0, -9000], [1000, 1732, 500], { rises: '+x' })];
  const world = { movement: 'surf', spawn: { at: units([800, 1414, 0]) } };
  const [sliding, leaning] = [await playBlocks({ ramps }, world), await playBlocks({ ramps }, world)];
  for (const game of [sliding, leaning]) game.player.velocity.z = units(-1000);
  sliding.hold('', 60);
  leaning.hold('right', 60);
  const { x, y } = sliding.player.velocity;
  expect(Math.hypot(x, y) / units(800 * Math.sin(Math.PI / 3))).toBeCloseTo(1, 2);
  expect(sliding.at().y).toBeCloseTo(1414 - 400 * 0.75, -1);
  expect(leaning.at().y).toBeGreaterThan(1400);
  expect(leaning.player).toMatchObject({ grounded: false, velocity: { z: expect.closeTo(units(-1000), 6) } });
});
