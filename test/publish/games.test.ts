import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { createSimulation } from '../../src/engine/index.ts';
import { loadGame } from '../../src/server/games/load-game.ts';
import { newProject } from '../../src/server/games/new-project.ts';
import { buildSite, openLocalWorld } from '../../src/server/index.ts';
import { folderWith, runCli } from '../support/cli.ts';
import { joinGame, startServe } from '../support/serving.ts';
import { FLOOR, GAME_FILES } from './fixtures.ts';

const gameIn = (files) => join(folderWith(files), 'game.ts');

describe('a game module', () => {
  test('runs under sim, is saved and recorded, and is enforced by a server', async () => {
    const cwd = folderWith({ ...GAME_FILES, 'script.yaml': 'version: 1\nsteps: [{ run: score, ticks: 5 }]' });
    const sim = (...args) => runCli(['sim', '--game', 'game.ts', '--script', 'script.yaml', ...args], { cwd });
    expect((await sim('--save', 'a.json', '--record', 'a.replay')).stderr).toBe('5\n');
    expect((await sim('a.json')).stderr).toBe('10\n');
    expect((await runCli(['replay', 'a.replay', '--game', 'game.ts'], { cwd })).stdout).toContain('All 5 ticks agree');

    const { url } = await startServe(['--game', 'game.ts', '--cheats'], { cwd });
    await loadGame(join(cwd, 'game.ts'));
    const ann = await joinGame(url);
    ann.lines.push('spawn ball', 'score');
    await expect.poll(() => ann.game.simulation.hud(ann.game.player).goal, { timeout: 30_000 }).toBe('Score 5');
    expect(ann.answers).toEqual(['This game does not allow "spawn".', '5']);
  });

  test('may be plain rules, for a world that is named', async () => {
    const game = gameIn({ 'game.ts': '\ufeffexport default { hud: () => ({ goal: "Hop" }) };\r\n' });
    const sim = await createSimulation(await openLocalWorld('jelly', { game }));
    expect(sim.hud(sim.addPlayer())).toEqual({ goal: 'Hop' });
  });

  test('is warned of chance and clocks, in what it imports too, but not in comments', async () => {
    const warnings = [];
    const game = gameIn({
      ...GAME_FILES,
      'prize.ts': '// Math.random\nexport const PRIZE = Math.random() +\n Date.now() + "Date.now";',
    });
    await loadGame(game, (text) => warnings.push(text.replace(/.*[\\/](?=prize)/, '')));
    expect(warnings).toEqual([
      expect.stringMatching(/^prize\.ts:2: Math\.random .* Use game\.random\(\)/),
      expect.stringMatching(/^prize\.ts:3: Date\.now .* Use game\.time/),
    ]);
  });

  test.each([
    ['export default {\n  tick( {', /game\.ts:2:\d+: /],
    ['import "./gone.ts"; export default {}', /game\.ts:1:8: Could not resolve/],
    ['import "propyard/server"; export default {}', /cannot import propyard\/server/],
    ['export const game = {}', /game\.ts: A game is the default export/],
    ['throw new Error("Oops")', /game\.ts: Oops/],
  ])('%j is refused in words', async (text, message) => {
    await expect(loadGame(gameIn({ 'game.ts': text }))).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(message),
    });
  });
});

describe('build', () => {
  const shape = (radius) => `version: 1\nshape: { sphere: { radius: ${radius} } }`;
  const props = ['own.shape.yaml', 'models/stock.shape.yaml'].map((model, x) => ({ model, at: [2 * x, 1, -3] }));
  const FILES = {
    'w/my.world.yaml': JSON.stringify({ version: 1, layers: [FLOOR], props }),
    'w/own.shape.yaml': shape(0.3),
    'w/diary.txt': 'private',
    'game/models/stock.shape.yaml': shape(0.4),
    'game/models/unused.shape.yaml': shape(0.5),
  };

  test('copies only what the world uses, warns of mounted files, and zips the same', async () => {
    const cwd = folderWith(FILES);
    const { status, stdout, stderr } = await runCli(
      ['build', 'w/my.world.yaml', '--mount', 'game', '--out', 'site/', '--zip'],
      { cwd },
    );
    expect([status, stdout]).toEqual([0, 'site.zip\n']);
    expect(stderr).toMatch(/warning: .*may not be yours to publish: models\/stock\.shape\.yaml\./);
    const zipped = unzipSync(readFileSync(join(cwd, 'site.zip')));
    const content = Object.keys(zipped).filter((path) => /^(world|mounts)\//.test(path));
    expect(content.map((path) => readFileSync(join(cwd, 'site', path), 'utf8'))).toEqual([
      FILES['w/my.world.yaml'],
      shape(0.3),
      shape(0.4),
    ]);
    expect(Buffer.from(zipped['index.html'])).toEqual(readFileSync(join(cwd, 'site/index.html')));
  });

  test('writes nothing if the mounted files are refused, replaces an earlier site, and spares any other folder', async () => {
    const cwd = folderWith(FILES);
    const options = { mounts: [join(cwd, 'game')], out: join(cwd, 'site') };
    const world = join(cwd, 'w/my.world.yaml');
    await expect(buildSite(world, { ...options, approveMounted: () => false })).rejects.toThrow('Nothing was written');
    expect(existsSync(options.out)).toBe(false);
    await buildSite(world, options);
    await buildSite('jelly', options);
    expect(readdirSync(options.out)).not.toContain('mounts');
    await expect(buildSite('jelly', { out: join(cwd, 'w') })).rejects.toThrow('other files in it');
    await expect(newProject(join(cwd, 'w'))).rejects.toThrow('has files in it');
    expect(readdirSync(join(cwd, 'w'))).toHaveLength(3);
  });
});
