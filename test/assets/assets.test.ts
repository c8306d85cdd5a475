import { describe, expect, test } from 'vitest';
import { MATERIAL_NAMES, paintMaterial } from '../../src/assets/built-in-materials.ts';
import { MeshBuilder } from '../../src/assets/mesh-builder.ts';
import { Texel } from '../../src/assets/paint.ts';
import { PAINTERS } from '../../src/assets/painters.ts';
import { addBox, addLathe, addPrism, addRoundedBox, addSphere } from '../../src/assets/shapes.ts';
import { createRandom, nextRandom } from '../../src/core/random.ts';
import { volumeOf } from './triangles.ts';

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

  test('a rounded cube', () => {
    const [radius, inner] = [0.1, 0.8];
    const expected =
      inner ** 3 + 6 * inner ** 2 * radius + 3 * inner * Math.PI * radius ** 2 + (4 * Math.PI * radius ** 3) / 3;
    expect(volume((builder) => addRoundedBox(builder, [1, 1, 1], radius))).toBeCloseTo(expected, 2);
  });

  test('a prism', () => {
    expect(
      volume((builder) =>
        addPrism(
          builder,
          [
            [-1, -1],
            [2, -1],
            [-1, 3],
          ],
          5,
        ),
      ),
    ).toBeCloseTo(30, 4);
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
