import { Euler, Vector3 } from 'three';
import { expect, test } from 'vitest';
import * as sdf from '../../src/sdf/index.ts';
import { isThorough } from '../support/thorough.ts';
import { randomNumbers, randomShape } from './support.ts';

const { hypot, abs, max, min, sqrt, PI } = Math;
const at = (shape, ...point) => sdf.compileShape(shape).distance(...point);
const clamp = (value, low, high) => min(max(value, low), high);

/** To a convex or concave polygon, by its nearest side and a crossing count. */
function toPolygon(corners, x, y) {
  let [nearest, isInside] = [Infinity, false];
  for (const [index, [ax, ay]] of corners.entries()) {
    const [bx, by] = corners[(index + 1) % corners.length];
    const t = clamp(((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / (hypot(bx - ax, by - ay) ** 2 || 1), 0, 1);
    nearest = min(nearest, hypot(ax + t * (bx - ax) - x, ay + t * (by - ay) - y));
    if (ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax)) isInside = !isInside;
  }
  return isInside ? -nearest : nearest;
}
const lathed = (base, top, half) => (x, y, z) =>
  toPolygon(
    [
      [-base, -half],
      [base, -half],
      [top, half],
      [-top, half],
    ],
    hypot(x, z),
    y,
  );
const toBox = (halves, p) =>
  hypot(...p.map((v, i) => v - clamp(v, -halves[i], halves[i]))) || -min(...p.map((v, i) => halves[i] - abs(v)));

test.each([
  ['sphere', sdf.sphere(0.7), (x, y, z) => hypot(x, y, z) - 0.7],
  ['box', sdf.box([1, 2, 3]), (...p) => toBox([0.5, 1, 1.5], p)],
  ['roundBox', sdf.roundBox([1, 2, 3], 0.2), (...p) => toBox([0.3, 0.8, 1.3], p) - 0.2],
  ['cylinder', sdf.cylinder(0.8, 2), lathed(0.8, 0.8, 1)],
  ['cone', sdf.cone(1, 2), lathed(1, 0, 1)],
  ['cut cone', sdf.cone(0.4, 1, 1.2), lathed(0.4, 1.2, 0.5)],
  ['capsule', sdf.capsule(0.5, 3), (x, y, z) => hypot(x, y - clamp(y, -1, 1), z) - 0.5],
  ['torus', sdf.torus(1, 0.3), (x, y, z) => hypot(hypot(x, z) - 1, y) - 0.3],
  ['link', sdf.link(0.5, 0.1, 1), (x, y, z) => hypot(hypot(x, y - clamp(y, -0.5, 0.5)) - 0.5, z) - 0.1],
  ['line', sdf.line([-1, 1, 0], [0.5, 1, 0], 0.2), (x, y, z) => hypot(x - clamp(x, -1, 0.5), y - 1, z) - 0.2],
  ['plane', sdf.plane([3, 4, 0], 1), (x, y) => 0.6 * x + 0.8 * y - 1],
  ['shell', sdf.sphere(1).shell(0.4), (x, y, z) => abs(hypot(x, y, z) - 0.8) - 0.2],
  ['scale', sdf.sphere(1).scale(0.5).round(0.1), (x, y, z) => hypot(x, y, z) - 0.6],
  ['mirror', sdf.sphere(0.3).translate(-1, 0, 0).mirror('x'), (x, y, z) => hypot(abs(x) - 1, y, z) - 0.3],
  [
    'folded repeat',
    sdf.sphere(0.6).repeat(1, [4, 1, 1]),
    (x, y, z) => min(...[-1.5, -0.5, 0.5, 1.5].map((c) => hypot(x - c, y, z))) - 0.6,
  ],
  [
    'uneven repeat',
    sdf.sphere(0.2).translate(0, 0, 0.4).repeat(1, [1, 1, 3]),
    (x, y, z) => min(...[-0.6, 0.4, 1.4].map((c) => hypot(x, y, z - c))) - 0.2,
  ],
  [
    'rotate',
    sdf.box([1, 2, 3]).rotate(0.3, 0.9, -2),
    (...p) => toBox([0.5, 1, 1.5], new Vector3(...p).applyEuler(new Euler(-0.3, -0.9, 2, 'XYZ')).toArray()),
  ],
  [
    'smoothUnion',
    sdf.sphere(1).smoothUnion(0.5, sdf.plane()),
    (x, y, z) => {
      const a = hypot(x, y, z) - 1;
      const h = clamp(0.5 + (0.5 * (y - a)) / 0.5, 0, 1);
      return y + (a - y) * h - 0.5 * h * (1 - h);
    },
  ],
])('%s matches its closed form', (_name, shape, expected) => {
  const [{ distance }, between] = [sdf.compileShape(shape), randomNumbers(1)];
  const points = Array.from({ length: 500 }, () => [between(-2, 2), between(-2, 2), between(-2, 2)]);
  expect(max(...points.map((p) => abs(distance(...p) - expected(...p))))).toBeLessThan(1e-9);
});

test.each([...Array(isThorough ? 100 : 5).keys()])(
  'slope and bounds hold for every setting of random trees, from seed %i0',
  (batch) => {
    for (let seed = 10 * batch; seed < 10 * batch + 10; seed++) {
      const [shape, between] = [randomShape(seed, seed % 3), randomNumbers(seed)];
      const field = sdf.compileShape(shape);
      let [steepest, strays] = [0, 0];
      for (let round = 0; round < 3; round++) {
        const values = Object.fromEntries(field.parameters.map((p) => [p.name, round ? between(p.min, p.max) : p.max]));
        field.set(values);
        const boxes = [field.bounds, sdf.shapeBounds(shape, values)];
        // Along unbroken lines, so that no jump can fall between two samples.
        for (let line = 0; line < 6; line++) {
          const [from, to] = [
            new Vector3(between(-4, 4), between(-4, 4), between(-4, 4)),
            new Vector3(between(-1, 1), between(-1, 1), between(-1, 1)),
          ];
          const stride = to.sub(from).divideScalar(60);
          for (let count = 0, last = field.distance(...from); count < 120; count++) {
            const value = field.distance(...from.add(stride));
            steepest = max(steepest, abs(value - last) / stride.length());
            last = value;
            if (value < 0 && boxes.some((box) => from.clone().clamp(box.min, box.max).distanceTo(from) > 1e-9))
              strays++;
          }
        }
      }
      expect(steepest, `seed ${seed}`).toBeLessThanOrEqual(field.slope * (1 + 1e-6));
      expect(strays, `seed ${seed}`).toBe(0);
    }
  },
);

test('seams, scales and sizes of 0 give no NaN, as numbers or as parameters', () => {
  for (const zero of [0, sdf.parameter('zero', { value: 0, min: 0, max: 1 })]) {
    const ball = sdf.sphere(1);
    const joins = [sdf.smoothUnion, sdf.smoothSubtract, sdf.smoothIntersect].map((join) =>
      join(zero, ball, ball.color(0xff0000)),
    );
    const shrunk = [ball.scale(zero), ball.scale([1, zero, 1]), ball.scale(zero).scale(zero).scale(zero).scale(zero)];
    const flat = [
      sdf.cone(zero, zero),
      sdf.pyramid(zero),
      sdf.ellipsoid([zero, 1, 1]),
      sdf.line([0, 0, 0], [zero, 0, 0], 1),
      ball.repeat(zero, [3, 1, 1]),
      sdf.box(zero).twist(1),
    ];
    for (const shape of [...joins, ...shrunk, ...flat]) {
      const { distance, color, gradient } = sdf.compileShape(shape);
      const numbers = [
        [0, 0, 0],
        [1, 0, 0],
        [2, 3, 4],
      ].flatMap((p) => [distance(...p), ...color(...p), ...Object.values(gradient(...p))]);
      const { positions, normals, colors } = sdf.meshShape(shape.smoothUnion(0.2, sdf.box(0.5)), { resolution: 8 });
      expect(positions.length).toBeGreaterThan(0);
      expect([...numbers, ...positions, ...normals, ...colors].every(Number.isFinite)).toBe(true);
    }
    expect(at(joins[0], 2, 0, 0)).toBe(1);
    expect(sdf.meshShape(shrunk[0]).indices).toHaveLength(0);
  }
});

test('colours blend across a seam, and a cutter paints only if it has a colour', () => {
  const [red, blue] = [
    sdf.sphere(1).color('#f00').translate(-1, 0, 0),
    sdf.sphere(1).color(0x0000ff).translate(1, 0, 0),
  ];
  const colorAt = (shape, x) => sdf.compileShape(shape).color(x, 0, 0);
  expect([-2, 0, 2].map((x) => colorAt(red.smoothUnion(0.5, blue), x))).toEqual([
    [1, 0, 0],
    [0.5, 0, 0.5],
    [0, 0, 1],
  ]);
  expect(colorAt(red.subtract(blue.translate(-1, 0, 0)), -0.9)).toEqual([0, 0, 1]);
  expect(colorAt(red.subtract(sdf.sphere(1)), -0.9)).toEqual([1, 0, 0]);
});

test('warps and textures move the surface the stated way', () => {
  const post = sdf.cylinder(0.1, 4).translate(1, 0, 0);
  expect(at(post.twist(PI / 2), 0, 1, -1)).toBeCloseTo(-0.1, 6);
  const end = sdf.compileShape(sdf.box([4, 0.2, 1]).bend(0.2)).castRay({ x: 1.5, y: -5, z: 0 }, { x: 0, y: 1, z: 0 });
  expect(end.point.y).toBeCloseTo(5 - sqrt(25 - 2.25) - 0.1, 1);
  const steps = sdf.plane().texture({ width: 2, height: 2, values: [0, 1, 0.5, 0] }, { amplitude: 0.2, size: 2 });
  expect(
    [
      [-0.5, -0.5],
      [0.5, -0.5],
      [-0.5, 0.5],
      [0, -0.5],
      [2.5, 1.5],
    ].map(([x, z]) => at(steps, x, 1, z)),
  ).toEqual([1, 0.8, 0.9, 0.9, 0.8]);
  const { distance } = sdf.compileShape(sdf.plane().noise({ amplitude: 0.1, frequency: 3 }));
  const heights = Array.from({ length: 400 }, (_, x) => distance(x * 0.37, 0, x * 0.11));
  expect([min(...heights) < -0.07, max(...heights) > 0.07, max(...heights.map(abs)) <= 0.1]).toEqual([
    true,
    true,
    true,
  ]);
});

test('rays hit, miss, follow parameters, and tell running out of steps from both', () => {
  const field = sdf.compileShape(sdf.sphere(sdf.parameter('r', { value: 1, min: 0.5, max: 2 })));
  const [from, along] = [
    { x: 0.6, y: 0, z: 9 },
    { x: 0, y: 0, z: -3 },
  ];
  const hit = field.castRay(from, along);
  expect([hit.distance, hit.normal.x, hit.normal.z].map((value) => value.toFixed(3))).toEqual([
    '8.200',
    '0.600',
    '0.800',
  ]);
  expect(field.castRay(from, along, { maxDistance: 8 })).toBeUndefined();
  expect(field.castRay(from, along, { maxSteps: 2 }).exhausted).toBe(true);
  field.set({ r: 0 });
  expect(field.castRay(from, along)).toBeUndefined();
  expect(field.castRay(from, along, { radius: 0.5 }).distance).toBeCloseTo(8.2, 3);
  expect(() => field.set({ R: 1 })).toThrow('Did you mean "r"?');
});

test('text never reaches generated code', () => {
  const text = '1); throw 7; } //';
  const named = sdf.sphere(sdf.parameter(text, { value: 1, min: 0, max: 2 }));
  expect(at(named, 3, 0, 0)).toBe(2);
  expect(sdf.shapeGlsl(named).code).not.toContain('throw');
  const ball = sdf.sphere(1);
  const shapes = [
    sdf.sphere(text),
    sdf.sphere({ name: 'a', value: 1, min: 0, max: 2, times: text }),
    sdf.sphere(Number.NaN),
    sdf.sphere({ operation: text, register: text }),
    sdf.prism(text, 1, 1),
    ball.mirror(text),
    ball.color([text, 0, 0]),
    ball.repeat(1, [text, 1, 1]),
    ball.noise({ amplitude: 1, seed: text }),
    ball.texture({ width: text, height: 1, values: [0] }, { amplitude: 1 }),
    { kind: text },
    { kind: 'constructor' },
  ];
  for (const shape of shapes) {
    for (const use of [sdf.compileShape, sdf.shapeGlsl, sdf.meshShape])
      expect(() => use(shape)).toThrow(sdf.InputError);
  }
  expect(() => sdf.shapeGlsl(ball, { prefix: text })).toThrow(sdf.InputError);
});
