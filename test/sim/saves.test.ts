import { createHash } from 'node:crypto';
import { BoxGeometry } from 'three';
import { expect, test } from 'vitest';
import * as z from 'zod';
import {
  bytesSource,
  createSimulation,
  InputError,
  inspectFile,
  memoryFiles,
  NeededFileError,
  openWorld,
  registerLayerKind,
  saveGame,
} from '../../src/engine/index.ts';
import { writeGlb } from '../assets/glb-writer.ts';
import { roomMap, writeBsp } from '../support/bsp-writer.ts';
import { buildCart } from '../support/cart.ts';
import { drive, FLOOR } from '../support/play.ts';

async function load(text, files = {}, options = {}) {
  return drive(
    await createSimulation(
      await openWorld('game.sav', { files: memoryFiles({ 'game.sav': text, ...files }), ...options }),
    ),
  );
}

async function busyGame(name) {
  const game = drive(await createSimulation(await openWorld(name)));
  if (name === 'yard') game.run('spawn ragdoll; spawn cart; spawn barrel; undo; sv_gravity 500; tool rope slack 2');
  game.hold('forward fire', 100);
  return game;
}

test.each(['yard', 'jelly'])('in %s, save, load and save again gives the same file and hash', async (name) => {
  const { sim } = await busyGame(name);
  const text = await saveGame(sim);
  const loaded = await load(text);
  expect(loaded.sim.hash()).toBe(sim.hash());
  expect(await saveGame(loaded.sim)).toBe(text);
  expect(await inspectFile(bytesSource('x', new TextEncoder().encode(text)))).toMatchObject({
    type: 'save',
    tick: 100,
    players: 1,
  });
});

test('two loads agree with each other, with or without a BOM and CRLF', async () => {
  const text = await saveGame((await busyGame('yard')).sim);
  const games = [await load(text), await load(`\uFEFF${text.replaceAll('\n', '\r\n')}`)];
  for (const game of games) {
    expect(game.run('redo').text).toBe('Redid the barrel.');
    game.hold('back', 100);
  }
  expect(games[0].sim.hash()).toBe(games[1].sim.hash());
});

test('a cart saved at speed is still moving when loaded, and still drives', async () => {
  const game = await buildCart();
  game.click(game.centre('seat'), 'use');
  game.hold('forward', 60);
  const loaded = await load(await saveGame(game.sim));
  const frame = loaded.sim.prop('frame');
  const { z: from } = frame.position;
  loaded.hold('forward', 2);
  expect(frame.velocity.z).toBeLessThan(-2);
  loaded.hold('forward', 120);
  expect(frame.position.z).toBeLessThan(from - 10);
  loaded.hold('back', 240);
  expect(frame.velocity.z).toBeGreaterThan(3);
  expect(loaded.player.mode).toBe('seated');
});

test("a layer's edits are hashed, saved and restored, and its entities move with it", async () => {
  const layers = [];
  const createLayer = () => ({
    holes: [],
    bounds: { min: { x: 0, y: 0, z: 0 }, max: { x: 0, y: 0, z: 0 } },
    entities: [{ type: 'pickup', at: [1, 1, 1] }],
    trace() {},
    contentsAt: () => 0,
    colliders: () => [],
    saveState() {
      return { holes: this.holes };
    },
    loadState({ holes }) {
      this.holes = holes;
    },
  });
  registerLayerKind('sand', {
    load: () => ({ schema: z.strictObject({}), load: async () => layers[layers.push(createLayer()) - 1] }),
  });
  const sim = await createSimulation(await openWorld({ version: 1, layers: [{ kind: 'sand', at: [10, 0, 0] }] }));
  expect(sim.state.props).toMatchObject([{ role: 'pickup', position: { x: 11 } }]);
  const before = sim.hash();
  layers[0].holes.push(7);
  expect(sim.hash()).not.toBe(before);
  await load(await saveGame(sim));
  expect(layers[1].holes).toEqual([7]);
});

