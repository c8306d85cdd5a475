import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.ts';
import { bytesSource, memoryFiles } from '../../src/core/files.ts';
import { createRandom, nextRandom } from '../../src/core/random.ts';
import { openBsp } from '../../src/layers/source/formats/bsp-file.ts';
import { bzip2Job } from '../../src/layers/source/formats/compression.ts';
import { sourceKind } from '../../src/layers/source/index.ts';
import { createLightProbe } from '../../src/world/environment.ts';
import { box, ramp, roomMap, writeBsp } from '../support/bsp-writer.ts';
import { writeBzip2 } from '../support/bzip2-writer.ts';
import { pack } from '../support/zip-writer.ts';
import { castRay, fromSource, inspect, openMap, runCloned } from './open.ts';

const FURNISHED = {
  brushes: [ramp([64, -32, 0], [192, 32, 64])],
  displacements: [{ min: [-128, 64], max: [0, 192], height: (x, y) => 20 + (x + y) / 8 }],
  entities: [{ classname: 'func_wall', origin: [0, -128, 32], brushes: [box([-8, -8, -8], [8, 8, 8])] }],
  faces: [
    {
      plane: [0, 0, 1, 9],
      corners: [
        [0, 0, 9],
        [0, 9, 9],
        [9, 0, 9],
      ],
      material: 'test/wall',
      flags: 0,
      triangles: [0, 1, 2],
    },
  ],
  light: ([x, y]) => [1 + x / 512, 1 + y / 512, 0.5],
  staticProps: 3,
};

const lumpAt = (bytes, id) => ({ offset: bytes.readInt32LE(8 + id * 16), length: bytes.readInt32LE(12 + id * 16) });

async function experience(bytes, options = undefined) {
  const layer = await openMap(bytes, options);
  const probe = createLightProbe();
  layer.lightAt(probe, fromSource([0, 0, 64]));
  const rays = [
    [128, 0],
    [-64, 128],
    [0, -128],
  ].map(([x, y]) => castRay(layer, [x, y, 200], [x, y, -8]).end);
  const { visibility, ...geometry } = await layer.geometry();
  // Only LDR light has a ceiling.
  for (const { lightmap } of geometry.meshes) delete lightmap?.ceiling;
  const cluster = visibility.clusterAt(fromSource([0, 0, 64]));
  return { geometry, cluster, spawns: layer.spawns, environment: layer.environment, probe, rays };
}

describe('every packaging of a map gives the same world', () => {
  const plain = roomMap(FURNISHED);
  test.each([
    [{ version: 19 }, { version: 19 }],
    [{ version: 21 }, { version: 21, l4d2Header: false }],
    [
      { version: 21, l4d2Header: true },
      { version: 21, l4d2Header: true },
    ],
    [{ lzma: true, pakMethod: 'lzma' }, { lzma: true }],
    [{ pakMethod: 'deflate' }, { lzma: false }],
    [{ hdrOnly: true }, { ldr: false, hdr: true }],
    [{ ambientLayout: 'perLeaf' }, { version: 20 }],
  ])('%j', async (options, facts) => {
    const bytes = roomMap({ ...FURNISHED, ...options });
    expect(await experience(bytes)).toEqual(await experience(plain));
    expect(await inspect(bytes)).toMatchObject({
      ...{ type: 'map', faces: 36 + 5 + 6 + 2, brushes: 8, brushModels: 2, displacements: 1, entities: 3 },
      ...{ staticProps: 3, pakfileEntries: 2, ...facts },
    });
  });

  test('bzip2, whatever the file is called', async () => {
    expect(await experience(writeBzip2(plain))).toEqual(await experience(plain));
  });

  test('bzip2 as the real tool writes it, in two streams', async () => {
    const stream = Buffer.from(
      'QlpoOTFBWSZTWcjLa/AAAPmRgEAAJADQICAAVEMAFKgabIsIsEXCLxF4iwR+F3JFOFCQyMtr8A==',
      'base64',
    );
    const bytes = await bzip2Job.run({ packed: Buffer.concat([stream, stream]), file: 'x' });
    expect(Buffer.from(bytes).toString()).toBe('propyard '.repeat(200));
  });

  test('bzip2 that would swell to 40 GB is stopped at the limit', async () => {
    const fortyMegabytes = Buffer.from(
      'QlpoOTFBWSZTWdjs3f4BMl9ACMAAABAACCAAMMwJqmmgSlFbUBKUV4u5IpwoSGx2bv8A',
      'base64',
    );
    const packed = Buffer.concat(Array(1000).fill(fortyMegabytes));
    await expect(bzip2Job.run({ packed, file: 'x' })).rejects.toThrow('limit of 200 times its size');
  });
});

test('loading reads neither the lighting nor the packed files', async () => {
  const bytes = roomMap();
  const reads = [];
  const read = async (offset, length) => {
    reads.push([offset, offset + length]);
    return bytes.subarray(offset, offset + length);
  };
  const openFile = async () => ({ name: 'a.bsp', size: bytes.length, read });
  await sourceKind.load({ map: 'a.bsp' }, { openFile, mounts: memoryFiles({}), runJob: runCloned, onProgress() {} });
  for (const { offset, length } of [lumpAt(bytes, 8), lumpAt(bytes, 40)]) {
    expect(reads.filter(([from, to]) => from < offset + length && to > offset)).toEqual([]);
  }
});

test('a lump is sent to a worker without the file around it', async () => {
  const bsp = await openBsp(bytesSource('a.bsp', roomMap()), runCloned);
  const { planes } = await bsp.readLumps(['planes']);
  expect(planes.bytes.buffer.byteLength).toBe(planes.bytes.length);
});

