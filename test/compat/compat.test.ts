// Each folder holds files as one release wrote them. Never change them: a change of format needs a migration, and a new folder.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { readDesign, readLink } from '../../src/app/editor/design-file.ts';
import { createCommand, createSimulation, inspectFile, saveGame } from '../../src/engine/index.ts';
import { openPlayback } from '../../src/engine/recordings.ts';
import { generateLevel, readRules } from '../../src/generate/index.ts';
import { readRecipeRules } from '../../src/generate/recipes/recipe-rules.ts';
import { fileSource, folderFiles, openLocalWorld, recordingFile, saveToDisk } from '../../src/server/index.ts';
import { folderWith } from '../support/cli.ts';
import { joinGame, startServe } from '../support/serving.ts';

const V1 = fileURLToPath(new URL('v1/', import.meta.url));
const read = (name) => readFileSync(join(V1, name), 'utf8');
const open = async (name) => createSimulation(await openLocalWorld(join(V1, name)));
const names = readdirSync(V1);
const topAt = (sim, x, z) =>
  sim.castRay({ from: { x, y: 250, z }, direction: { x: 0, y: -1, z: 0 }, maxDistance: 300 }).position.y;

describe('files of version 1', () => {
  test.each(names.filter((name) => name.endsWith('.save.json')))('%s opens whole, and plays on', async (name) => {
    const sim = await open(name);
    const { state, layers } = JSON.parse(read(name));
    expect(JSON.parse(await saveGame(sim))).toMatchObject({ state, layers });
    const player = sim.addPlayer();
    for (let tick = 0; tick < 30; tick++) sim.step([createCommand(player)]);
    expect(sim.player(player)).toMatchObject({
      id: 1,
      position: { y: expect.closeTo(state.players[0].position.y, -1) },
    });
    sim.dispose();
  });

  test('a save has its brick, its pasted tower, the dent in its clay, and the same land', async () => {
    const sim = await open('game.save.json');
    const heights = [topAt(sim, 3.5, 3.5), topAt(sim, -9.5, 10.5), topAt(sim, 7.05, 0), topAt(sim, 310.5, 10.5)];
    expect(heights).toEqual([1, 4, 1.15, 87].map((height) => expect.closeTo(height, 1)));
  });

  test('the recording shows the game that ended in that save', async () => {
    const playback = await openPlayback(await fileSource(join(V1, 'game.replay')), { files: await folderFiles(V1) });
    playback.seek(playback.duration);
    const places = ({ players, props }) => [...players, ...props].map(({ id, position }) => ({ id, ...position }));
    const near = ({ id, x, y, z }) => ({
      id,
      x: expect.closeTo(x, 0),
      y: expect.closeTo(y, 0),
      z: expect.closeTo(z, 0),
    });
    expect(places(playback.mirror.stage.state)).toEqual(places(JSON.parse(read('game.save.json')).state).map(near));
  });

  test.each(names.filter((name) => /(world|script|weapon|shape|path|room\.rules)\.yaml$/.test(name)))(
    '%s is read',
    async (name) => {
      const facts = await inspectFile(await fileSource(join(V1, name)), { files: await folderFiles(V1) });
      expect(facts.type).toMatch(name.split('.')[1]);
    },
  );

  test('rules give the level that they gave', async () => {
    const level = generateLevel(await readRules(await fileSource(join(V1, 'room.rules.yaml'))), { seed: 3 });
    expect([...level.cells].join('')).toBe(
      '000000000000000111110000000111111100000011111100000011111100000001111100000001111100000000111000000000111000000000111000000000000000000000000000',
    );
    await expect(readRecipeRules(await fileSource(join(V1, 'planet.rules.yaml')))).resolves.toBeTruthy();
  });

  test("the editor's file and link hold their paint, pins and level", async () => {
    for (const { design, snapshot } of [
      await readDesign(read('painted.rules.yaml')),
      await readLink(read('painted.link.txt')),
    ]) {
      expect([Object.keys(design.paint), design.pins.length]).toEqual([['danger'], 2]);
      expect(snapshot).toBeDefined();
    }
  });

  test('a room goes on from its save, and knows its players', async () => {
    const cwd = folderWith();
    cpSync(V1, cwd, { recursive: true });
    const { url } = await startServe(['arena.world.yaml', '--saves', 'rooms'], { cwd });
    const { players } = JSON.parse(read('rooms/arena.world.yaml/main.save.json')).state;
    const { id, team } = players.find(({ nick }) => nick === 'Bob');
    expect((await joinGame(url, { nick: 'Bob', key: 'the key that Bob keeps' })).me).toMatchObject({ id, team });
  });
});

describe('a file from a newer version', () => {
  function newer(name) {
    const bytes = readFileSync(join(V1, name));
    if (name.endsWith('.replay')) bytes['propyard-replay\n'.length] = 2;
    const text = String(bytes).replace(/(?<=version"?: ?)1/, '2');
    const file = join(folderWith(), name);
    writeFileSync(file, name.endsWith('.replay') ? bytes : text);
    return { file, refusal: new RegExp(`${name}.*version 2, from a newer Propyard`) };
  }

  test.each(names.filter((name) => /\.(yaml|json)$/.test(name)))('%s is refused by name', async (name) => {
    const { file, refusal } = newer(name);
    const reader = name.startsWith('planet') ? readRecipeRules : inspectFile;
    await expect(reader(await fileSource(file))).rejects.toThrow(refusal);
  });

  test('is not played or written over', async () => {
    const [save, replay] = [newer('game.save.json'), newer('game.replay')];
    const contents = () => [save, replay].map(({ file }) => readFileSync(file, 'base64'));
    const before = contents();
    await expect(saveToDisk(await open('jelly.save.json'), save.file)).rejects.toThrow(save.refusal);
    await expect(recordingFile(replay.file)).rejects.toThrow(replay.refusal);
    await expect(openPlayback(await fileSource(replay.file))).rejects.toThrow(replay.refusal);
    expect(contents()).toEqual(before);
  });
});
