// Things that lead back to themselves. Each is `[what it is, what is said of it, how to make and open it]`.

import { InputError } from '../../src/core/errors.ts';
import { memoryFiles } from '../../src/core/files.ts';
import { runJobHere } from '../../src/core/jobs.ts';
import { createSimulation, openWorld } from '../../src/engine/index.ts';
import { readRules } from '../../src/generate/index.ts';
import { createMdlReader } from '../../src/layers/source/models/mdl-reader.ts';
import { RULES } from '../fuzz/targets/levels.ts';
import { FLOOR, inspect } from '../fuzz/targets/sample.ts';
import { lumpOf } from '../support/bsp-patch.ts';
import { box, roomMap } from '../support/bsp-writer.ts';
import { writeModel } from '../support/mdl-writer.ts';
import { csvLayer, tmx } from '../support/tiled-writer.ts';
import { dictOf, voxChunk, writeVox } from '../support/vox-writer.ts';
import { pack } from '../support/zip-writer.ts';
import { open } from './bombs.ts';

/** For a cycle that does not stop a load: what is listed as missing or warned of is thrown, as if it had. */
async function complaintsOf(world, files) {
  const opened = await openWorld(world, { files: memoryFiles(files), mounts: [memoryFiles(files)] });
  const said = (await opened.layers[0].layer.geometry()).missing ?? [];
  said.push(opened.layers[0].layer.ignored);
  const sim = await createSimulation(opened);
  sim.addPlayer();
  for (let tick = 0; tick < 5; tick++) {
    sim.step([]);
    said.push(...sim.events.filter(({ type }) => type === 'warning'));
  }
  throw new InputError(JSON.stringify(said));
}

const inMap = (options, files = {}) => complaintsOf('a.bsp', { 'a.bsp': roomMap(options), ...files });
const withEntities = (...entities) => complaintsOf({ version: 1, layers: [FLOOR], entities }, {});
const patch = (name) => `patch { include "materials/test/${name}.vmt" }`;
const door = (targetname, parentname) => ({
  classname: 'func_door',
  targetname,
  parentname,
  origin: [90, 0, 9],
  brushes: [box([0, 0, 0], [8, 8, 8])],
});

export const CYCLES = [
  ['a YAML anchor', /a\.yaml:2:12: .*inside its own anchor/, () => open('a.yaml', 'version: 1\nprops: &a [*a]')],
  ['a YAML merge', /inside its own anchor/, () => open('a.yaml', 'version: 1\nspawn: &a { <<: *a }')],
  ['a shape', /inside its own anchor/, () => open('a.shape.yaml', 'version: 1\nshape: &a { union: [*a] }')],
  [
    'BSP nodes',
    /Node 0 is reached twice/,
    () => {
      const map = roomMap();
      lumpOf(map, 5).writeInt32LE(0, 4);
      return open('a.bsp', map);
    },
  ],
  [
    'material patches',
    /wall.vmt.*include one another/,
    () => inMap({}, { 'materials/test/wall.vmt': patch('b'), 'materials/test/b.vmt': patch('wall') }),
  ],
  [
    "a .vox file's scene",
    /in a circle/,
    () => open('a.vox', writeVox([voxChunk('nGRP', pack('i', 0), dictOf({}), pack('ii', 1, 0))])),
  ],
  [
    "a glTF file's nodes",
    /inside itself/,
    () => open('a.gltf', '{"scenes":[{"nodes":[0]}],"nodes":[{"children":[1]},{"children":[0]}]}'),
  ],
  [
    'include models',
    /in a circle: a.mdl → b.mdl → a.mdl/,
    async () => {
      const files = {
        ...writeModel('a.mdl', { sequences: [{ name: 'a' }], includes: ['b.mdl'] }),
        ...writeModel('b.mdl', { sequences: [{ name: 'b' }], includes: ['a.mdl', 'b.mdl'] }),
      };
      const reader = await createMdlReader(memoryFiles(files), runJobHere);
      await (await reader.read('a.mdl', {})).model.prepare();
      throw new InputError(JSON.stringify(reader.missing()));
    },
  ],
  [
    "a model's hull tree",
    /hull nodes/,
    () => {
      const files = writeModel('a.mdl');
      const phy = files['a.phy'];
      const root = 48 + phy.readInt32LE(80);
      const looped = Buffer.concat([
        phy.subarray(0, root),
        pack('iiiiiii', 28),
        pack('iiiiiii', -28),
        pack('iiiiiii', -56),
        phy.subarray(root),
      ]);
      return inspect({ ...files, 'a.phy': looped }, 'a.mdl');
    },
  ],
  [
    "a map's outputs",
    /keep setting each other off/,
    () =>
      inMap({
        entities: [
          { classname: 'logic_auto', OnMapSpawn: 'a,Trigger,,0,-1' },
          {
            classname: 'logic_relay',
            targetname: 'a',
            spawnflags: 2,
            OnTrigger: 'a,Trigger,,0,-1',
            ontrigger: 'a,Trigger,,0,-1',
          },
        ],
      }),
  ],
  [
    "a world's outputs",
    /keep setting each other off/,
    () =>
      withEntities(
        { type: 'trigger', min: [-9, -1, -9], max: [9, 9, 9], on: { enter: [{ to: 'a', input: 'fire' }] } },
        {
          type: 'relay',
          id: 'a',
          on: {
            fired: [
              { to: 'a', input: 'fire' },
              { to: 'a', input: 'fire' },
            ],
          },
        },
      ),
  ],
  [
    "a map's parents",
    /in a circle\)":3/,
    () => inMap({ entities: [door('a', 'b'), door('b', 'a'), door('c', 'c'), door('d', 'a')] }),
  ],
  [
    "a world's parents",
    /circle|itself/,
    () =>
      withEntities(
        ...['ab', 'ba'].map(([id, parent]) => ({ type: 'fixture', id, parent, at: [0, 1, 0], size: [1, 1, 1] })),
      ),
  ],
  [
    'Tiled templates',
    /t\.tx:1: .*cannot use a template/,
    () =>
      open('a.tmx', tmx(2, 1, `${csvLayer('A', [[1, 1]])}<objectgroup><object template="t.tx"/></objectgroup>`), {
        't.tx': '<template><object template="t.tx"/></template>',
      }),
  ],
  [
    'a Tiled map that is its own tileset',
    /names a map, not a tileset/,
    () => open('a.tmx', tmx(2, 1, csvLayer('A', [[1, 1]]), '<tileset firstgid="1" source="a.tmx"/>')),
  ],
  [
    'tiles that are like each other',
    /like/,
    () => readRules({ ...RULES, tiles: { ...RULES.tiles, a: { like: 'b' }, b: { like: 'a' } } }),
  ],
  [
    'weapons based on each other',
    /must be listed before/,
    () => open('a.yaml', 'version: 1\nweapons: [{ name: a, base: b }, { name: b, base: a }]'),
  ],
];
