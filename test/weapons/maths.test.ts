import { expect, test } from 'vitest';
import { createRandom, randomBetween } from '../../src/core/random.ts';
import { rayCapsule, shotRandom, solveIntercept, spreadDirection, viewDirection } from '../../src/engine/index.ts';

const SHOTS = 100_000;
const AIM = { yaw: 0.7, pitch: -0.4 };
const CONE = 0.1;
const dot = (a, b) => a.x * b.x + a.y * b.y + a.z * b.z;
const along = (a, b, t) => ({ x: a.x + b.x * t, y: a.y + b.y * t, z: a.z + b.z * t });
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

function dice(seed) {
  const random = createRandom(seed);
  const between = (low, high) => randomBetween(random, low, high);
  return { between, point: (size) => ({ x: between(-size, size), y: between(-size, size), z: between(-size, size) }) };
}

/** Where each shot meets a wall across the aim, with the cone's edge at 1. */
function spray(shape, seed = 1) {
  const forward = viewDirection({}, AIM);
  const right = { x: Math.cos(AIM.yaw), y: 0, z: -Math.sin(AIM.yaw) };
  const up = viewDirection({}, { yaw: AIM.yaw, pitch: AIM.pitch + Math.PI / 2 });
  return Array.from({ length: SHOTS }, (_, shot) => {
    const way = spreadDirection({}, AIM, shape, CONE, shotRandom(seed, 1, shot, 0), shotRandom(seed, 1, shot, 1));
    const scale = dot(way, forward) * Math.tan(CONE);
    return [dot(way, right) / scale, dot(way, up) / scale];
  });
}

/** Over 20 rings by 20 sectors that should each hold the same share. `inside` gives the share within a radius. */
function chiSquared(shots, inside) {
  const counts = new Array(400).fill(0);
  for (const [x, y] of shots)
    counts[Math.floor(inside(Math.hypot(x, y)) * 20) * 20 + Math.floor((Math.atan2(y, x) / Math.PI + 1) * 10)]++;
  return counts.reduce((sum, count) => sum + (count - SHOTS / 400) ** 2 / (SHOTS / 400), 0);
}

const byArea = (r) => r * r;
const rayleigh = (r) => (1 - Math.exp(-4.5 * r * r)) / (1 - Math.exp(-4.5));

test.each([
  ['disc', byArea, rayleigh],
  ['gaussian', rayleigh, byArea],
])('%s spread has its distribution, and never leaves the cone', (shape, own, other) => {
  const shots = spray(shape);
  const furthest = shots.reduce((most, shot) => Math.max(most, Math.hypot(...shot)), 0);
  expect(furthest).toBeLessThanOrEqual(1);
  expect(furthest).toBeGreaterThan(0.995);
  // With 399 degrees of freedom, chance passes 492 once in a thousand.
  expect(chiSquared(shots, own)).toBeLessThan(492);
  expect(chiSquared(shots, other)).toBeGreaterThan(10_000);
});

test('lead aiming meets every target that a search can reach, and no other', () => {
  const { between, point } = dice(3);
  const counts = { reached: 0, unreachable: 0 };
  for (let n = 0; n < 1500; n++) {
    const [from, target, velocity] = [point(40), point(40), point(15)];
    const speed = n % 10 === 0 ? Math.hypot(velocity.x, velocity.y, velocity.z) * 1.01 : between(5, 35);
    const gravity = n % 3 === 0 ? 0 : between(1, 20);
    const fall = (t) => ({ x: 0, y: (-gravity * t * t) / 2, z: 0 });
    let first: number | undefined;
    for (let t = 0.005; t < 1e5 && first === undefined; t = t * 1.004 + 0.002)
      if (apart(along(target, velocity, t), along(from, fall(t), 1)) <= speed * t) first = t;
    const found = solveIntercept({ from, target, velocity, speed, gravity });
    counts[found ? 'reached' : 'unreachable']++;
    expect(found === undefined, `case ${n}`).toBe(first === undefined);
    if (!found) continue;
    expect(found.time).toBeLessThanOrEqual(first);
    for (const { direction, time } of [found, solveIntercept({ from, target, velocity, speed, gravity, high: true })]) {
      const shot = along(along(from, direction, speed * time), fall(time), 1);
      expect(apart(shot, along(target, velocity, time))).toBeLessThan(1e-5);
    }
  }
  expect(Math.min(counts.reached, counts.unreachable)).toBeGreaterThan(300);
});

test('lead aiming has the closed forms for a level lob and for equal speeds', () => {
  const from = { x: 0, y: 0, z: 0 };
  const lob = { from, target: { x: 20, y: 0, z: 0 }, speed: 20, gravity: 10 };
  expect(Math.asin(solveIntercept(lob).direction.y)).toBeCloseTo(Math.PI / 12, 9);
  expect(Math.asin(solveIntercept({ ...lob, high: true }).direction.y)).toBeCloseTo((5 * Math.PI) / 12, 9);
  expect(solveIntercept({ ...lob, target: { x: 40.01, y: 0, z: 0 } })).toBeUndefined();
  const chase = (x) => solveIntercept({ ...lob, gravity: 0, velocity: { x, y: 0, z: 0 } })?.time;
  expect([chase(-20), chase(20)]).toEqual([expect.closeTo(0.5, 9), undefined]);
});

test('a ray meets a capsule where marching along it does', () => {
  const { between, point } = dice(5);
  let hits = 0;
  for (let n = 0; n < 3000; n++) {
    const a = point(1);
    const capsule = { a, b: n % 20 === 0 ? a : point(1), radius: between(0.05, 0.6) };
    const axis = along(capsule.b, a, -1);
    const from = point(2);
    const toward = n % 20 === 1 ? axis : along(point(0.8), from, -1);
    const direction = along({ x: 0, y: 0, z: 0 }, toward, 1 / Math.sqrt(dot(toward, toward)));
    const thickness = n % 2 ? 0 : 0.1;
    const gapAt = (t) => {
      const place = along(from, direction, t);
      const share = Math.min(1, Math.max(0, dot(along(place, a, -1), axis) / dot(axis, axis) || 0));
      return apart(place, along(a, axis, share)) - capsule.radius - thickness;
    };
    let t = 0;
    while (t < 8 && gapAt(t) > 0) t += Math.max(gapAt(t), 1e-5);
    const found = rayCapsule(from, direction, capsule, thickness);
    if (t >= 8) expect(found, `case ${n}`).toBe(Infinity);
    else expect(Math.abs(found - t), `case ${n}`).toBeLessThan(2e-5);
    hits += Number(t < 8);
  }
  expect(hits).toBeGreaterThan(800);
  expect(hits).toBeLessThan(2500);
});
