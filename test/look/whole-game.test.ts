import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Button, createCommand, createSimulation, memoryFiles, openWorld, saveGame } from '../../src/engine/index.ts';
import { loadGame } from '../../src/server/games/load-game.ts';
import { openLocalWorld } from '../../src/server/index.ts';
import { MANIFEST_PATH } from '../../src/server/manifest.ts';
import { lookOf } from '../../src/sim/world-origin.ts';
import { folderWith, runCli } from '../support/cli.ts';
import { joinGame, startServe } from '../support/serving.ts';
import { ASSETS, GAME } from './game.ts';

const FILES = { 'game.ts': GAME, ...ASSETS };
const STORY = 'join, spawn, message hello, trigger gate, pickup gem, hit, death';
const FORBIDDEN = [
  'spawn cube',
  'give physgun',
  'tool weld',
  'noclip',
  'teleport 0 9 0',
  'kill',
  'playermodel imp',
  'sv_gravity 1',
  'world yard',
];
const rubyIn = ({ world }) => world.blocks.grid.get(-3, 0, -4).name;

test('alone, a game hears every event, has its own things, and is saved with them', async () => {
  const sim = await createSimulation(await openLocalWorld(undefined, { game: join(folderWith(FILES), 'game.ts') }));
  const me = sim.addPlayer();
  expect(sim.player(me)).toMatchObject({ tool: 'wand', model: 'hero' });
  for (const line of ['message hello', 'gift', 'tour', 'equip zapper', 'horn'])
    sim.step([createCommand(me, { run: [line], buttons: Button.fire })]);
  expect(sim.events).toContainEqual({ type: 'sound', sound: 'horn', player: me, at: null, volume: 1, pitch: 1 });
  sim.step([createCommand(me, { run: ['smite'] })]);
  expect(sim.hud(me).goal).toBe(STORY);
  expect(sim.world.catalog.entries().find(({ name }) => name === 'relic').listing.label).toBe('Relic');

  const files = memoryFiles({ ...ASSETS, 'a.json': await saveGame(sim) });
  const again = await createSimulation(await openWorld('a.json', { files }));
  expect(again.hash()).toBe(sim.hash());
  expect(rubyIn(again)).toBe('ruby');
  expect(again.world.layers).toHaveLength(2);
  expect(again.prop('gift').size.z).toBeCloseTo(0.36);
  again.removePlayer(again.addPlayer());
  expect(again.state.game).toMatchObject({ hasTicked: true, seen: expect.arrayContaining(['leave']) });
});

test('served, the same module gives guests its files and state, and refuses what it forbids even with cheats on', async () => {
  const cwd = folderWith(FILES);
  const { url } = await startServe(['--game', 'game.ts', '--cheats'], { cwd });
  await loadGame(join(cwd, 'game.ts'));
  const ann = await joinGame(url);
  const sim = ann.game.simulation;
  const poll = (read) => expect.poll(read, { timeout: 30_000 });
  ann.lines.push(...FORBIDDEN);
  await poll(() => ann.answers.length).toBe(FORBIDDEN.length);
  expect(ann.answers.filter((text) => !/does not allow|for admins/.test(text))).toEqual([]);
  expect(ann.me).toMatchObject({ tool: 'wand', model: 'hero', mode: 'walk', health: 100 });
  expect(ann.state.props.map(({ model }) => model)).not.toContain('cube');

  ann.input = { buttons: Button.fire };
  ann.lines.push('message hello', 'gift', 'tour');
  await poll(() => sim.hud(ann.game.player).goal).toContain('pickup');
  ann.lines.push('smite');
  await poll(() => sim.hud(ann.game.player).goal).toContain(STORY);
  expect(rubyIn(sim)).toBe('ruby');
  expect(sim.prop('gift').model).toBe('relic');
  const { file } = lookOf(sim.world).music.get('fight');
  expect(Buffer.from(await file.read(0, file.size))).toEqual(ASSETS['art/fight.wav']);
});

test('a built site holds its files, and no others', async () => {
  const cwd = folderWith({ ...FILES, 'art/unused.wav': 'x' });
  expect(await runCli(['build', '--game', 'game.ts', '--out', 'site'], { cwd })).toMatchObject({ status: 0 });
  const { files } = JSON.parse(readFileSync(join(cwd, 'site', MANIFEST_PATH), 'utf8'));
  expect(files.sort()).toEqual([...Object.keys(ASSETS), 'whole.world.json'].sort());
});

test('its files are found when it is played in another world, and by a save from before it had them', async () => {
  const bare = "export default { name: 'grown', world: { layers: [] } };";
  const grown = "import './kind.ts'; export default { name: 'grown', avatars: { hero: 'art/hero.glb' } };";
  const kind = "import { registerRules } from 'propyard'; registerRules('by-import', {});";
  const folder = folderWith({
    ...ASSETS,
    'bare.ts': bare,
    'grown.ts': grown,
    'kind.ts': kind,
    'package.json': '{ "sideEffects": false }',
  });
  const save = await saveGame(
    await createSimulation(await openLocalWorld(undefined, { game: join(folder, 'bare.ts') })),
  );
  const elsewhere = folderWith({ 'a.json': save, 'flat.yaml': 'version: 1' });
  for (const world of ['flat.yaml', 'a.json'])
    expect(lookOf(await openLocalWorld(join(elsewhere, world), { game: join(folder, 'grown.ts') })).avatar).toBe(
      'hero',
    );
  await openWorld({ version: 1, rules: 'by-import' });
});
