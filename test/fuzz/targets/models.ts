import { gzipSync } from 'node:zlib';
import { encode as encodePng } from 'fast-png';
import { encode as encodeJpeg } from 'jpeg-js';
import { Int16, Int32, write } from 'nbtify';
import { BoxGeometry } from 'three';
import { readPicture } from '../../../src/assets/pictures.ts';
import { memoryFiles } from '../../../src/core/files.ts';
import { readPng } from '../../../src/core/png.ts';
import { defineGame, poseHitboxes } from '../../../src/engine/index.ts';
import { compileShape, meshShape, readShape, shapeGlsl } from '../../../src/sdf/index.ts';
import { editJson, writeGlb } from '../../assets/glb-writer.ts';
import { createScene, pngOf } from '../../gltf/levels.ts';
import { writeFigure, writeGun } from '../../support/figure-writer.ts';
import { sheetPng } from '../../support/tiled-writer.ts';
import { dictOf, voxChunk, writeVox } from '../../support/vox-writer.ts';
import { pack } from '../../support/zip-writer.ts';
import { mutateData } from '../mutate-data.ts';
import { damage, dataFile, FLOOR, inspect, play, sample, schemaGrammar, sourceOf, worldWithModel } from './sample.ts';

const inspectAndPlay = (path) => async (files) => {
  await inspect(files, path);
  await play(files, path, { ticks: 2 });
};

export function vox() {
  const bytes = writeVox([
    voxChunk('nTRN', pack('i', 0), dictOf({}), pack('iiii', 1, -1, 0, 1), dictOf({ _r: '17', _t: '10 -2 3' })),
    voxChunk('nGRP', pack('i', 1), dictOf({}), pack('iii', 2, 2, 3)),
    voxChunk('nTRN', pack('i', 2), dictOf({ _hidden: '0' }), pack('iiii', 3, -1, 0, 1), dictOf({ _t: '400 0 0' })),
    voxChunk('nSHP', pack('i', 3), dictOf({}), pack('ii', 1, 0), dictOf({ _f: '0' })),
    voxChunk('LAYR', pack('i', 0), dictOf({ _hidden: '0' }), pack('i', -1)),
    voxChunk('MATL', pack('i', 1), dictOf({ _type: '_emit', _emit: '1' })),
  ]);
  return [sample({ 'a.vox': bytes }, inspectAndPlay('a.vox'))];
}

/** Whole numbers, and strings that start with `#` for arrays, so that the data can be damaged as JSON. */
function tagsOf(value) {
  if (typeof value === 'number') return Math.abs(value) < 100 ? new Int16(Math.trunc(value)) : new Int32(value | 0);
  if (/^#b/.test(typeof value === 'string' && value)) return Int8Array.from(value.slice(2), Number);
  if (value === '#long') return BigInt64Array.of(0x1141n);
  if (Array.isArray(value)) return value.map((item) => (typeof item === 'number' ? new Int32(item | 0) : tagsOf(item)));
  if (typeof value !== 'object' || value === null) return value ?? '';
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, tagsOf(member)]));
}

export async function nbt() {
  const size = { Width: 2, Height: 2, Length: 2 };
  const Palette = { 'minecraft:air': 0, 'minecraft:oak_stairs[facing=east,half=top]': 1 };
  const states = [{ Name: 'minecraft:stone' }, { Name: 'minecraft:oak_log', Properties: { axis: 'x' } }];
  const region = (x) => ({
    Position: { x, y: 0, z: 0 },
    Size: { x: 2, y: -2, z: 2 },
    BlockStatePalette: states,
    BlockStates: '#long',
  });
  const roots = [
    { Version: 2, ...size, Palette, BlockData: '#b01101001' },
    { Schematic: { Version: 3, ...size, Blocks: { Palette, Data: '#b01101001' } } },
    {
      ...size,
      Blocks: '#b01234567',
      Data: '#b00112233',
      AddBlocks: '#b0001',
      SchematicaMapping: { 'minecraft:stone': 1 },
    },
    { Version: 6, Regions: { a: region(0), b: region(9) } },
    { size: [2, 2, 2], palette: states, blocks: [0, 1].map((state) => ({ state, pos: [state, 0, 1] })) },
  ];
  const spell = (root) => write(tagsOf(root), { rootName: '', endian: 'big', compression: null, bedrockLevel: false });
  return roots.map((root) => ({
    async mutate(dice) {
      const plain = await spell(root);
      if (!dice || dice.chance(0.1)) return { 'a.schem': damage(dice, gzipSync(plain)) };
      // A list of mixed kinds cannot be written.
      const changed = dice.chance(0.6) && (await spell(mutateData(dice, root)).catch(() => undefined));
      return { 'a.schem': changed || damage(dice, plain, { isBigEndian: true }) };
    },
    use: inspectAndPlay('a.schem'),
  }));
}

function glbFile(bytes) {
  let json;
  editJson(bytes, (read) => (json = read));
  const binary = [Buffer.from(bytes).readUInt32LE(12) + 28, bytes.length];
  return (dice) => {
    if (!dice || dice.chance(0.3)) return damage(dice, bytes, { regions: [binary, binary] });
    return editJson(bytes, (read) => {
      for (const key of Object.keys(read)) delete read[key];
      Object.assign(read, mutateData(dice, json));
    });
  };
}

