import * as THREE from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';
import { describe, expect, test } from 'vitest';
import { BUILT_IN_MODELS } from '../../src/assets/built-in-models.ts';
import { outerHull } from '../../src/assets/fit/outer-hull.ts';
import { createRandom, nextRandom } from '../../src/core/random.ts';
import { readModel, writeGlb } from './glb-writer.ts';
import { distanceTo, pointsOf } from './shape-distance.ts';
import { volumeOf } from './triangles.ts';

const DENSITY = 200;
const block = (size, at) => new THREE.BoxGeometry(...size).translate(...at);
const modelOf = (...geometries) => readModel(writeGlb(geometries));
const builtIn = (name) =>
  BUILT_IN_MODELS[name].meshes().map(({ positions, indices }) => ({
    attributes: { position: { array: positions, itemSize: 3 } },
    index: { array: indices },
  }));

function hullVolume(points) {
  const positions = new ConvexGeometry(points).attributes.position.array;
  return volumeOf([{ positions, indices: Uint32Array.from({ length: positions.length / 3 }, (_, n) => n) }]);
}

test.each([1, 2, 3, 4])("a hull has the volume of three.js's, on a lattice too (seed %d)", (seed) => {
  const random = createRandom(seed);
  const value = () => (seed % 2 ? nextRandom(random) * 5 : Math.floor(nextRandom(random) * 6));
  const points = Array.from({ length: 120 }, () => new THREE.Vector3(value(), value(), value()));
  expect(outerHull(points, 500).volume).toBeCloseTo(hullVolume(points), 3);
  expect(outerHull(points, 10).corners.length).toBeLessThanOrEqual(10);
});

test.each([
  ['a box', block([1, 2, 0.5], [3, 3, 3]), { type: 'box', half: { x: 0.5, y: 1, z: 0.25 } }, 1],
  ['a ball', new THREE.SphereGeometry(0.5), { type: 'sphere', radius: 0.5 }, Math.PI / 6],
  ['a drum', new THREE.CylinderGeometry(0.5, 0.5, 2), { type: 'cylinder', radius: 0.5, halfHeight: 1 }, Math.PI / 2],
  ['a flat square', new THREE.PlaneGeometry(2, 1), { type: 'box', half: { x: 1, y: 0.5, z: 0.01 } }, 0.04],
  [
    'a flat disc',
    new THREE.CircleGeometry(1).rotateX(Math.PI / 2),
    { type: 'cylinder', halfHeight: 0.01 },
    Math.PI / 50,
  ],
  ['a cone', new THREE.ConeGeometry(0.5, 2), { type: 'hull' }, Math.PI / 6],
  ['an egg', new THREE.SphereGeometry(0.5).scale(1, 1, 2), { type: 'hull' }, Math.PI / 3],
  ['a drum on its side', new THREE.CylinderGeometry(0.5, 0.5, 2).rotateZ(Math.PI / 2), { type: 'hull' }, Math.PI / 2],
  ['a tilted box', block([1, 1, 1], [0, 0, 0]).rotateX(0.5).rotateY(0.7), { type: 'hull' }, 1],
])('%s is one piece, and weighs what its volume does', async (_name, geometry, shape, volume) => {
  const { shapes, body } = await modelOf(geometry);
  expect(shapes).toMatchObject([shape]);
  expect(Math.abs(body.mass / (volume * DENSITY) - 1)).toBeLessThan(0.1);
});

test('a crate with a frame is still a box', async () => {
  expect((await modelOf(...builtIn('cube'))).shapes).toMatchObject([{ type: 'box' }]);
});

const legs = [-0.9, 0.9].flatMap((x) => [-0.4, 0.4].map((z) => block([0.1, 0.9, 0.1], [x, -0.05, z])));
const cup = [
  [0, -0.5],
  [0.5, -0.5],
  [0.5, 0.5],
  [0.45, 0.5],
  [0.45, -0.45],
  [0, -0.45],
].map((at) => new THREE.Vector2(...at));

describe.each([
  [
    'a table',
    [block([2, 0.1, 1], [0, 0.45, 0]), ...legs],
    [
      [0, 0, 0],
      [0.9, -0.1, 0],
      [0, -0.1, 0.4],
    ],
    0.25,
    5,
  ],
  [
    'an arch',
    [new THREE.TorusGeometry(1, 0.2, 12, 24, Math.PI)],
    [
      [0, -0.3, 0],
      [0.3, -0.4, 0],
    ],
    0.3,
    12,
  ],
  ['a ring', [new THREE.TorusGeometry(1, 0.2, 12, 32)], [[0, 0, 0]], 0.6, 12],
  [
    'a cup',
    [new THREE.LatheGeometry(cup, 24)],
    [
      [0, 0, 0],
      [0, 0.4, 0],
    ],
    0.25,
    12,
  ],
  ['two balls', [-1, 1].map((x) => new THREE.SphereGeometry(0.4).translate(x, 0, 0)), [[0, 0, 0]], 0.5, 2],
  ['a flat frame', [new THREE.RingGeometry(0.7, 1, 4)], [[0, 0, 0]], 0.3, 12],
  ['a tilted sheet', [new THREE.PlaneGeometry(1, 1).rotateX(0.6).rotateY(0.4)], [[0, 0.2, -0.2]], 0.1, 1],
  ['a chair', builtIn('chair'), [[0, 0.25, -0.1]], 0.15, 12],
  ['a sofa', builtIn('sofa'), [[0.2, 0.3, -0.25]], 0.15, 12],
  ['a dinghy', builtIn('dinghy'), [[0, 0.15, 0]], 0.1, 12],
])('%s', (_name, geometries, hollows, clearance, mostPieces) => {
  test('keeps its hollows, in a few solid hulls that cover it, the same each time', async () => {
    const model = await modelOf(...geometries);
    const distance = distanceTo(model.shapes);
    expect(model.shapes.length).toBeLessThanOrEqual(mostPieces);
    for (const { points } of model.shapes) {
      expect(points.length).toBeLessThanOrEqual(3 * 64);
      expect(hullVolume(pointsOf(points))).toBeGreaterThan(1e-6);
    }
    for (const point of hollows) expect(distance(new THREE.Vector3(...point)), `${point}`).toBeGreaterThan(clearance);
    const vertices = pointsOf(model.meshes()[0].positions);
    expect(Math.max(...vertices.map(distance))).toBeLessThan(0.02 * Math.max(...Object.values(model.size)));
    expect((await modelOf(...geometries)).shapes).toEqual(model.shapes);
  });
});

test('a cloud of loose triangles stays within the limits (seed 9)', async () => {
  const random = createRandom(9);
  const specks = Array.from({ length: 150 }, () =>
    new THREE.PlaneGeometry(0.02, 0.02).translate(nextRandom(random), nextRandom(random), nextRandom(random)),
  );
  const { shapes } = await modelOf(...specks);
  expect(shapes.length).toBeLessThanOrEqual(12);
  for (const { points } of shapes) expect(hullVolume(pointsOf(points))).toBeGreaterThan(0);
});
