// Small files that ask for much. Each is `[what it is, what its message says, how to make and open it]`.
import { crc32, deflateSync, gzipSync } from 'node:zlib';
import { encode as encodeJpeg } from 'jpeg-js';
import { readPicture } from '../../src/assets/pictures.ts';
import { bytesSource, memoryFiles, readAll } from '../../src/core/files.ts';
import { readPng } from '../../src/core/png.ts';
import { rerunRecording } from '../../src/engine/index.ts';
import { readRecipeRules, readRules } from '../../src/generate/index.ts';
import { openArchive } from '../../src/layers/source/mounts/archives.ts';
import { ByteWriter } from '../../src/net/wire/bytes.ts';
import { RULES } from '../fuzz/targets/levels.ts';
import { inspect, play } from '../fuzz/targets/sample.ts';
import { lumpOf, withLump } from '../support/bsp-patch.ts';
import { roomMap } from '../support/bsp-writer.ts';
import { writeGma } from '../support/gma-writer.ts';
import { tmx } from '../support/tiled-writer.ts';
import { dictOf, voxChunk, writeVox } from '../support/vox-writer.ts';
import { writeVpk } from '../support/vpk-writer.ts';
import { writeVtf } from '../support/vtf-writer.ts';
import { lzmaStream, pack, writeZip } from '../support/zip-writer.ts';

const MB = 1024 * 1024;
export const open = (name, content, more = {}) => play({ [name]: content, ...more }, name);
const look = (name, content) => inspect({ [name]: content }, name);
const range = (length, each) => Array.from({ length }, (_, n) => each(n));
const big = (value) => Buffer.from(pack('i', value).reverse());

/** Raw deflate data for that many megabytes of zeros, made without holding them. */
function zeros(megabytes) {
  const piece = deflateSync(Buffer.alloc(MB), { finishFlush: 3 }).subarray(2);
  return Buffer.concat([...range(megabytes, () => piece), Buffer.of(3, 0)]);
}
const zlibZeros = (megabytes) => Buffer.concat([Buffer.of(0x78, 0x9c), zeros(megabytes), Buffer.alloc(4)]);

function png(...chunks) {
  const spell = ([name, data = Buffer.alloc(0)]) => [
    big(data.length),
    Buffer.from(name),
    data,
    big(crc32(data, crc32(name))),
  ];
  return bytesSource(
    'a.png',
    Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), ...[...chunks, ['IEND']].flatMap(spell)]),
  );
}
const header = (side) => ['IHDR', Buffer.concat([big(side), big(side), Buffer.of(8, 0, 0, 0, 0)])];
const ONE_PIXEL = ['IDAT', deflateSync(Buffer.of(0, 7))];

function jpeg(change) {
  const { data } = encodeJpeg({ width: 8, height: 8, data: Buffer.alloc(256) });
  const [frame, scan] = [0xc0, 0xda].map((marker) => data.indexOf(Buffer.of(0xff, marker)));
  return readPicture(bytesSource('a.jpg', Buffer.concat(change(data, frame, scan))));
}

const packedLayer = (compression, bytes) =>
  open(
    'a.tmx',
    tmx(
      4,
      4,
      `<layer width="4" height="4"><data encoding="base64" compression="${compression}">${bytes.toString('base64')}</data></layer>`,
    ),
  );
/** Blocks that each repeat one byte. */
const zstd = (window, blocks, length) =>
  Buffer.concat([
    pack('ibb', 0xfd2fb528, 0, window),
    ...range(blocks, (n) => pack('i', length * 8 + 2 + Number(n === blocks - 1))),
  ]);

