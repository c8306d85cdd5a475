import { Euler, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { Contents, InputError, packBrushes } from '../../src/engine/index.ts';
import { boxCorners, bruteSweep, solidOf, solidsOf } from '../support/brute-force.ts';
import { box, FLOOR, playBlocks } from '../support/play.ts';
import { seeded } from '../support/seeded.ts';
import { simulateSolids } from '../support/solids-world.ts';

const DOWN = { x: 0, y: -1, z: 0 };

function randomScene(random) {
  const brushes = Array.from({ length: 30 }, () => {
    const center = random.vector(-8, 8);
    const half = random.vector(0.2, 2);
    const cuts = Array.from({ length: random.pick([0, 1, 3, 6]) }, () => {
      const normal = random.direction();
      return [...normal, normal.dot(center) + random.between(0.1, 1)];
    });
    return {
      min: [...center.clone().sub(half)],
      max: [...center.clone().add(half)],
      cuts,
      contents: Contents.Solid,
      material: 0,
    };
  });
  const positions = [];
  const indices = [];
  for (let i = 0; i < 49; i++) {
    positions.push((i % 7) * 3 - 9, random.between(-9, -6), Math.floor(i / 7) * 3 - 9);
    if (i % 7 < 6 && i < 42) indices.push(i, i + 7, i + 1, i + 1, i + 7, i + 8);
  }
  const patch = {
    positions: Float32Array.from(positions),
    indices: Uint16Array.from(indices),
    contents: Contents.Solid,
    material: 1,
  };
  return { brushes: packBrushes(brushes), patches: [patch], materials: ['rock', 'soil'] };
}

/** Each gives our answer, and the same shape as brute force takes it. */
const SHAPES = {
  ray: (sim, cast) => [sim.castRay(cast), {}],
  sphere(sim, cast, random) {
    const radius = random.between(0.05, 1);
    return [sim.castSphere({ ...cast, radius }), { radius }];
  },
  'upright box'(sim, cast, random) {
    const halfExtents = random.vector(0.05, 1);
    return [sim.castBox({ ...cast, halfExtents }), { corners: boxCorners(halfExtents) }];
  },
  'turned box'(sim, cast, random) {
    const [halfExtents, rotation] = [random.vector(0.05, 1), random.rotation()];
    return [sim.castBox({ ...cast, halfExtents, rotation }), { corners: boxCorners(halfExtents, rotation) }];
  },
};

function compareCasts(sim, solids, shape, random) {
  const outcomes = { hit: 0, miss: 0, inside: 0 };
  for (let i = 0; i < 400; i++) {
    // Short casts take another route through the code than long ones.
    const cast = { from: random.vector(-9, 9), direction: random.direction(), maxDistance: random.pick([1.4, 6, 25]) };
    const [hit, same] = SHAPES[shape](sim, cast, random);
    const expected = bruteSweep(solids, { ...cast, range: cast.maxDistance, ...same });
    if (expected === Infinity) expect(hit, `cast ${i}`).toBeUndefined();
    else expect(hit?.distance, `cast ${i}`).toBeCloseTo(expected, 3);
    if (hit) expect(hit.startedInside, `cast ${i}`).toBe(expected === 0);
    if (hit && !hit.startedInside) expect(cast.direction.dot(hit.normal)).toBeLessThan(0);
    outcomes[hit ? (hit.startedInside ? 'inside' : 'hit') : 'miss']++;
  }
  expect(Math.min(outcomes.hit, outcomes.miss)).toBeGreaterThan(40);
  expect(outcomes.inside).toBeGreaterThan(5);
}

describe.each(Object.keys(SHAPES))('a %s agrees with brute force', (shape) => {
  test.each([1, 2])('on brushes and terrain, seed %i', async (seed) => {
    const random = seeded(seed);
    const scene = randomScene(random);
    compareCasts(await simulateSolids(scene), solidsOf(scene, Contents.Solid), shape, random);
  });

  test('on turned cube props, seed 3', async () => {
    const random = seeded(3);
    const props = Array.from({ length: 40 }, () => ({
      at: [...random.vector(-8, 8)],
      size: [...random.vector(0.5, 4)],
      rotate: [...random.vector(-180, 180)],
    }));
    const solids = props.map(({ at, size, rotate }) => {
      const rotation = new Quaternion().setFromEuler(
        new Euler(...rotate.map((degrees) => (degrees * Math.PI) / 180), 'YXZ'),
      );
      const corners = boxCorners(new Vector3(...size).multiplyScalar(0.5), rotation);
      return solidOf(corners.map((corner) => corner.add(new Vector3(...at))));
    });
    compareCasts((await playBlocks({ boxes: [] }, { props })).sim, solids, shape, random);
  });
});

describe('against a ball prop of radius 1', () => {
  const world = { props: [{ id: 'b', model: 'ball', radius: 1, at: [0, 5, 0] }] };
  const from = { x: 0.6, y: 10, z: 0 };

  test('a ray and a sphere stop where Pythagoras says', async () => {
    const { sim } = await playBlocks({}, world);
    const ray = sim.castRay({ from, direction: DOWN });
    expect(ray).toMatchObject({ prop: 'b', distance: expect.closeTo(4.2, 9), normal: { x: expect.closeTo(0.6, 9) } });
    expect(sim.castSphere({ from, direction: DOWN, radius: 0.5 }).distance).toBeCloseTo(
      5 - Math.sqrt(1.5 ** 2 - 0.36),
      9,
    );
  });

  test('a box meets it with a face, an edge, or the edge that its rotation brings down', async () => {
    const { sim } = await playBlocks({}, world);
    const cast = (x, rotation) =>
      sim.castBox({ from: { ...from, x }, direction: DOWN, halfExtents: { x: 0.5, y: 0.5, z: 0.5 }, rotation });
    expect(cast(0.3).distance).toBeCloseTo(3.5, 6);
    expect(cast(1.1)).toMatchObject({ distance: expect.closeTo(3.7, 6), normal: { y: expect.closeTo(0.8, 5) } });
    const tilted = new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), Math.PI / 4);
    expect(cast(0, tilted).distance).toBeCloseTo(4 - Math.SQRT1_2, 6);
  });

  test('a cast can pass through it', async () => {
    const { sim } = await playBlocks({}, world);
    expect(sim.castRay({ from, direction: DOWN, ignoreProp: 'b' })).toMatchObject({ layer: 'blocks-0', distance: 10 });
    expect(sim.castRay({ from, direction: DOWN, props: false }).prop).toBeUndefined();
  });
});

