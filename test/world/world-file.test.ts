import { describe, expect, test } from 'vitest';
import {
  bytesSource,
  createSimulation,
  InputError,
  inspectFile,
  memoryFiles,
  openWorld,
} from '../../src/engine/index.ts';
import { units } from '../support/play.ts';

const WORLD = `version: 1
movement: css
spawn: { at: [0, 0.1, 0], yaw: 90 }
layers:
  - kind: blocks
    boxes:
      - { min: [-50, -1, -50], max: [50, 0, 50], material: grass }
props:
  - { id: box, model: cube, size: [1, 1, 1], preset: crate, at: [0, 0.5, -3] }
  - { model: ball, radius: 0.05, at: [0, 1, -5], velocity: [0, 0, -3] }
`;

const open = (text, name = 'range.world.yaml') => openWorld(name, { files: memoryFiles({ [name]: text }) });

async function hashOf(text, name) {
  const sim = await createSimulation(await open(text, name));
  sim.addPlayer();
  for (let tick = 0; tick < 30; tick++) sim.step();
  return sim.hash();
}

test('a world file gives its spawn, movement and props', async () => {
  const world = await open(WORLD);
  expect(world).toMatchObject({ name: 'range', tick: 1 / 60, movement: { gravity: units(800) } });
  expect(world.spawns).toEqual([{ position: { x: 0, y: 0.1, z: 0 }, yaw: Math.PI / 2 }]);
  expect((await createSimulation(world)).state.props).toMatchObject([
    { id: 'box', size: { x: 1 }, mass: 10 },
    { id: 'ball-1', size: { y: 0.1 }, velocity: { z: -3 } },
  ]);
});

test.each([
  ['a BOM and CRLF', `\uFEFF${WORLD.replaceAll('\n', '\r\n')}`],
  ['upper case', WORLD.toUpperCase().replace('BOX,', 'box,')],
  ['stray spaces', WORLD.replaceAll('\n', '  \n').replace('css', '" css "').replace('kind: blocks', 'kind: "blocks "')],
  ['old Mac line endings', WORLD.replaceAll('\n', '\r')],
  ['a colour in a comment', `${WORLD}# color: #ff0000\n`],
  ['keys left empty', `${WORLD}environment:\ngravity:\n`],
  ['an upper-case ending', WORLD, 'Ma carte é.YML'],
])('%s changes nothing', async (_name, text, file) => {
  expect(await hashOf(text, file)).toBe(await hashOf(WORLD));
});

test('movement numbers are in metres by key, and in Source units by console name', async () => {
  const { movement } = await open(
    'version: 1\nmovement: { base: surf, gravity: 5, SV_AirAccelerate: 99, sv_maxspeed: 300, autoJump: true }',
  );
  expect(movement).toMatchObject({
    gravity: 5,
    airAccelerate: 99,
    runSpeed: units(300),
    autoJump: 1,
    jumpSpeed: units(302),
  });
});

test('the environment can be changed piece by piece, and fog follows the horizon', async () => {
  const { environment } = await open(
    'version: 1\nenvironment: { sky: { horizon: "#f00" }, sun: { direction: [0, 2, 0] } }',
  );
  expect(environment).toMatchObject({
    fog: { color: [1, 0, 0] },
    sun: { direction: { x: 0, y: 1, z: 0 } },
    toneMapping: 'aces',
  });
  const bare = await open('version: 1\nenvironment: { sun: false, fog: false }');
  expect([bare.environment.sun, bare.environment.fog]).toEqual([undefined, undefined]);
});

describe('a mistake is named with its line and a likely fix', () => {
  test.each([
    ['movement: css', 'movment: css', ':2:1: movment: Unknown key "movment". Did you mean "movement"?'],
    ['movement: css', 'movement: cs', ':2:1: movement: Unknown value "cs". Did you mean "css"?'],
    [
      'movement: css',
      'movement: { gravty: 3 }',
      ':2:13: movement.gravty: Unknown key "gravty". Did you mean "gravity"?',
    ],
    ['movement: css', 'movement: { friction: -1 }', ':2:13: movement.friction: Expected at least 0.'],
    ['movement: css', 'Version: 1', '"version" is given twice'],
    ['kind: blocks', 'kind: block', ':5:5: layers[0].kind: Unknown layer kind "block". Did you mean "blocks"?'],
    ['max: [50, 0, 50]', 'max: [50, 0]', ':7:32: layers[0].boxes[0].max: Expected three numbers'],
    ['[0, 0.1, 0]', '[0, .nan, 0]', ':3:18: spawn.at[1]: Expected a number, but found NaN.'],
    [', at: [0, 0.5, -3]', '', ':9:5: props[0].at: Expected three numbers'],
    ['model: cube', 'model: cueb', ':9:16: props[0].model: Unknown model "cueb". Did you mean "cube"?'],
    ['radius: 0.05', 'size: [1, 2, 1]', ':10:20: props[1].size: A round model cannot be stretched'],
    ['model: ball', 'id: box, model: ball', ':10:7: props[1].id: The id "box" is used twice'],
    ['version: 1', 'version: 2\nnovelty: 1', 'version 2, from a newer Propyard'],
    ['version: 1\n', '', 'Start the file with "version: 1"'],
    ['    boxes:', '\tboxes:', ':6:1: This is not valid YAML'],
    ['layers:', 'layers:\n  - { kind: source, map: gone.bsp }', ':5:5: layers[0]: There is no file "gone.bsp"'],
    ['radius: 0.05', 'color: #ff0000', ':10:27: Put this colour in quotes'],
    ['movement: css', 'environment:\n  sky:\n    zenith: #00f', ':4:13: Put this colour in quotes'],
    ['movement: css', 'movement:\u00a0css', ':2:10: This is a non-breaking space'],
    ['version: 1', '```yaml\nversion: 1', ':1:1: This line is a Markdown fence'],
    ['yaw: 90', 'yaw: "90"', 'Take the quotes off'],
    [WORLD, 'version: 1\nsteps: []', 'This is a script, not a world'],
    [WORLD, '', 'The file is empty'],
    [WORLD, `version: 1\nname: ${'['.repeat(50_000)}`, 'nests deeper than the limit'],
    [
      WORLD,
      'version: 1\nprops: &loop [*loop]',
      ':2:15: This is not valid YAML: the alias *loop stands inside its own anchor',
    ],
  ])('%#: %j', async (right, wrong, message) => {
    const error = await open(WORLD.replace(right, wrong)).catch((caught) => caught);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(/^range\.world\.yaml:/);
    expect(error.message).toContain(message);
  });
});

test('a world that does not exist, or is not one, is refused', async () => {
  await expect(openWorld('yrad')).rejects.toThrow('Did you mean "yard"?');
  await expect(openWorld('a/town.bsp')).rejects.toThrow('a/town.bsp: There is no such file.');
  await expect(open('hello', 'notes.txt')).rejects.toThrow('notes.txt: This is not a world');
});

test('inspect checks a world file and counts its parts', async () => {
  const facts = await inspectFile(bytesSource('a.yaml', new TextEncoder().encode(WORLD)));
  expect(facts).toEqual({
    type: 'world',
    version: 1,
    layers: [{ id: 'blocks-0', kind: 'blocks' }],
    props: 2,
    entities: 0,
  });
});
