import { describe, expect, test } from 'vitest';
import { decodeDxt } from '../../src/assets/dxt.ts';
import { InputError } from '../../src/core/errors.ts';
import { bytesSource } from '../../src/core/files.ts';
import { readTexture } from '../../src/layers/source/index.ts';
import { plainVtf, writeVtf } from '../support/vtf-writer.ts';
import { pack } from '../support/zip-writer.ts';
import { inspect, runCloned } from './open.ts';

const read = (bytes) => readTexture(bytesSource('a.vtf', bytes), runCloned);

describe('VTF', () => {
  test.each([
    [0, 'RGBA8888', [1, 2, 3, 4], [1, 2, 3, 4]],
    [1, 'ABGR8888', [1, 2, 3, 4], [4, 3, 2, 1]],
    [2, 'RGB888', [1, 2, 3], [1, 2, 3, 255]],
    [3, 'BGR888', [1, 2, 3], [3, 2, 1, 255]],
    [4, 'RGB565', [0x1f, 0x04], [255, 130, 0, 255]],
    [5, 'I8', [9], [9, 9, 9, 255]],
    [6, 'IA88', [9, 7], [9, 9, 9, 7]],
    [7, 'P8', [9], [9, 9, 9, 255]],
    [8, 'A8', [9], [0, 0, 0, 9]],
    [9, 'RGB888_BLUESCREEN', [255, 0, 0], [255, 0, 0, 255]],
    [10, 'BGR888_BLUESCREEN', [255, 0, 0], [0, 0, 0, 0]],
    [11, 'ARGB8888', [1, 2, 3, 4], [2, 3, 4, 1]],
    [12, 'BGRA8888', [1, 2, 3, 4], [3, 2, 1, 4]],
    [16, 'BGRX8888', [1, 2, 3, 4], [3, 2, 1, 255]],
    [17, 'BGR565', [0x1f, 0x04], [0, 130, 255, 255]],
    [18, 'BGRX5551', [0x00, 0x7c], [255, 0, 0, 255]],
    [19, 'BGRA4444', [0x21, 0x43], [51, 34, 17, 68]],
    [21, 'BGRA5551', [0xe0, 0x03], [0, 255, 0, 0]],
    [22, 'UV88', [1, 2], [1, 2, 0, 255]],
    [23, 'UVWQ8888', [1, 2, 3, 4], [1, 2, 3, 4]],
    [24, 'RGBA16161616F', pack('hhhh', 0x4400, 0x3800, 0xbc00, 0x3400), [255, 188, 0, 64]],
    [25, 'RGBA16161616', pack('hhhh', 8192, 2048, 0, 0xffff), [255, 188, 0, 255]],
    [26, 'UVLX8888', [1, 2, 3, 4], [1, 2, 3, 255]],
  ])('format %i, %s', async (format, name, pixel, rgba) => {
    const bytes = writeVtf({ width: 2, height: 1, format, mips: [[...pixel, ...pixel]] });
    expect(await read(bytes)).toMatchObject({ format: 'rgba8', levels: [{ data: Uint8Array.of(...rgba, ...rgba) }] });
    expect(await inspect(bytes, 'a.vtf')).toMatchObject({ type: 'texture', format: name, meanRgb: rgba.slice(0, 3) });
  });

  test.each([
    [13, 'dxt1', 8],
    [20, 'dxt1', 8],
    [14, 'dxt3', 16],
    [15, 'dxt5', 16],
  ])('format %i stays %s', async (format, name, block) => {
    const mips = [2, 1, 1].map((blocks, level) => new Uint8Array(blocks * block).fill(level + 1));
    expect(await read(writeVtf({ width: 8, height: 4, format, mips, flags: 4 }))).toEqual({
      format: name,
      levels: mips.map((data, level) => ({ width: 8 >> level, height: 4 >> level, data })),
      clampU: true,
      clampV: false,
    });
  });

  test.each([
    [0, 1],
    [1, 7],
    [2, 6],
    [3, 1],
    [4, 7],
    [5, 6],
  ])('7.%i with %i faces gives the first of each level', async (minor, faces) => {
    const level = (pixels, shade) => Buffer.alloc(pixels * faces * 3, 99).fill(shade, 0, pixels);
    const flags = faces > 1 ? 0x4000 : 0;
    const bytes = writeVtf({
      width: 2,
      height: 2,
      format: 5,
      minor,
      frames: 3,
      flags,
      mips: [level(4, 10), level(1, 20)],
    });
    expect((await read(bytes)).levels.map(({ data }) => data.at(-2))).toEqual([10, 20]);
    expect(await inspect(bytes, 'a')).toMatchObject({
      version: `7.${minor}`,
      mips: 2,
      frames: 3,
      faces,
      meanRgb: [10, 10, 10],
    });
  });

  test.each([
    ['version 7.6', 8, 6],
    ['pixel format 99', 52, 99],
    ['0×0', 16, 0],
    ['truncated', 24, 9],
    ['console', 0, 0x58465456],
  ])('refuses: %s', async (words, at, value) => {
    const bytes = plainVtf([1, 2, 3]);
    bytes.writeUInt32LE(value, at);
    await expect(read(bytes)).rejects.toThrow(new RegExp(`^a.vtf: .*${words}`));
  });

  test('any cut, or any spoilt byte, reads or gives an InputError', async () => {
    const original = writeVtf({
      width: 4,
      height: 4,
      format: 15,
      minor: 4,
      mips: [Buffer.alloc(16), Buffer.alloc(16)],
    });
    for (let at = 0; at < original.length; at++) {
      await expect(read(original.subarray(0, at))).rejects.toBeInstanceOf(InputError);
      for (const value of [0, 2, 255]) {
        await inspect(original.with(at, value), 'a.vtf').catch((error) => expect(error).toBeInstanceOf(InputError));
      }
    }
  });
});

