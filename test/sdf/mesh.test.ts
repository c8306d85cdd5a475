import { Euler, Vector3 } from 'three';
import { expect, test } from 'vitest';
import * as sdf from '../../src/sdf/index.ts';
import { isThorough } from '../support/thorough.ts';
import { faultyEdges, randomNumbers, randomShape, volumeOf } from './support.ts';

const { PI, sqrt, abs, min } = Math;
const pointsOf = (values) =>
  Array.from({ length: values.length / 3 }, (_, at) => new Vector3().fromArray(values, 3 * at));

test.each([
  ['sphere', sdf.sphere(1), (4 / 3) * PI],
  ['box', sdf.box([1, 2, 3]).rotate(0.3, 0.5, 0.7), 6],
  ['roundBox', sdf.roundBox(2, 0.5), 1 + 3 + 0.75 * PI + PI / 6],
  ['boxFrame', sdf.boxFrame(2, 0.2), 8 * 0.008 + 12 * 0.04 * 1.6],
  ['ellipsoid', sdf.ellipsoid([1, 2, 3]), PI],
  ['cylinder', sdf.cylinder(0.5, 3), 0.75 * PI],
  ['capsule', sdf.capsule(0.5, 3), PI / 2 + PI / 6],
  ['cone', sdf.cone(1, 3), PI],
  ['torus', sdf.torus(1, 0.25), 2 * PI * PI * 0.0625],
  ['link', sdf.link(0.5, 0.2, 1), PI * 0.04 * (PI + 2)],
  ['octahedron', sdf.octahedron(1), 4 / 3],
  ['pyramid', sdf.pyramid([1, 3, 2]), 2],
  ['prism', sdf.prism(3, 1, 3), (9 * sqrt(3)) / 4],
  ['notch', sdf.box(2).subtract(sdf.sphere(1).translate(1, 1, 1)), 8 - PI / 6],
  ['twist', sdf.box([1, 3, 0.5]).twist(1), 1.5],
  ['stretched half ball', sdf.sphere(1).intersect(sdf.plane()).scale([3, 1, 0.5]), PI],
])('%s is closed, and within a hundredth of its volume at resolution 128', (_name, shape, volume) => {
  const mesh = sdf.meshShape(shape, { resolution: 128 });
  expect(abs(volumeOf(mesh) / volume - 1)).toBeLessThan(0.01);
  expect(faultyEdges(mesh)).toBe(0);
});

test.each([
  [0, 0, 0],
  [0, PI / 4, 0],
  [0.3, 0.5, 0.7],
  [1, 2, 3],
])('a box turned by %d, %d, %d keeps its corners and edges', (...angles) => {
  const mesh = sdf.meshShape(sdf.box([2, 1.3, 1.7]).rotate(...angles), { resolution: 24 });
  const points = pointsOf(mesh.positions);
  for (let corner = 0; corner < 8; corner++) {
    const place = new Vector3(corner & 1 ? 1 : -1, corner & 2 ? 0.65 : -0.65, corner & 4 ? 0.85 : -0.85).applyEuler(
      new Euler(...angles, 'ZYX'),
    );
    expect(min(...points.map((point) => point.distanceTo(place)))).toBeLessThan(0.005);
  }
  expect(volumeOf(mesh) / (2 * 1.3 * 1.7)).toBeCloseTo(1, 3);
});

test('normals point outwards, and colours and parameters are the shape’s', () => {
  const radius = sdf.parameter('radius', { value: 1, min: 0, max: 3 });
  const mesh = sdf.meshShape(sdf.sphere(radius).color('#f00').translate(5, 0, 0).union(sdf.sphere(2).color('#00f')), {
    resolution: 60,
    parameters: { radius: 2 },
  });
  const [normals, colors] = [pointsOf(mesh.normals), pointsOf(mesh.colors)];
  const errors = pointsOf(mesh.positions).map((point, at) => {
    const red = Number(point.x > 2.5);
    point.x -= 5 * red;
    return normals[at].distanceTo(point.divideScalar(2)) + colors[at].distanceTo(new Vector3(red, 0, 1 - red));
  });
  expect(Math.max(...errors)).toBeLessThan(0.01);
});

