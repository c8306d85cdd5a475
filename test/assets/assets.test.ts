import { describe, expect, test } from 'vitest';
import { MATERIAL_NAMES, paintMaterial } from '../../src/assets/built-in-materials.ts';
import { BUILT_IN_MODELS } from '../../src/assets/built-in-models.ts';
import { MeshBuilder } from '../../src/assets/mesh-builder.ts';
import { Texel } from '../../src/assets/paint.ts';
import { PAINTERS } from '../../src/assets/painters.ts';
import { physgunMeshes } from '../../src/assets/physgun-model.ts';
import { addBox, addLathe, addSphere } from '../../src/assets/shapes.ts';
import { createRandom, nextRandom } from '../../src/core/random.ts';
import { dot, trianglesOf, volumeOf } from './triangles.ts';

describe.each(MATERIAL_NAMES)('the texture %s', (name) => {
  test('repeats in both directions (seed 5)', () => {
    const random = createRandom(5);
    const paint = (u, v) => {
      const texel = new Texel();
      PAINTERS[name](texel, u, v);
      return [texel.red, texel.green, texel.blue, texel.alpha * 255];
    };
    for (let n = 0; n < 500; n++) {
      const [u, v] = [nextRandom(random), nextRandom(random)];
      const expected = paint(u, v).map((value) => expect.closeTo(value, 3));
      expect(paint(u + 1, v)).toEqual(expected);
      expect(paint(u, v + 1)).toEqual(expected);
    }
  });

  test('has detail', () => {
    const [{ data }] = paintMaterial(name).levels;
    expect(new Set(new Uint32Array(data.buffer)).size).toBeGreaterThan(4);
  });
});

describe('shapes enclose their closed-form volume', () => {
  const volume = (add) => {
    const builder = new MeshBuilder().place([3, -1, 2]);
    add(builder);
    return volumeOf([builder.build()]);
  };

  test('a box', () => expect(volume((builder) => addBox(builder, [1, 2, 3]))).toBeCloseTo(6, 5));

  test('a bevelled cube', () => {
    const [bevel, inner] = [0.1, 0.8];
    const expected = inner ** 3 + 6 * inner ** 2 * bevel + 6 * inner * bevel ** 2 + (8 * bevel ** 3) / 6;
    expect(volume((builder) => addBox(builder, [1, 1, 1], { bevel }))).toBeCloseTo(expected, 5);
  });

  test('a square pyramid', () => {
    const outline = [
      [0, 0],
      [1, 0],
      [0, 3],
    ];
    expect(volume((builder) => addLathe(builder, outline, { sides: 4 }))).toBeCloseTo(2, 5);
  });

  test('a sphere', () => expect(volume((builder) => addSphere(builder, 1, 128))).toBeCloseTo((4 * Math.PI) / 3, 1));
});

describe('models', () => {
  test.each([
    ['cube', 0.8],
    ['ball', 0.6],
  ])('%s fills its size of %f m', (name, size) => {
    const model = BUILT_IN_MODELS[name];
    const corners = model
      .meshes()
      .flatMap(trianglesOf)
      .flatMap((triangle) => triangle.corners);
    expect(model.size).toEqual({ x: size, y: size, z: size });
    for (const axis of [0, 1, 2]) {
      expect(Math.max(...corners.map((corner) => corner[axis]))).toBeCloseTo(size / 2, 2);
      expect(Math.min(...corners.map((corner) => corner[axis]))).toBeCloseTo(-size / 2, 2);
    }
  });

  test('every triangle is wound as its normals say', () => {
    for (const mesh of [...BUILT_IN_MODELS.cube.meshes(), ...BUILT_IN_MODELS.ball.meshes(), ...physgunMeshes()]) {
      const agreement = trianglesOf(mesh).flatMap(({ vertices, normal }) =>
        vertices.map((index) => dot(normal, mesh.normals.subarray(3 * index))),
      );
      expect(Math.min(...agreement)).toBeGreaterThan(0.7);
    }
  });
});