const nbt = (...parts) => look('a.nbt', Buffer.concat([Buffer.of(10, 0, 0), ...parts, Buffer.of(0)]));
const tag = (type) => Buffer.of(type, 0, 1, 97);
const laughs = (leaf) =>
  `version: 1\na0: &a0 ${leaf}\n${range(40, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`).join('')}`;
const save = (rest) => look('a.save', `{"format":"propyard-save","version":1,"name":"a","files":[],${rest}}`);
const mapWith = (id, bytes) => open('a.bsp', withLump(roomMap(), id, bytes));

async function readZip(bytes) {
  const files = await openArchive(memoryFiles({ 'a.zip': bytes }), 'a.zip');
  await readAll(await files.open('maps/a'));
}

/** A zip of one deflated file, which says that it unpacks to `size`. */
function zipOf(packed, size) {
  const bytes = writeZip({ 'maps/a': packed });
  for (const at of [8, bytes.indexOf('PK\x01\x02', packed.length) + 10]) {
    bytes.writeUInt16LE(8, at);
    bytes.writeUInt32LE(size, at + 14);
  }
  return bytes;
}

function recording(size, packed) {
  const out = new ByteWriter();
  out.raw(Buffer.from('propyard-replay\n\x01'));
  out.count(size);
  out.block(packed);
  return rerunRecording(bytesSource('a.replay', out.take()));
}

/** Null in place of a message: it is read, and what is too much is passed over. */
export const BOMBS = [
  ['YAML: a billion laughs', /aliases written out/, () => open('a.yaml', laughs('ha'))],
  ['YAML: a billion empty lists', /aliases written out/, () => open('a.yaml', laughs('[]'))],
  [
    'YAML: a long text, many times',
    /aliases written out/,
    () => open('a.yaml', `a: &a ${'x'.repeat(1e5)}\nb: [${'*a,'.repeat(900)}]`),
  ],
  ['YAML: too many aliases', /10000 aliases/, () => open('a.yaml', `a: &a 1\nb: [${'*a,'.repeat(10_000)}]`)],
  ['YAML: deep lists', /nests deeper/, () => open('a.yaml', '['.repeat(4 * MB))],
  ['YAML: deep dashes', /nests deeper/, () => open('a.yaml', '- '.repeat(MB))],
  [
    'YAML: deep by aliases',
    /nests deeper/,
    () => open('a.yaml', `a0: &a0 1\n${range(800, (n) => `a${n + 1}: &a${n + 1} [*a${n}]\n`).join('')}`),
  ],
  [
    'YAML: as deep as allowed',
    /Unknown key/,
    () => open('a.yaml', `version: 1\nzzz: ${'['.repeat(690)}${']'.repeat(690)}`),
  ],
  ['YAML: millions of faults', /not valid YAML/, () => open('a.yaml', ']'.repeat(8 * MB))],
  [
    'YAML: many keys',
    /Unknown key/,
    () => open('a.yaml', `version: 1\n${range(30_000, (n) => `key${n}: 1\n`).join('')}`),
  ],
  ['YAML: too long', /limit of 8388608 bytes/, () => open('a.yaml', ' '.repeat(8 * MB + 1))],
  ['JSON: a deep save', /nests deeper/, () => save(`"world":${'['.repeat(MB)}`)],
  ['JSON: a deep Tiled map', /nests deeper/, () => look('a.tmj', `{"layers":${'['.repeat(MB)}`)],
  ['JSON: a deep glTF', /nests deeper/, () => look('a.gltf', `{"nodes":[{"extras":${'{"a":'.repeat(1e5)}`)],
  [
    'JSON: a million wrong items',
    /damaged/,
    () => save(`"world":{},"layers":{},"state":{"tick":0,"props":[${'0,'.repeat(2e6)}0]}`),
  ],
  ['JSON: too many records', /8000000 lists and records/, () => save(`"world":[${'{},'.repeat(8e6)}`)],
  ['XML: deep elements', /nest/, () => look('a.tmx', '<group>'.repeat(1e5))],
  ['XML: too many elements', /tags and attributes/, () => look('a.tmx', `<map>${'<a/>'.repeat(3e6)}</map>`)],
  [
    'XML: entities',
    /not well-formed/,
    () => look('a.tmx', '<!DOCTYPE m [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><map>&b;</map>'),
  ],
  ['Tiled: a huge map', /1024/, () => open('a.tmx', tmx(1e9, 1e9, '<layer><data encoding="csv">1</data></layer>'))],
  ['Tiled: zlib', /more than its 16 tiles/, () => packedLayer('zlib', zlibZeros(2000))],
  ['Tiled: zstd', /zstd data is damaged|more than its/, () => packedLayer('zstd', zstd(7 << 3, 30_000, 131_072))],
  ['Tiled: a zstd window of 2 GB', /holds 1 tiles/, () => packedLayer('zstd', zstd((20 << 3) + 7, 4, 1))],
  ['PNG: a huge size', /limit of \d+ pixels/, () => readPng(png(header(60_000), ONE_PIXEL))],
  ['PNG: a second header', /damaged/, () => readPng(png(header(1), header(60_000), ONE_PIXEL))],
  ['PNG: far more data than pixels', null, () => readPng(png(header(1), ['IDAT', zlibZeros(2000)]))],
  [
    'PNG: a huge colour profile',
    null,
    () => readPng(png(header(1), ['iCCP', Buffer.concat([Buffer.from('a\0\0'), zlibZeros(2000)])], ONE_PIXEL)),
  ],
  [
    'JPEG: a second header',
    /damaged/,
    () =>
      jpeg((data, frame, scan) => [
        data.subarray(0, scan),
        Buffer.from(data.subarray(frame, frame + 19)).fill(0x1f, 5, 9),
        data.subarray(scan),
      ]),
  ],
  [
    'JPEG: endless scans',
    /damaged/,
    () =>
      jpeg((data, _, scan) => [
        data.subarray(0, scan),
        ...range(5000, () => data.subarray(scan, -2)),
        data.subarray(-2),
      ]),
  ],
  ['NBT: a huge array', /cut short or damaged/, () => nbt(tag(12), big(2 ** 28 - 1))],
  ['NBT: a long list', /8000000 tags/, () => nbt(tag(9), Buffer.of(1), big(9e6), Buffer.alloc(9e6))],
  ['NBT: deep', /nest deeper/, () => nbt(...range(1e4, () => tag(10)))],
  [
    'vox: a scene that doubles',
    /1000000 objects/,
    () =>
      look(
        'a.vox',
        writeVox([
          ...range(60, (n) => voxChunk('nGRP', pack('i', n), dictOf({}), pack('iii', 2, n + 1, n + 1))),
          voxChunk('nGRP', pack('i', 60), dictOf({}), pack('i')),
        ]),
      ),
  ],
  [
    'BSP: LZMA that swells',
    /200 times/,
    () => {
      const map = withLump(
        roomMap(),
        1,
        Buffer.concat([Buffer.from('LZMA'), pack('ii b', 1000 * MB, 2e5, 93), Buffer.alloc(2e5 + 4)]),
      );
      map.writeUInt32LE(1, 8 + 16 + 12);
      return open('a.bsp', map);
    },
  ],
  ['BSP: too many entities', /262144 records/, () => mapWith(0, Buffer.from('{}'.repeat(3e6)))],
  [
    'BSP: models that share a long list of brushes',
    /in its trees/,
    () => {
      const map = withLump(withLump(roomMap(), 17, Buffer.alloc(2 * 65_535)), 14, Buffer.alloc(48 * 100_000));
      lumpOf(map, 10).writeUInt16LE(65_535, 26);
      return open('a.bsp', map);
    },
  ],
  [
    'VTF: a huge size',
    /truncated/,
    () => look('a.vtf', writeVtf({ width: 16_384, height: 16_384, frames: 65_535, mips: [[0]] })),
  ],
  ['VMT: deep', /nest more than 64/, () => look('a.vmt', 'a {'.repeat(1e5))],
  [
    'VPK: a long folder name',
    /512 bytes/,
    () => look('a.vpk', writeVpk({ [`${'a'.repeat(1e5)}/b.c`]: '' })['pak01.vpk']),
  ],
  [
    'GMA: LZMA that swells',
    /200 times/,
    () =>
      look('a.gma', Buffer.concat([lzmaStream(writeGma({})).subarray(0, 5), pack('ii', 1000 * MB), Buffer.alloc(2e5)])),
  ],
  ['zip: says that it swells', /200 times/, () => readZip(zipOf(zeros(1000), 1000 * MB))],
  ['zip: says that it does not', /cannot be read/, () => readZip(zipOf(zeros(2000), 10))],
  [
    'zip: many folders of content',
    /256 folders/,
    () => readZip(writeZip(Object.fromEntries(range(300, (n) => [`${n}/maps/a`, ''])))),
  ],
  ['replay: says that it swells', /200 times/, () => recording(1000 * MB, zeros(1000))],
  ['replay: says that it does not', /cannot be unpacked/, () => recording(10, zeros(4000))],
  [
    'glTF: a huge accessor',
    /64 million numbers/,
    () => look('a.gltf', '{"accessors":[{"componentType":5126,"type":"MAT4","count":1e9}]}'),
  ],
  [
    'recipe: an L-system that explodes',
    /limit is 200000/,
    () =>
      readRecipeRules({
        version: 1,
        generator: 'recipe',
        plants: { a: { axiom: 'A', rules: { A: 'A'.repeat(1000) }, rounds: 20 } },
      }),
  ],
  ['rules: a huge grid', /at most 1024/, () => readRules({ ...RULES, size: [1e6, 1e6] })],
  [
    'shape: repeats of repeats',
    /200,?000/,
    () =>
      look(
        'a.shape.yaml',
        `version: 1\nshape: ${'{ mirror: xyz, shape: '.repeat(30)}{ sphere: 1, at: [1, 1, 1] }${', rotate: [9, 9, 9] }'.repeat(30)}`,
      ),
  ],
  [
    'world: a huge box of blocks',
    /limit|at most/i,
    () =>
      open(
        'a.yaml',
        'version: 1\nlayers: [{ kind: voxel, boxes: [{ min: [0, 0, 0], max: [99999, 200, 99999], block: stone }] }]',
      ),
  ],
];

/** These cost seconds before their limit is reached. */
export const SLOW_BOMBS = [
  ['YAML: too many tokens', /4000000 tokens/, () => open('a.yaml', `[${'0,'.repeat(4 * MB - 1)}]`)],
  ['YAML: a fault in each of a million items', /not valid YAML/, () => open('a.yaml', `[${','.repeat(3e6)}]`)],
  ['XML: as many elements as allowed', /<map>/, () => look('a.tmx', `<map>${'<a/>'.repeat(2.4e6)}</map>`)],
  [
    'NBT: gzip',
    /512 MB/,
    () => look('a.nbt', Buffer.concat([gzipSync('').subarray(0, 10), zeros(4000), Buffer.alloc(8)])),
  ],
];
