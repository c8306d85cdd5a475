import { encode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { memoryFiles, openWorld } from '../../src/engine/index.ts';
import { blockMeshes } from '../../src/layers/voxel/pictures/block-meshes.ts';
import { fitPicture, pictureNamed, picturesOf } from '../../src/layers/voxel/pictures/block-pictures.ts';
import { BlockTable } from '../../src/layers/voxel/types/block-table.ts';
import { toneOf } from '../../src/layers/voxel/types/block-tones.ts';
import { daylightAt, hourAt } from '../../src/world/day-cycle.ts';
import { DEFAULT_ENVIRONMENT } from '../../src/world/default-environment.ts';

const table = new BlockTable();
const withBlock = (texture, files = {}) =>
  openWorld({ version: 1, layers: [{ kind: 'voxel', blocks: { own: { texture } } }] }, { files: memoryFiles(files) });

describe('pictures', () => {
  test('each built-in cube is near its tone, and only see-through blocks have holes', () => {
    for (const block of table.families.map((name) => table.type(name))) {
      const [top, side] = picturesOf(block).map((name) => pictureNamed(name, table));
      const isSolid = side.data.every((byte, at) => at % 4 < 3 || byte === 255);
      expect([block.name, isSolid]).toEqual([block.name, block.look === 'opaque']);
      if (block.shape !== 'cube' || block.light > 0) continue;
      const gap = (picture) =>
        Math.max(...toneOf(block).map((part, n) => Math.abs(part - fitPicture(picture, 1).data[n])));
      expect(Math.min(gap(top), gap(side)), block.name).toBeLessThan(block.name.endsWith('_ore') ? 60 : 30);
    }
  });

  test('shrinking averages light, and clear texels lend no colour', () => {
    const shrunk = (...bytes) => [...fitPicture({ width: 2, height: 1, data: Uint8Array.from(bytes) }, 1).data];
    expect(shrunk(0, 0, 0, 255, 255, 255, 255, 255)).toEqual([188, 188, 188, 255]);
    expect(shrunk(0, 255, 0, 0, 255, 0, 0, 255)).toEqual([255, 0, 0, 128]);
  });

  test("a user's picture is a file of the world, whatever its size", async () => {
    const png = encode({ width: 600, height: 7, channels: 1, data: new Uint8Array(4200).fill(90) });
    const world = await withBlock('art/Own.PNG', { 'art/Own.PNG': png });
    expect((await world.usedFiles()).map(({ name }) => name)).toEqual(['art/Own.PNG']);
    const { width, data } = world.layers[0].layer.table.pictures.get('art/Own.PNG');
    expect([width, ...data.subarray(-4)]).toEqual([256, 90, 90, 90, 255]);
  });

  test('a wrong name, a missing file and a broken one are each refused', async () => {
    await expect(withBlock('plank')).rejects.toThrow(/own\.texture.*Did you mean "planks"/);
    await expect(withBlock({ top: 'dirt', side: 'plank' })).rejects.toThrow(/Did you mean "planks"/);
    await expect(withBlock('gone.png')).rejects.toThrow(/gone\.png/);
    await expect(withBlock('bad.png', { 'bad.png': 'text' })).rejects.toThrow(/bad\.png.*not a PNG/);
  });

  test("blocks' meshes enclose their volume, with no face between cubes", () => {
    const cells = [
      [-0.5, 0, 0, 'stone'],
      [0.5, 0, 0, 'grass'],
      [3.5, 0, 0, 'brick_slab[top]'],
    ];
    let [volume, triangles] = [0, 0];
    for (const { positions, indices } of blockMeshes(cells, table)) {
      for (let at = 0; at < indices.length; at += 3, triangles++) {
        const [a, b, c] = [0, 1, 2].map((n) => positions.subarray(3 * indices[at + n]));
        for (const n of [0, 1, 2])
          volume += (a[n] * (b[(n + 1) % 3] * c[(n + 2) % 3] - b[(n + 2) % 3] * c[(n + 1) % 3])) / 6;
      }
    }
    expect(volume).toBeCloseTo(2.5);
    expect(triangles).toBe(2 * (10 + 6));
  });
});

describe('the day', () => {
  const environmentOf = async (terrain, environment) =>
    (await openWorld({ version: 1, environment, layers: [{ kind: 'voxel', terrain }] })).environment;

  test('the hour follows the seconds of play', () => {
    expect(hourAt({ length: 240, start: 23 }, 30)).toBeCloseTo(2);
    expect(hourAt({ length: 0, start: 7 }, 999, -8)).toBe(23);
  });

  test('noon is the environment as written, the light never jumps, and it always comes from above', () => {
    expect(daylightAt(DEFAULT_ENVIRONMENT, 12).sun.color[0]).toBeCloseTo(DEFAULT_ENVIRONMENT.sun.color[0]);
    const lightAt = (minute) => {
      const { sun, ambient, sky } = daylightAt(DEFAULT_ENVIRONMENT, (minute / 60) % 24);
      expect(sun.direction.y).toBeGreaterThanOrEqual(0);
      return [sun.color[0] * sun.direction.x, ...ambient.above, ...sky.horizon];
    };
    for (let minute = 0; minute < 1440; minute++) {
      const next = lightAt(minute + 1);
      expect(Math.max(...lightAt(minute).map((part, n) => Math.abs(part - next[n])))).toBeLessThan(0.1);
    }
    expect([0, 12].map((hour) => daylightAt(DEFAULT_ENVIRONMENT, hour).stars)).toEqual([1, 0]);
  });

  test('terrain wishes for a day and exponential fog, and a world file decides', async () => {
    expect(await environmentOf({})).toMatchObject({ day: { length: 1200, start: 9 }, fog: { gradient: 6 } });
    expect((await environmentOf(undefined)).day).toBeUndefined();
    expect((await environmentOf({}, { day: false })).day).toBeUndefined();
    expect((await environmentOf({}, { sun: { direction: [0, 1, 0] } })).day).toBeUndefined();
    const asked = { day: { length: 60, start: 18 }, fog: { gradient: 2 } };
    expect(await environmentOf(undefined, asked)).toMatchObject(asked);
  });
});
