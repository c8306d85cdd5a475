import { describe, expect, test } from 'vitest';
import { paintMaterial } from '../../src/assets/built-in-materials.ts';
import { GERSTNER_WAVES } from '../../src/render/shaders/waves.ts';
import { TILE_PATTERNS } from '../../src/render/tile-patterns.ts';
import { subdivideWater, WATER_TRIANGLE_BUDGET, waterCellSize } from '../../src/render/water-mesh.ts';
import { mean } from './pictures.ts';

/** Level rectangles, each `[x0, z0, x1, z1]`, that share no vertices. */
function water(...rectangles) {
  return {
    positions: Float32Array.from(
      rectangles.flatMap(([x0, z0, x1, z1]) => [x0, 0, z0, x0, 0, z1, x1, 0, z1, x1, 0, z0]),
    ),
    uvs: new Float32Array(rectangles.length * 8),
    material: { shading: 'water' },
    indices: Uint32Array.from(rectangles.flatMap((_, n) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * n + corner))),
  };
}

describe('water', () => {
  test('waves move everything but the outline, across a seam too', () => {
    const mesh = water([0, 0, 5, 7], [5, 0, 12, 7]);
    const { positions, swell, indices } = subdivideWater(mesh, waterCellSize([mesh]));
    for (const [n, moves] of swell.entries()) {
      const [x, , z] = positions.subarray(3 * n);
      expect(moves, `${x} ${z}`).toBe(x > 0 && x < 12 && z > 0 && z < 7 ? 1 : 0);
    }
    let area = 0;
    for (let n = 0; n < indices.length; n += 3) {
      const [[ax, , az], [bx, , bz], [cx, , cz]] = [0, 1, 2].map((k) => positions.subarray(3 * indices[n + k]));
      area += ((bz - az) * (cx - ax) - (bx - ax) * (cz - az)) / 2;
      expect(Math.hypot(bx - ax, bz - az)).toBeLessThan(0.6);
    }
    expect(area).toBeCloseTo(84, 3);
  });

  test('a seam whose sides have different vertices stays put', () => {
    const { positions, swell } = subdivideWater(water([0, 0, 5, 7], [5, 1.3, 9, 4.1]), 0.5);
    expect(swell.filter((moves, n) => moves && positions[3 * n] === 5).length).toBe(0);
  });

  test.each([
    ['an ocean', [-2e4, -2e4, 2e4, 2e4]],
    ['a gutter', [0, 0, 9000, 0.1]],
  ])('%s keeps to the budget', (_, rectangle) => {
    const mesh = water(rectangle);
    const triangles = subdivideWater(mesh, waterCellSize([mesh])).indices.length / 3;
    expect(triangles).toBeLessThanOrEqual(WATER_TRIANGLE_BUDGET + 2);
    expect(triangles).toBeGreaterThan(WATER_TRIANGLE_BUDGET / 10);
  });

  test('no wave is a whole number of times as long as another, and together they never curl over', () => {
    expect(GERSTNER_WAVES.length).toBe(6);
    for (const [n, { length }] of GERSTNER_WAVES.entries()) {
      for (const other of GERSTNER_WAVES.slice(n + 1)) {
        expect(Math.abs(length / other.length - Math.round(length / other.length))).toBeGreaterThan(0.05);
      }
    }
    expect(GERSTNER_WAVES.reduce((sum, { height, length }) => sum + (2 * Math.PI * height) / length, 0)).toBeLessThan(
      1,
    );
  });
});

test.each([...TILE_PATTERNS])(
  'the tiles of %s are varied along the joints that it is painted with',
  (name, [columns, rows, stagger]) => {
    const [{ width, data }] = paintMaterial(name).levels;
    const height = (u, v) =>
      data[4 * (Math.floor((v % 1) * width) * width + Math.floor((((u % 1) + 1) % 1) * width)) + 3];
    for (let row = 0; row < rows; row++) {
      const heights = (across, down) =>
        mean(
          Array.from({ length: columns }, (_, column) =>
            height((column + across - row * stagger) / columns, (row + down) / rows),
          ),
        );
      expect(Math.max(heights(0, 0.5), Math.min(heights(0.5, 0), heights(0.5, rows / width)))).toBeLessThan(
        heights(0.5, 0.5) - 20,
      );
    }
  },
);