describe('DXT', () => {
  const [RED, BLUE] = [0xf800, 0x001f];
  /** Every row runs through the four palette entries. */
  const colors = (first, second) => pack('hhi', first, second, 0xe4e4e4e4);
  const decode = (format, data, width = 4, height = 4) => [...decodeDxt(format, { width, height, data }).data];
  const alphas = (pixels) => pixels.filter((_, index) => index % 4 === 3);

  test('DXT1 has four colours, or three and clear', () => {
    expect(decode('dxt1', colors(RED, BLUE), 4, 1)).toEqual([
      255, 0, 0, 255, 0, 0, 255, 255, 170, 0, 85, 255, 85, 0, 170, 255,
    ]);
    expect(decode('dxt1', colors(BLUE, RED), 4, 1).slice(8)).toEqual([128, 0, 128, 255, 0, 0, 0, 0]);
  });

  test('DXT3 lists its alphas, and always has four colours', () => {
    const pixels = decode('dxt3', Buffer.concat([pack('ii', 0x76543210, 0xfedcba98), colors(BLUE, RED)]));
    expect(alphas(pixels)).toEqual(Array.from({ length: 16 }, (_, step) => step * 17));
    expect(pixels.slice(12, 15)).toEqual([170, 0, 85]);
  });

  test.each([
    [70, 0, [70, 0, 60, 50, 40, 30, 20, 10]],
    [50, 100, [50, 100, 60, 70, 80, 90, 0, 255]],
  ])('DXT5 steps from %i to %i', (first, second, steps) => {
    const choices = Buffer.alloc(6);
    choices.writeUIntLE(0o0123456776543210, 0, 6);
    const pixels = decode('dxt5', Buffer.concat([Buffer.of(first, second), choices, colors(RED, BLUE)]));
    expect(alphas(pixels)).toEqual([...steps, ...steps.toReversed()]);
  });

  test('blocks past the edge are cut off', () => {
    const blocks = Buffer.concat([RED, BLUE, BLUE, RED].map((color) => pack('hhi', color, 0, 0)));
    const reds = decode('dxt1', blocks, 5, 5).filter((_, index) => index % 4 === 0);
    expect(reds.map((red) => red / 255).join('')).toBe(`${'11110'.repeat(4)}00001`);
  });
});
