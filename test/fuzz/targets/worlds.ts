import { stringify } from 'yaml';
import * as z from 'zod';
import { memoryFiles } from '../../../src/core/files.ts';
import { readCameraPath } from '../../../src/engine/camera-path.ts';
import { loadScript, readScript, runScript } from '../../../src/engine/index.ts';
import { readMapLevel } from '../../../src/generate/index.ts';
import { packLevel } from '../../../src/layers/level/saved-level.ts';
import { stateSchema } from '../../../src/sim/save/state-schema.ts';
import { sheetPng } from '../../support/tiled-writer.ts';
import { mutateText } from '../mutate-bytes.ts';
import { grammarOf } from '../mutate-data.ts';
import { TILED } from './levels.ts';
import { dataFile, FLOOR, inspect, play, sample, schemaGrammar, sourceOf } from './sample.ts';

const part = (x, more) => ({ min: [x, 0, -4], max: [x + 2, 2, -2], ...more });

export const WORLD = {
  ...{ version: 1, spawn: { at: [0, 0.1, 0], yaw: 0 }, movement: 'gmod', tool: 'pistol', environment: {} },
  layers: [
    {
      ...FLOOR,
      stairs: [part(0, { rises: '-z' })],
      ramps: [part(2, { rises: '+x' })],
      water: [part(4)],
      ladders: [part(-2)],
    },
  ],
  props: [
    { id: 'box', model: 'cube', size: [1, 1, 1], at: [0, 0.5, -1.5] },
    { model: 'ball', radius: 0.2, at: [2, 1, -1], velocity: [0, 4, 0], color: '#e8743b' },
  ],
  entities: [
    { type: 'platform', id: 'lift', at: [5, 0.1, 0], size: [3, 0.2, 3], path: [[5, 6, 0]] },
    { type: 'door', id: 'gate', at: [0, 1.5, -6], size: [3, 3, 0.2], path: [[3, 1.5, -6]], wait: 3 },
    {
      type: 'trigger',
      min: [-1, 0, -1],
      max: [1, 1, 1],
      hurt: 2,
      on: { enter: [{ to: 'gate', input: 'open', delay: 0 }] },
    },
    { type: 'pickup', at: [0, 0.6, 0], item: 'health', respawn: 10 },
  ],
};

export async function world() {
  const grammar = schemaGrammar('world');
  const art = { ...TILED, 'art/sheet.png': sheetPng(16) };
  const level = JSON.parse(
    JSON.stringify(packLevel(await readMapLevel(await sourceOf(art, 'a.tmx'), memoryFiles(art)))),
  );
  const voxel = {
    kind: 'voxel',
    blocks: { jade: { texture: 'marble', color: '#5fbf8f' } },
    boxes: [{ min: [-4, -2, -4], max: [4, 0, 4], block: 'stone', cover: ['jade'] }],
    figures: [{ name: 'toadstool', length: 0.6, blocks: { '#f4ead8': [[0, 0, 0]] }, fromSpawn: [[2, -2]] }],
  };
  const sdf = { kind: 'sdf', shape: { box: { size: [2, 1, 2] }, at: [0, -0.5, 0] } };
  const worlds = [
    ...Array(4).fill(WORLD),
    { version: 1, tool: 'blocks', layers: [voxel] },
    {
      version: 1,
      tool: 'clay',
      layers: [sdf],
      entities: ['slime', 'lava', 'snow'].map((type) => ({ type, at: [0, 1, -1] })),
    },
    { version: 1, layers: [{ kind: 'level', level }] },
    { version: 1, layers: [{ kind: 'voxel', terrain: { seed: 7, sea: 58, mountains: { height: 140 } } }] },
  ];
  return worlds.map((data) =>
    sample({ 'a.yaml': dataFile(data, grammar, stringify) }, (files) =>
      play(files, 'a.yaml', { draws: data.layers[0].kind !== 'level' }),
    ),
  );
}