export async function glb() {
  const bytes = await writeGlb(
    [new BoxGeometry(), new BoxGeometry(1, 2, 1)],
    ({ document, scene, nodes, primitives, accessor }) => {
      const texture = document
        .createTexture()
        .setMimeType('image/png')
        .setImage(pngOf([1, 2, 3], [4, 5, 6]));
      primitives[0].setMaterial(document.createMaterial('Oak').setBaseColorTexture(texture).setAlphaMode('MASK'));
      scene.removeChild(nodes[1]);
      nodes[0].setScale([1, 2, 1]).addChild(nodes[1].setTranslation([0, 1, 0]).setRotation([0, 1, 0, 0]));
      const binds = accessor(Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1), 16);
      nodes[1].setSkin(document.createSkin().addJoint(nodes[0]).setInverseBindMatrices(binds));
      primitives[1].setAttribute('JOINTS_0', accessor(new Uint8Array(96), 4)).setAttribute(
        'WEIGHTS_0',
        accessor(
          new Float32Array(96).map((_, at) => Number(at % 4 === 0)),
          4,
        ).setSparse(true),
      );
    },
  );
  return [sample({ 'a.glb': glbFile(bytes) }, (files) => play(files, 'w.yaml'), { 'w.yaml': worldWithModel('a.glb') })];
}

export async function avatar() {
  const game = defineGame({
    name: 'worn',
    world: { layers: [FLOOR], tool: 'pistol' },
    avatars: { hero: 'a.glb' },
    viewmodels: { pistol: 'b.glb' },
  });
  const each = (sim) => poseHitboxes(sim.world.catalog, sim.state.players[0]);
  const files = { 'a.glb': glbFile(await writeFigure()), 'b.glb': glbFile(await writeGun({ isViewmodel: true })) };
  return [sample(files, (given) => play(given, game, { each }))];
}

export async function gltf() {
  const build = () => {
    const scene = createScene();
    const material = scene.document.createMaterial('Oak').setBaseColorTexture(scene.texture(pngOf([1, 2, 3])));
    const size = [1, 1, 1];
    scene.document.getRoot().listNodes()[0].setScale([0.1, 1, 0.1]);
    scene.add('spawn', [0, 0.1, 1], { extras: { team: 'red' } });
    scene.add('box-prop', [0, 1, -1], { size, material, extras: { mass: 5 } });
    scene.add('gate-door', [1, 1, 0], { size, extras: { move: [0, 2, 0], turn: 90 } });
    scene.add('pool-water', [-1, 0, 0], { size });
    scene.add('trigger', [0, 0, 1], { extras: { hurt: 1, on: '{"enter": [{"to": "gate", "input": "open"}]}' } });
    scene.light('spot', [0, 3, 0], 50);
    scene.light('directional', [0, 3, 0], 3, { turn: [-60, 0, 0] });
    return scene;
  };
  const { json, resources } = await build().writeText();
  const packed = [await build().write(), await build().write('meshopt'), await build().write('draco')];
  return [
    ...packed.map((bytes) => sample({ 'a.glb': glbFile(bytes) }, inspectAndPlay('a.glb'))),
    sample({ 'a.gltf': dataFile(json) }, inspectAndPlay('a.gltf'), resources),
  ];
}

export function picture() {
  const pictures = [
    sheetPng(4),
    encodePng({ width: 4, height: 2, depth: 16, channels: 1, data: new Uint16Array(8) }),
    encodePng({ width: 4, height: 2, channels: 1, data: new Uint8Array(8), palette: [[1, 2, 3, 4]] }),
    encodeJpeg({ width: 16, height: 16, data: Buffer.alloc(1024, 'colours') }).data,
  ];
  const use = async (files) => {
    await readPicture(await sourceOf(files, 'a'));
    if (files.a[0] === 0x89) await readPng(await sourceOf(files, 'a'));
  };
  return pictures.map((bytes) => sample({ a: (dice) => damage(dice, bytes, { isBigEndian: true }) }, use));
}

export const SHAPE = {
  version: 1,
  parameters: { bite: { value: 1, min: 0, max: 1.8 } },
  shape: {
    subtract: [
      {
        smoothUnion: {
          k: 0.2,
          of: [
            { box: { size: [2, 2, 2] }, twist: 20, color: '#4f8fd6' },
            { torus: { radius: 1, tube: 0.2 }, mirror: 'x' },
          ],
        },
      },
      { sphere: { radius: { parameter: 'bite', times: 0.5 } }, at: [1, 1, 1], noise: { amplitude: 0.1, octaves: 2 } },
      {
        prism: { sides: 5, radius: 0.2, height: 3 },
        repeat: { spacing: 0.6, count: [2, 1, 1] },
        texture: { file: 'a.png', amplitude: 0.1 },
      },
    ],
  },
};

export function shape() {
  const use = async (files) => {
    const read = await readShape(await sourceOf(files, 'a.shape.yaml'), { files: memoryFiles(files) });
    compileShape(read).distance({ x: 1, y: 2, z: 3 });
    shapeGlsl(read);
    meshShape(read, { resolution: 12 });
  };
  return [sample({ 'a.shape.yaml': dataFile(SHAPE, schemaGrammar('shape')) }, use, { 'a.png': sheetPng(2) })];
}