test('nothing slips through, or catches on, the joint between two floor boxes', async () => {
  const { sim } = await playBlocks({ boxes: [box([-400, -9, -400], [0, 0, 400]), box([0, -9, -400], [400, 0, 400])] });
  expect(sim.castRay({ from: { x: 0, y: 2, z: 0 }, direction: DOWN }).distance).toBeCloseTo(2, 12);
  const along = { from: { x: -3, y: 0.5, z: 0 }, direction: { x: 1, y: 0, z: 0 }, maxDistance: 6 };
  expect(sim.castSphere({ ...along, radius: 0.5 })).toBeUndefined();
  expect(sim.castBox({ ...along, halfExtents: { x: 0.5, y: 0.5, z: 0.5 } })).toBeUndefined();
});

test('a hit names its layer and material, and layers move by their offset', async () => {
  const slab = (material) => [{ min: [-1, -1, -1], max: [1, 0, 1], material }];
  const layers = [
    { kind: 'blocks', boxes: slab('grass') },
    { kind: 'blocks', id: 'roof', at: [1, 3, 0], boxes: slab('brick') },
  ];
  const { sim } = await playBlocks({}, { layers });
  const below = (x) => sim.castRay({ from: { x, y: 9, z: 0 }, direction: DOWN, maxDistance: 10 });
  expect(below(-0.5)).toMatchObject({ layer: 'blocks-0', material: 'grass', position: { y: expect.closeTo(0) } });
  expect(below(0.5)).toMatchObject({ layer: 'roof', material: 'brick', position: { y: expect.closeTo(3) } });
});

test('a ray passes a player clip and water unless its mask asks for them', async () => {
  const blocks = {
    boxes: [FLOOR, { min: [-1, 4, -1], max: [1, 5, 1], material: 'clip' }],
    water: [{ min: [-1, 0, -1], max: [1, 2, 1] }],
  };
  const { sim } = await playBlocks(blocks);
  const height = (mask) =>
    sim.castRay({ from: { x: 0, y: 9, z: 0 }, direction: DOWN, maxDistance: 10, mask }).position.y;
  expect([undefined, Contents.BlocksPlayers, Contents.Water].map(height)).toEqual(
    [0, 5, 2].map((y) => expect.closeTo(y)),
  );
});

test('the ground check has a footprint, a reach and a steepest slope', async () => {
  const { sim } = await playBlocks({
    boxes: [{ min: [-1, -1, -1], max: [1, 0, 1] }],
    ramps: [{ min: [10, 0, -1], max: [11, 2, 1], rises: '+x' }],
  });
  const check = (x, y, rest = {}) => sim.checkGround({ position: { x, y, z: 0 }, ...rest });
  expect(check(0, 0.08)).toMatchObject({
    distance: expect.closeTo(0.08),
    position: { y: expect.closeTo(0) },
    normal: { y: 1 },
  });
  expect(check(0, 0.12)).toBeUndefined();
  expect(check(1.4, 0)).toBeDefined();
  expect(check(1.42, 0)).toBeUndefined();
  expect(check(10, 0.85)).toBeUndefined();
  expect(check(10, 0.85, { maxSlope: 1.2 })).toBeDefined();
});

test('a cast with bad numbers is refused', async () => {
  const { sim } = await playBlocks();
  const from = { x: 0, y: 1, z: 0 };
  expect(() => sim.castRay({ from, direction: { x: 0, y: 0, z: 0 } })).toThrow(InputError);
  expect(() => sim.castRay({ from: [0, 1, 0], direction: DOWN })).toThrow('{ x, y, z }');
  expect(() => sim.castSphere({ from, direction: DOWN, radius: Number.NaN })).toThrow('radius');
});