export function weapon() {
  const grammar = schemaGrammar('weapon');
  const world = JSON.stringify({ ...WORLD, entities: [], weapons: ['gun.weapon.yaml'], tool: 'gun' });
  const use = async (files) => {
    await inspect(files, 'gun.weapon.yaml');
    await play(files, 'a.yaml', { ticks: 50 });
  };
  return ['shotgun', 'rocket', 'grenade', 'crowbar'].map((base) =>
    sample({ 'gun.weapon.yaml': dataFile({ version: 1, base, damage: 30 }, grammar, stringify) }, use, {
      'a.yaml': world,
    }),
  );
}

export const LINES = [
  'spawn ball; spawn cart; give toolgun; tool weld',
  'teleport 1 2 3; setpos 0 0 64; setang 10 90 0; savepos; loadpos',
  'setblock 1 0 1 stone; fill 2 0 2 3 1 3 brick; undo; redo',
  'give rocket; weapon rocket speed 20; blast; sv_gravity 600',
  'slime; bot add 1; nick Ann; noclip',
];

export function script() {
  const steps = LINES.map((run) => ({ run, look: [10, -20], hold: ['forward', 'fire'], ticks: 2 }));
  const use = (files) =>
    play(files, 'a.yaml', {
      async each(sim) {
        const read = await readScript(await sourceOf(files, 's.yaml'));
        await loadScript(sim.world, read);
        // Days of play are allowed, and are not waited for.
        if (read.document.data.steps.every((step) => !(step?.ticks > 100))) runScript(sim, read);
      },
    });
  const lines = (dice) =>
    JSON.stringify({
      version: 1,
      steps: steps.map((step) => (dice?.chance(0.3) ? { ...step, run: mutateText(dice, step.run) } : step)),
    });
  return [dataFile({ version: 1, steps }, schemaGrammar('script'), stringify), lines].map((file) =>
    sample({ 's.yaml': file }, use, { 'a.yaml': JSON.stringify(WORLD) }),
  );
}

export function camera() {
  const keys = [{ at: [0, 1, 0], look: [0, 0] }, { run: 'setpos 1 2 3;setang 4 5 0', seconds: 2 }, { look: [90, 9] }];
  const file = dataFile({ version: 1, fps: 5, keys }, schemaGrammar('camera-path'), stringify);
  return [sample({ 'a.yaml': file }, async (files) => readCameraPath(await sourceOf(files, 'a.yaml')))];
}

export async function save() {
  const steps = [...LINES, 'clay add 0 0 -3 0.5; give rocket'].map((run) => ({ run, hold: 'fire', ticks: 4 }));
  const each = async (sim) => {
    await loadScript(sim.world, { version: 1, steps });
    runScript(sim, { version: 1, steps }, { player: 1 });
  };
  const grammar = grammarOf(z.toJSONSchema(stateSchema, { io: 'input', unrepresentable: 'any' }));
  const saves = [
    await play({ 'a.yaml': JSON.stringify(WORLD) }, 'a.yaml', { each }),
    await play(
      { 'a.yaml': JSON.stringify({ version: 1, layers: [FLOOR], rules: { name: 'deathmatch', bots: 1 } }) },
      'a.yaml',
    ),
  ];
  for (const rules of ['jelly', 'range', 'level'])
    saves.push(await play({ 'a.yaml': JSON.stringify({ version: 1, layers: [FLOOR], rules }) }, 'a.yaml'));
  const use = async (files) => {
    await inspect(files, 'a.save');
    // A place at the very edge of what a save may hold is soon past it.
    await play(files, 'a.save', { reopens: false });
  };
  // A game's own state is a small part of a save, so it gets samples of its own.
  const gameOf = (whole) =>
    dataFile(whole.state.game, undefined, (game) => JSON.stringify({ ...whole, state: { ...whole.state, game } }));
  const [first, ...games] = saves.map((text) => JSON.parse(text));
  const files = [...[first, first, first, games[0]].map((whole) => dataFile(whole, grammar)), ...games.map(gameOf)];
  return files.map((file) => sample({ 'a.save': file }, use));
}