test('a save names its map by SHA-256, finds it wherever it is, and says when it is missing or changed', async () => {
  const map = writeBsp(roomMap());
  const hash = createHash('sha256').update(map).digest('hex');
  const sim = await createSimulation(await openWorld('old/room.bsp', { files: memoryFiles({ 'old/room.bsp': map }) }));
  const text = await saveGame(sim, { pathOf: () => 'far/away.bsp' });
  expect(JSON.parse(text).files).toEqual([{ name: 'old/room.bsp', hash, size: map.length, path: 'far/away.bsp' }]);

  const findByHash = async (wanted) => (wanted === hash ? bytesSource('kept', map) : undefined);
  for (const [files, options] of [
    [{ 'ROOM.bsp': map }],
    [{ 'far/away.bsp': map }],
    [{}, { mounts: [memoryFiles({ 'maps/room.bsp': map })] }],
    [{}, { findByHash }],
  ]) {
    expect((await load(text, files, options)).sim.world).toMatchObject({ name: 'room', tick: 0.015 });
  }
  const edited = map.with(map.length - 1, map.at(-1) ^ 1);
  for (const [files, changed] of [
    [{}, false],
    [{ 'room.bsp': edited }, true],
  ]) {
    const error = await load(text, files).catch((caught) => caught);
    expect(error).toBeInstanceOf(NeededFileError);
    expect(error).toMatchObject({ changed, needed: { hash }, message: expect.stringContaining('"room.bsp"') });
  }
});

test('models from files, named in the world or dropped later, are saved by hash', async () => {
  const [long, tall] = [
    await writeGlb([new BoxGeometry(2, 0.5, 0.5)]),
    await writeGlb([new BoxGeometry(0.5, 1.5, 0.5)]),
  ];
  const file = {
    version: 1,
    layers: [{ kind: 'blocks', boxes: [FLOOR] }],
    props: [{ id: 'log', model: 'Models\\Log.GLB', at: [4, 2, 0] }],
  };
  const world = await openWorld(file, { files: memoryFiles({ 'models/log.glb': long }) });
  const game = drive(await createSimulation(world));
  const name = await world.addModel(bytesSource('Old Lamp.glb', tall));
  expect(await world.addModel(bytesSource('again.glb', tall))).toBe(name);
  game.run(`spawn "${name}"`);
  game.hold('', 120);
  expect(game.sim.state.props.map(({ position }) => position.y)).toEqual([
    expect.closeTo(0.25, 1),
    expect.closeTo(0.75, 1),
  ]);

  const text = await saveGame(game.sim);
  const loaded = await load(text, { 'log.glb': long, 'old lamp.glb': tall });
  expect(await saveGame(loaded.sim)).toBe(text);
  expect(loaded.sim.world.catalog.entries().map(({ listing }) => listing.label)).toContain('Old Lamp');
  await expect(load(text, { 'log.glb': long })).rejects.toThrow('needs "Old Lamp.glb"');
});

test.each([
  ['cut short', (text) => text.slice(0, -500), 'damaged or cut short'],
  [
    'from a newer release',
    (text) => text.replace('"version":1', '"version":2,"novelty":1'),
    'version 2, from a newer Propyard',
  ],
  ['with a bad number', (text) => text.replace('"mass":60', '"mass":null'), 'state.props[0].mass'],
  [
    'with a lost prop',
    (text) => text.replace('"id":"wheel0"', '"id":"other"'),
    'state.constraints[0]: It joins a prop that is not there',
  ],
  ['with an unknown model', (text) => text.replace('"model":"seat"', '"model":"throne"'), 'Unknown model "throne"'],
])('a save %s is refused by name', async (_name, spoil, message) => {
  const error = await load(spoil(await saveGame((await buildCart()).sim))).catch((caught) => caught);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(/^game\.sav: /);
  expect(error.message).toContain(message);
});
