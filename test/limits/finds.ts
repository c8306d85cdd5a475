// What the fuzzer has found, each made as small as it can be, and others of its kind. They are as those in bombs.ts.
import { Int16, write } from 'nbtify';
import { defineGame } from '../../src/engine/index.ts';
import { checkChanges, checkOwn, checkTree } from '../../src/net/guest/check-feed.ts';
import { FLOOR, inspect, play } from '../fuzz/targets/sample.ts';
import { csvLayer, tmx, tsx } from '../support/tiled-writer.ts';
import { open } from './bombs.ts';

const ONE = new Int16(1);
const schematic = async (root) =>
  inspect({ 'a.nbt': await write(root, { rootName: '', endian: 'big', compression: null }) }, 'a.nbt');

async function saveWith(rules, change) {
  const save = JSON.parse(await open('a.yaml', JSON.stringify({ version: 1, layers: [FLOOR], rules })));
  change(save.state.game);
  await open('a.save', JSON.stringify(save));
}

const needle = {
  ...{ size: { x: 1, y: 1, z: 1 }, material: 'wood', meshes: () => [] },
  shapes: [{ type: 'hull', points: Float64Array.of(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0) }],
};
const tileWith = (value) =>
  JSON.stringify({ tilewidth: 2, tileheight: 2, tiles: [{ id: 0, properties: [{ name: 'walkable', value }] }] });
const mapOf = (tileset) => tmx(2, 1, csvLayer('A', [[1, 1]]), tileset);
const run = (length) => ({ cells: { layer: 'a', palette: ['stone'], runs: [0, 0, 0, length, 0] } });

export const FINDS = [
  [
    'a hull that Rapier cannot build',
    null,
    () =>
      play(
        {},
        defineGame({
          name: 'needle',
          models: { needle },
          world: { layers: [FLOOR], props: [{ model: 'needle', at: [0, 1, -2] }] },
        }),
      ),
  ],
  [
    "a save whose game's state has a hole",
    /state\.game: It is not a state of this game/,
    () => saveWith({ name: 'deathmatch', bots: 0 }, (game) => (game.tallies = null)),
  ],
  [
    "a save whose game's state lacks a player",
    /not a state of this game/,
    () => saveWith('jelly', (game) => (game.runs = {})),
  ],
  [
    'a size that hides toString, in NBT',
    /Width should be a whole number/,
    () =>
      schematic({ Width: { toString: ONE }, Height: ONE, Length: ONE, Blocks: Int8Array.of(1), Data: Int8Array.of(0) }),
  ],
  [
    'a property that hides toString, in NBT',
    /should be a whole number/,
    () => schematic({ size: [ONE], blocks: [], palette: [{ Name: 'a', Properties: { b: { toString: ONE } } }] }),
  ],
  [
    'a value that hides toString, in YAML',
    /cannot be a key/,
    () => open('a.shape.yaml', 'version: 1\nshape: { sphere: 1, color: { toString: 1 } }'),
  ],
  [
    'a value that hides toString, in JSON',
    null,
    () =>
      play({ 'a.tmx': mapOf('<tileset firstgid="1" source="b.tsj"/>'), 'b.tsj': tileWith({ toString: 1 }) }, 'a.tmx', {
        draws: false,
      }),
  ],
  [
    'a value that hides toString, in XML',
    null,
    () =>
      play(
        {
          'a.tmx': mapOf(
            tsx(
              '<tile id="0"><properties><property name="walkable" type="class"><properties><property name="toString" value="1"/></properties></property></properties></tile>',
              'firstgid="1"',
            ),
          ),
        },
        'a.tmx',
        { draws: false },
      ),
  ],
  ['a snapshot with long runs of blocks', /too many blocks/, () => checkChanges([run(9e6), run(9e6)])],
  ['a snapshot with a change of no kind', /no known kind/, () => checkChanges([null])],
  ['a snapshot with no players', /not the state of a game/, () => checkTree({ members: [] })],
  ['a snapshot with half a player', /not the state of a player/, () => checkOwn({ player: { id: 1 } }, undefined)],
];
