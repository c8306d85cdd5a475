import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Int16, Int32, write } from 'nbtify';
import { Schematic } from 'nucleation';
import { describe, expect, test } from 'vitest';
import readVoxChunks from 'vox-reader';
import { bytesSource } from '../../src/engine/index.ts';
import { nearestBlock } from '../../src/layers/voxel/formats/minecraft-names.ts';
import { copyStructure, readStructure, voxelKind, writeStructure } from '../../src/layers/voxel/index.ts';
import { LAWN } from '../../src/layers/voxel/options.ts';
import { folderWith, runCli } from '../support/cli.ts';
import { corpusRoot } from '../support/corpus.ts';
import { seeded } from '../support/seeded.ts';
import { pack } from '../support/zip-writer.ts';
import { voxelLayer } from './layer.ts';

const folder = join(corpusRoot, 'voxel');
const expected = existsSync(folder) ? JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8')) : {};

function cellsOf({ grid, palette }) {
  const cells = [];
  grid.visit((x, y, z, value) => cells.push(`${x} ${y} ${z} ${palette[value - 1]}`));
  return cells.sort();
}
const nbt = (root) => write(root, { rootName: 'Schematic', endian: 'big', compression: 'gzip', bedrockLevel: false });
const read = (name, bytes) => readStructure(bytesSource(name, bytes));
const row = (length) => ({ Width: new Int16(length), Height: new Int16(1), Length: new Int16(1) });

test.runIf(existsSync(folder))('every corpus file has its expected figures, and no unknown block', async () => {
  expect(Object.keys(expected).length).toBeGreaterThan(40);
  for (const [path, facts] of Object.entries(expected)) {
    expect(await voxelKind.inspect(bytesSource(path, readFileSync(join(folder, path)))), path).toMatchObject({
      ...facts,
      unknown: [],
    });
  }
});

test.each([
  ['minecraft:oak_stairs[facing=east,half=top,shape=straight]', 'planks_stairs[east,top]'],
  ['minecraft:stone_brick_slab[type=double]', 'stone_brick'],
  ['minecraft:deepslate_tile_slab[type=top]', '#4c4c52[slab,top]'],
  ['minecraft:light_blue_stained_glass_pane', '#3aa4d4[glass]'],
  ['minecraft:grass_block[snowy=true]', 'snowy_grass'],
  ['minecraft:spruce_door[half=lower]', 'air'],
  ['35:14', '#9c2a24'],
  ['17:6', 'birch_log'],
  ['109:6', 'stone_brick_stairs[south,top]'],
  ['251:15', '#17181c'],
  ['somemod:widget', undefined],
])('%s becomes %s', (state, block) => expect(nearestBlock(state)).toBe(block));

test('every legacy id has a block, and every block that a name becomes exists', async () => {
  const { grid } = await voxelLayer();
  for (let pair = 16; pair < 253 * 16; pair++)
    expect(() => grid.type(nearestBlock(`${pair >> 4}:${pair & 15}`)), `${pair >> 4}`).not.toThrow();
});

test('unknown blocks are listed and stand in as grey, and ids above 255 are read', async () => {
  const bytes = await nbt({
    ...row(3),
    Blocks: Int8Array.of(1, 44, 44),
    Data: new Int8Array(3),
    AddBlocks: Int8Array.of(0x10, 0x01),
  });
  const structure = await read('a.schematic', bytes);
  expect([cellsOf(structure), structure.unknown]).toEqual([
    ['0 0 0 stone', '1 0 0 #9a9a9a', '2 0 0 #9a9a9a'],
    { 'id 300': 2 },
  ]);
});