test.each([...Array(isThorough ? 40 : 2).keys()])(
  'random trees mesh closed, and pruning changes no value, from seed %i0',
  (batch) => {
    for (let seed = 10 * batch; seed < 10 * batch + 10; seed++) {
      const shape = randomShape(seed, 2);
      const mesh = sdf.meshShape(shape, { resolution: 32 });
      expect([faultyEdges(mesh), volumeOf(mesh) >= 0], `seed ${seed}`).toEqual([0, true]);
      const { distance, slope } = sdf.compileShape(shape);
      const values = sdf.sampleChunk(shape, { cell: 0.125, min: [-8, -8, -8], size: [16, 16, 16] });
      const place = (index) => (index % 20) / 8 - 1.25;
      const isWrong = (value, at) =>
        !(abs(value - distance(place(at), place((at / 20) | 0), place((at / 400) | 0))) < 2e-5 * slope);
      expect(values.filter(isWrong), `seed ${seed}`).toHaveLength(0);
    }
  },
);

const pair = sdf.smoothUnion(0.2, sdf.sphere(1).translate(2, 0, 0), sdf.box(2).translate(-2, 0, 1));

test.each([
  ['a small scale', pair.scale(0.2)],
  ['a twist', pair.twist(6).scale(0.4)],
  ['a folded repeat', sdf.sphere(0.05).translate(0.4, 0, 0).mirror('x').repeat(1.1, [4, 1, 1])],
])('pruning changes no value under %s', (_name, shape) => {
  const { distance } = sdf.compileShape(shape);
  const values = sdf.sampleChunk(shape, { cell: 1 / 16, min: [-14, -14, -14], size: [28, 28, 28] });
  const place = (index) => (index & 31) / 16 - 1;
  expect(
    values.filter((value, at) => abs(value - distance(place(at), place(at >> 5), place(at >> 10))) > 1e-4),
  ).toHaveLength(0);
});

test('noise finer than the lattice, which makes every pattern of corners, is still a manifold', () => {
  const mesh = sdf.meshShape(sdf.sphere(0.5).noise({ amplitude: 0.8, frequency: 30 }), { resolution: 40 });
  expect(mesh.indices.length).toBeGreaterThan(50_000);
  expect(faultyEdges(mesh)).toBe(0);
});

test('chunks meet exactly, carved or not, and corners away from the carving stay sharp', () => {
  const between = randomNumbers(3);
  const bumps = Array.from({ length: 8 }, () =>
    sdf.sphere(0.2).translate(between(-0.4, 0.4), 0.65, between(-0.4, 0.4)),
  );
  const shape = sdf
    .box(1.3)
    .smoothUnion(0.1, ...bumps)
    .rotate(0, 0.4, 0);
  const chunks = [...Array(8).keys()].map((at) => ({
    cell: 0.1,
    min: [at & 1, at & 2, at & 4].map((bit) => (bit ? 0 : -13)),
    size: [13, 13, 13],
  }));
  const whole = chunks.map((chunk) => sdf.meshChunk(shape, chunk));
  const carved = chunks.map((chunk) => {
    const values = sdf.sampleChunk(shape, chunk).map((value, at) => {
      const [x, y, z] = [1, 17, 289].map(
        (stride, axis) => ((Math.floor(at / stride) % 17) - sdf.SAMPLE_MARGIN + chunk.min[axis]) * 0.1,
      );
      const depth = 0.41 - Math.hypot(x, y + 0.65, z);
      return depth > -0.2 ? Math.max(value, depth) : value;
    });
    return sdf.meshChunk(shape, chunk, { values });
  });
  expect([faultyEdges(...whole), faultyEdges(...carved)]).toEqual([0, 0]);
  const total = (meshes) => meshes.reduce((sum, mesh) => sum + volumeOf(mesh), 0);
  expect((total(whole) - total(carved)) / ((2 / 3) * PI * 0.41 ** 3)).toBeCloseTo(1, 0.7);
  const corner = new Vector3(0.65, -0.65, 0.65).applyEuler(new Euler(0, 0.4, 0));
  expect(
    min(...carved.flatMap((mesh) => pointsOf(mesh.positions)).map((point) => point.distanceTo(corner))),
  ).toBeLessThan(0.005);
});

test('what cannot be meshed is refused', () => {
  expect(() => sdf.meshShape(sdf.plane())).toThrow('no end');
  expect(() => sdf.meshShape(sdf.sphere(1), { resolution: 1e5 })).toThrow('from 2 to 1024');
  expect(() => sdf.meshShape(sdf.sphere(1).translate(1, 1, 1).repeat(3, [1000, 1000, 1000]))).toThrow('operations');
});