describe('a file that cannot be played says what it is', () => {
  const file = (start, version = 0) => Buffer.concat([Buffer.from(start, 'latin1'), pack('i', version)], 2048);
  const room = roomMap();
  test.each([
    ['is empty', Buffer.alloc(0)],
    ['Quake 1', file(pack('i', 29))],
    ['GoldSrc', file(pack('i', 30))],
    ['Quake 2', file('IBSP', 38)],
    ['Quake 3', file('IBSP', 46)],
    ['console', file('PSBV', 20 << 24)],
    ['Titanfall', file('rBSP', 29)],
    ['Strata', file('VBSP', 25)],
    ['version 17', file('VBSP', 17)],
    ['web page', file('<!DOCTYPE html>')],
    ['zip archive', file('PK\x03\x04')],
    ['not a map', Buffer.from('hi')],
    ['truncated', room.subarray(0, 2)],
    ['truncated', room.subarray(0, 600)],
    ['truncated', room.subarray(0, room.length - 1)],
    ['cut short', writeBzip2(room).subarray(0, 900)],
    ['bzip2 file is damaged', file('BZh9')],
    ['Quake 3', writeBzip2(file('IBSP', 46))],
    ['no world model', file('VBSP', 20)],
  ])('%s (%#)', async (words, bytes) => {
    for (const attempt of [() => openMap(bytes), () => inspect(bytes)]) {
      const error = await attempt().catch((thrown) => thrown);
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).toMatch(new RegExp(`^test.bsp: .*${words}`));
    }
  });
});

describe('damage', () => {
  test.each([
    ['lump 5 (nodes): Node 0 is reached twice', 5, 4, 0],
    ['lump 5 (nodes): It refers to leaf', 5, 4, -999],
    ['lump 18 (brushes): It refers to 6 sides', 18, 0, 1e6],
    ['lump 19 (brushsides): It refers to plane', 19, 0, 60000],
    ['lump 13 (surfedges): It refers to edge', 13, 0, -1e6],
    ['lump 3 (vertices): It holds the coordinate NaN', 3, 0, -1],
    ['lump 7 (faces): It refers to 1156 bytes of lighting', 7, 56 * 5 + 20, 1e9],
    ['lump 14 (models): It refers to 1000000 faces', 14, 44, 1e6],
    ['lump 26 (dispinfo): A displacement has power 30', 26, 20, 30],
  ])('%s', async (message, id, at, value) => {
    const bytes = roomMap(FURNISHED);
    bytes.writeInt32LE(value, lumpAt(bytes, id).offset + at);
    await expect(experience(bytes)).rejects.toThrow(`test.bsp: ${message}`);
  });

  test('a size claimed for an LZMA lump is checked before it is made', async () => {
    for (const [size, words] of [
      [2e9, 'limit'],
      [1e9, 'times its size'],
      [1e8, 'damaged'],
    ]) {
      const bytes = writeBsp({ ...FURNISHED, lzma: true });
      bytes.writeUInt32LE(size, lumpAt(bytes, 1).offset + 4);
      await expect(openMap(bytes)).rejects.toThrow(new RegExp(`lump 1 .*${words}`));
    }
  });

  test('LZMA properties that the decoder would hang on are refused', async () => {
    const bytes = writeBsp({ ...FURNISHED, lzma: true });
    bytes[lumpAt(bytes, 1).offset + 12] = 254;
    await expect(openMap(bytes)).rejects.toThrow('lump 1 (planes): The LZMA data is damaged');
  });

  test('an unreadable pakfile is listed and the map still draws', async () => {
    const bytes = roomMap();
    const { offset, length } = lumpAt(bytes, 40);
    const { meshes, missing } = await (await openMap(bytes.fill(0, offset, offset + length))).geometry();
    expect(meshes).toHaveLength(3);
    expect(missing[0]).toMatchObject({
      path: 'test.bsp#pakfile',
      problem: expect.stringContaining('cannot be listed'),
    });
  });

  const SEEDS = Number(process.env.MUTATIONS ?? 1000);
  test.each([
    [false, SEEDS],
    [true, SEEDS / 20],
  ])('LZMA %s: %i seeded mutations load or give an InputError', async (lzma, seeds) => {
    const original = roomMap({ ...FURNISHED, lzma, pakMethod: lzma ? 'lzma' : 'deflate' });
    const lumps = Array.from({ length: 64 }, (_, id) => lumpAt(original, id)).filter(({ length }) => length >= 4);
    const outcomes = { loaded: 0, refused: 0 };
    for (let seed = 0; seed < seeds; seed++) {
      const random = createRandom(seed);
      const below = (count) => Math.floor(nextRandom(random) * count);
      const pick = (list) => list[below(list.length)];
      const bytes = Buffer.from(original);
      for (let changes = 1 + below(4); changes > 0; changes--) {
        const { offset, length } = pick([...lumps, { offset: 0, length: 1036 }]);
        const value = pick([
          0,
          1,
          -1,
          -2,
          0x7fff,
          0xffff,
          0x7fffffff,
          -0x80000000,
          0x7f800000,
          below(300),
          below(2 ** 31),
        ]);
        bytes.writeInt32LE(value, offset + (below(length - 3) & ~1));
      }
      try {
        const { geometry } = await experience(bytes, { runJob: async (job, input) => job.run(input) });
        await inspect(bytes);
        const isSound = ({ positions, indices }) =>
          positions.every(Number.isFinite) && indices.every((index) => index * 3 < positions.length);
        expect(geometry.meshes.every(isSound)).toBe(true);
        outcomes.loaded++;
      } catch (error) {
        if (!(error instanceof InputError)) throw new Error(`Seed ${seed}`, { cause: error });
        outcomes.refused++;
      }
    }
    expect(Math.min(outcomes.loaded, outcomes.refused)).toBeGreaterThan(0);
  });
});