describe('an export', () => {
  async function build(names, length) {
    const layer = await voxelLayer();
    const random = seeded(3);
    for (let block = 0; block < 600; block++)
      layer.grid.set(...[length, 5, 7].map((side) => Math.floor(random.between(0, side))), random.pick(names(layer)));
    for (const corner of [
      [0, 0, 0],
      [length - 1, 4, 6],
    ])
      layer.grid.set(...corner, names(layer)[0]);
    return { layer, structure: copyStructure(layer.grid, [length - 1, 0, 6], [0, 4, 0]) };
  }

  test('as .schem reads back the same, here and in Nucleation', async () => {
    const { layer, structure } = await build(({ table }) => table.blocks.slice(10).map(({ name }) => name), 20);
    layer.grid.set(1, 2, 3, 'brick_stairs[west,top]');
    const bytes = await writeStructure(copyStructure(layer.grid, [0, 0, 0], [19, 4, 6]), 'schem', layer.grid);
    const theirs = Schematic.fromData([...bytes]);
    const ours = await read('a.schem', bytes);
    expect(cellsOf(ours)).toEqual(cellsOf(copyStructure(layer.grid, [0, 0, 0], [19, 4, 6])));
    expect([theirs.blockCount(), theirs.getBlockName(1, 2, 3)]).toEqual([ours.count, 'minecraft:brick_stairs']);
    structure.grid.visit((x, y, z) =>
      expect(nearestBlock(theirs.getBlockString(x, y, z))).toBe(layer.grid.get(x, y, z).name),
    );
  });

  test('as .vox, longer than one model, reads back the same, here and in vox-reader', async () => {
    const { layer, structure } = await build(() => ['#102030', '#ffee01', '#00ff80[glass]', '#aa0000[lamp]'], 301);
    const bytes = await writeStructure(structure, 'vox', layer.grid);
    expect(cellsOf(await read('a.VOX', bytes))).toEqual(cellsOf(structure));
    const small = copyStructure(layer.grid, [0, 0, 0], [99, 4, 6]);
    const { xyzi, rgba } = readVoxChunks(Buffer.from(await writeStructure(small, 'vox', layer.grid)));
    const hex = ({ r, g, b }) => `#${Buffer.of(r, g, b).toString('hex')}`;
    expect(xyzi.values.map(({ x, y, z, i }) => `${x} ${z} ${6 - y} ${hex(rgba.values[i - 1])}`).sort()).toEqual(
      cellsOf(small).map((cell) => cell.replace(/\[.*/, '')),
    );
  });

  test('is placed by a world file, turned with its stairs, and is no part of a save', async () => {
    const source = await voxelLayer();
    source.grid.set(0, 0, 0, 'lamp');
    source.grid.set(2, 1, 0, 'brick_stairs[east]');
    const file = await writeStructure(copyStructure(source.grid, [0, 0, 0], [2, 1, 0]), 'schem', source.grid);
    const layer = await voxelLayer(
      { terrain: LAWN, structures: [{ file: 'Builds\\A.schem', at: [-1, 31], turn: 90 }] },
      { 'builds/a.schem': file },
    );
    expect([layer.grid.get(-1, 8, 33).name, layer.grid.get(-1, 9, 31).name]).toEqual(['lamp', 'brick_stairs']);
    expect(layer.saveState().columns).toEqual([]);
  });
});

describe('a bad file', () => {
  const chunk = (id, body) => Buffer.concat([Buffer.from(id), pack('ii', body.length), body]);
  const vox = (...chunks) =>
    Buffer.concat([
      Buffer.from('VOX '),
      pack('i', 150),
      chunk('MAIN', Buffer.alloc(0)),
      chunk('SIZE', pack('iii', 1, 1, 1)),
      chunk('XYZI', pack('i bbbb', 1, 0, 0, 0, 1)),
      ...chunks,
    ]);

  test.each([
    ['a.vox', () => Buffer.alloc(0), /empty/],
    ['a.vox', () => Buffer.alloc(64, 1), /Slab6/],
    ['a.vox', () => vox().subarray(0, 60), /byte 44.*cut short/],
    ['a.vox', () => vox(chunk('nGRP', pack('ii ii', 0, 0, 1, 0))), /circle/],
    ['a.schem', () => gzipSync('hello').subarray(0, 14), /not an NBT file/],
    ['a.nbt', () => nbt({ Data: {} }), /no schematic/],
    [
      'a.schem',
      () => nbt({ ...row(3), Palette: { stone: new Int32(0) }, BlockData: new Int8Array(2) }),
      /BlockData has fewer blocks/,
    ],
    ['a.schem', () => nbt({ ...row(1), Palette: {}, BlockData: new Int8Array(1) }), /palette lacks/],
    [
      'a.schem',
      () => nbt({ Width: new Int16(-1), Height: new Int16(-1), Length: new Int16(9), BlockData: new Int8Array(1) }),
      /limit/,
    ],
    ['a.litematic', () => nbt({ Regions: { main: {} } }), /Regions\.main\.Position\.x is missing/],
  ])('%s %# gets a message', async (name, make, message) => {
    const reading = read(name, await make());
    await expect(reading).rejects.toThrow(message);
    await expect(reading).rejects.toMatchObject({ name: 'InputError', file: name });
  });
});

test('the command opens a file as a world, and exports part of it', async () => {
  const cwd = folderWith({
    'a.schematic': await nbt({ ...row(3), Blocks: Int8Array.of(1, 0, 45), Data: new Int8Array(3) }),
  });
  expect(
    (await runCli(['export', 'a.schematic', '--from', '-1,8,0', '--to', '2, 9, 0', '--out', 'b.schem'], { cwd }))
      .status,
  ).toBe(0);
  expect(cellsOf(await read('b.schem', readFileSync(join(cwd, 'b.schem'))))).toEqual(['0 0 0 stone', '2 0 0 brick']);
});
