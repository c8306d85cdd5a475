import { Euler, Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { hashData } from '../../src/core/hash.ts';
import { acos, atan2, cos, exp, log, pow, sin, wrapAngle } from '../../src/core/math.ts';
import { quat, quatFromAngles, rotate, rotationVector } from '../../src/core/quat.ts';
import { createRandom, nextRandom } from '../../src/core/random.ts';
import { seeded } from '../support/seeded.ts';

test.each([
  ['sin', sin, Math.sin, -1000, 1000],
  ['cos', cos, Math.cos, -1000, 1000],
  ['acos', acos, Math.acos, -1, 1],
  ['exp', exp, Math.exp, -600, 600],
  ['log', log, Math.log, 1e-9, 1e4],
  ['atan2', atan2, Math.atan2, -5, 5],
  ['pow', pow, (x, y) => x ** y, 0, 5],
])("%s matches the engine's own to 14 digits", (_name, ours, theirs, low, high) => {
  const random = seeded(1);
  let worst = 0;
  for (let i = 0; i < 20_000; i++) {
    const inputs = [random.between(low, high), random.between(low, high)];
    const expected = theirs(...inputs);
    worst = Math.max(worst, Math.abs(ours(...inputs) - expected) / Math.max(1, Math.abs(expected)));
  }
  expect(worst).toBeLessThan(1e-14);
});

test('the edges of each range are exact', () => {
  expect([sin(0), cos(0), exp(0), log(1), pow(0, 2), pow(0, 0), atan2(0, 0), acos(1)]).toEqual([
    0, 1, 1, 0, 0, 1, 0, 0,
  ]);
  expect([wrapAngle(Math.PI), wrapAngle(-Math.PI), wrapAngle(0.1)]).toEqual([Math.PI, Math.PI, 0.1]);
});

test('rotations agree with three.js', () => {
  const random = seeded(2);
  for (let i = 0; i < 200; i++) {
    const [pitch, yaw, roll] = random.vector(-3, 3);
    const ours = quatFromAngles(quat(), yaw, pitch, roll);
    const theirs = new Quaternion().setFromEuler(new Euler(pitch, yaw, roll, 'YXZ'));
    const point = random.vector(-1, 1);
    const expected = point.clone().applyQuaternion(theirs);
    expect(rotate(new Vector3(), point, ours).distanceTo(expected)).toBeLessThan(1e-12);
    const turn = rotationVector(new Vector3(), ours);
    expect(turn.length()).toBeLessThanOrEqual(Math.PI);
    expect(point.applyAxisAngle(turn.clone().normalize(), turn.length()).distanceTo(expected)).toBeLessThan(1e-12);
  }
});

test('random numbers are even, and follow their seed', () => {
  const draw = (seed) => {
    const random = createRandom(seed);
    return Array.from({ length: 10_000 }, () => nextRandom(random));
  };
  expect(draw(7)).toEqual(draw(7));
  expect(draw(7)[0]).not.toBe(draw(8)[0]);
  const counts = new Array(10).fill(0);
  for (const value of draw(7)) counts[Math.floor(value * 10)]++;
  // Chi-squared with nine degrees of freedom, at one in a thousand.
  expect(counts.reduce((sum, count) => sum + (count - 1000) ** 2 / 1000, 0)).toBeLessThan(27.9);
});

test('a hash sees every bit and the structure, but not key order or what JSON drops', () => {
  expect(hashData({ a: 0, b: [1, 'x'] })).toBe(hashData({ c: undefined, b: [1, 'x'], a: -0 }));
  const different = [1, 1 + 2 ** -52, '1', [1], [[1]], [[], 1], [[1], []], { a: 1 }, { b: 1 }, true, false, null];
  expect(new Set(different.map(hashData)).size).toBe(different.length);
});
