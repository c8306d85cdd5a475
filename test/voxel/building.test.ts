import { expect, test } from 'vitest';
import {
  bytesSource,
  createSimulation,
  loadScript,
  memoryFiles,
  openWorld,
  runScript,
  saveGame,
} from '../../src/engine/index.ts';
import { folderFiles } from '../../src/server/index.ts';
import { hasCorpus, sourcePath } from '../support/corpus.ts';
import { GROUND, play, playLawn } from './playing.ts';

const notices = (events) => events.filter(({ type }) => type === 'notice').map(({ text }) => text);

test('fire breaks, altfire places, reload picks, and undo and redo take both back', async () => {
  const game = await playLawn({ tool: 'blocks' });
  const { sim, player, run, block } = game;
  const untouched = JSON.stringify(sim.world.layers[0].layer.saveState());
  game.aimAt(0.5, GROUND, -1.5);
  expect(sim.blockAim(player.id)).toMatchObject({ target: { min: { x: 0, y: 7, z: -2 } }, place: { min: { y: 8 } } });
  expect(game.click([0.5, GROUND, -1.5], 'altfire')).toContainEqual(
    expect.objectContaining({ action: 'place', block: 'planks' }),
  );
  game.click([2.5, GROUND, 0.5]);
  game.click([-1.5, GROUND, 0.5], 'reload');
  game.click([0.5, 8.5, -1], 'altfire');
  const cells = () => [block(0, 8, -2), block(2, 7, 0), block(0, 8, -1)];
  expect(cells()).toEqual(['planks', 'air', 'grass']);
  run('undo; undo; undo');
  expect(JSON.stringify(sim.world.layers[0].layer.saveState())).toBe(untouched);
  const loaded = await game.reopen();
  for (const each of [game, loaded]) each.run('redo; redo; redo');
  expect(cells()).toEqual(['planks', 'air', 'grass']);
  expect(loaded.sim.hash()).toBe(sim.hash());
});

test('a held button digs down to bedrock, which stays, and builds a pillar under a jumping player', async () => {
  const game = await playLawn({ tool: 'blocks' });
  const { player, hold, look, block, run } = game;
  look(0, -89);
  expect(notices(game.record('altfire', 1))).toEqual(['A block cannot go inside a player.']);
  expect(run('setblock ~ ~1 ~ stone').failed).toBe(true);
  hold('fire', 300);
  expect(block(0, Math.round(player.position.y) - 1, 0)).toBe('bedrock');
  hold('jump altfire', 300);
  expect(player.position.y).toBeGreaterThan(GROUND);
});

test('slabs and stairs lie by the view and the place hit, two slabs make a block, and the wheel changes slot', async () => {
  const game = await playLawn({ tool: 'blocks' });
  const { run, block, player } = game;
  run('fill -1 8 -3 1 10 -3 stone; block brick_stairs');
  game.click([0.5, 9.8, -2], 'altfire');
  game.click([3.5, GROUND, 0.5], 'altfire');
  run('block brick_slab');
  game.click([-2.5, GROUND, 0.5], 'altfire');
  expect([block(0, 9, -2), block(3, 8, 0), block(-3, 8, 0)]).toEqual([
    'brick_stairs[top]',
    'brick_stairs[east]',
    'brick_slab',
  ]);
  game.click([-2.5, 8.5, 0.5], 'altfire');
  expect(block(-3, 8, 0)).toBe('brick');
  run('setblock 0 8 2 red_flower');
  game.click([0.5, 8.3, 2.5]);
  expect([block(0, 8, 2), block(0, 7, 3)]).toEqual(['air', 'grass']);
  game.step({ wheel: 1 });
  expect(player.builder.slot).toBe(6);
});

test('a script adds a layer to a world that has none, and a save brings it back', async () => {
  const world = await openWorld({
    version: 1,
    spawn: { at: [0.5, 0.3, 0.5] },
    layers: [{ kind: 'blocks', boxes: [{ min: [-9, -1, -9], max: [9, 0.3, 9] }] }],
  });
  const script = { version: 1, steps: [{ run: 'give blocks', look: [0, -40] }, { hold: 'altfire' }] };
  await loadScript(world, script);
  const sim = await createSimulation(world);
  expect(world.layers).toHaveLength(1);
  runScript(sim, script);
  const loaded = await play('a.json', { files: memoryFiles({ 'a.json': await saveGame(sim) }) });
  expect([loaded.block(0, 0, -2), loaded.sim.hash()]).toEqual(['planks', sim.hash()]);
  expect((await loaded.reopen()).sim.world.layers).toHaveLength(2);
  sim.dispose();
});

test.skipIf(!hasCorpus)('a hut built inside a real map stops props, and comes back from a save', async () => {
  const options = { mounts: [await folderFiles(sourcePath('maps'))] };
  const game = await play('aim_ag_texture2.bsp', options);
  game.hold('', 60);
  game.run('give blocks');
  const { x, y, z } = game.player.position;
  game.click([x + 1.5, y, z], 'altfire');
  expect(game.block(...[x + 1.5, y + 0.1, z].map(Math.floor))).toBe('planks');
  game.run('undo; noclip; fill ~-2 ~ ~-2 ~2 ~3 ~2 brick; fill ~-1 ~ ~-1 ~1 ~2 ~1 air; noclip');
  const roof = Math.floor(y) + 4;
  for (const { sim, run, look, hold } of [await game.reopen(), game]) {
    expect(sim.castRay({ from: { x, y: y + 1, z }, direction: { x: 0, y: 1, z: 0 } }).position.y).toBeCloseTo(roof - 1);
    look(0, -89);
    run(`noclip; teleport ${x} ${roof + 1} ${z}; spawn ball`);
    const ball = sim.state.props.at(-1);
    hold('', 90);
    expect(ball.position.y - ball.size.y / 2).toBeCloseTo(roof, 1);
  }
});

test('a build becomes one prop of its shape, which is undone, duplicated and saved', async () => {
  const game = await playLawn({ tool: 'blocks' });
  const { sim, run, block, hold } = game;
  run('fill -1 8 -5 1 9 -4 planks; setblock 0 10 -5 #ff0000[stairs,east]; setblock 3 8 -4 stone; blocks prop');
  expect(notices(game.click([5.5, GROUND, 0.5]))[0]).toMatch(/at most 512/);
  expect(notices(game.click([0.5, 8.5, -3]))).toEqual(['Made a prop of 13 blocks.']);
  expect([block(0, 8, -4), block(0, 7, -4), block(3, 8, -4)]).toEqual(['air', 'grass', 'stone']);
  hold('', 60);
  const topAt = ({ sim }, x, z) => sim.castRay({ from: { x, y: 20, z }, direction: { x: 0, y: -1, z: 0 } }).position.y;
  const tops = (each) => [topAt(each, 0.25, -4.5), topAt(each, 0.75, -4.5), topAt(each, -0.5, -3.5)];
  const expected = [10.5, 11, 10].map((y) => expect.closeTo(y, 1));
  expect(tops(game)).toEqual(expected);
  run('undo');
  expect([sim.state.props.length, block(0, 10, -5)]).toEqual([0, '#ff0000[stairs,east]']);
  run('redo; tool duplicate');
  game.click([0.5, 8.5, -3], 'altfire');
  game.click([0.5, GROUND, 7]);
  const loaded = await game.reopen();
  expect(loaded.sim.state.props).toHaveLength(2);
  expect(tops(loaded)).toEqual(expected);
  expect(loaded.sim.model(loaded.sim.state.props[1].model).meshes()).toHaveLength(2);
  expect(run('spawn blocks:9.9.9:stone:0.9999.0/build').failed).toBe(true);
});

test('a selection is written, and pasted by aim or by a command, turned, as one step', async () => {
  const game = await playLawn({ tool: 'blocks' });
  const { sim, player, run, block } = game;
  const { blocks } = sim.world;
  run('fill 2 8 -3 4 8 -3 brick; setblock 4 9 -3 brick_stairs; blocks select');
  game.click([2.5, 8.5, -2]);
  game.click([4.5, 9.3, -2], 'altfire');
  expect(sim.blockAim(player.id).selection).toEqual({ min: { x: 2, y: 8, z: -3 }, max: { x: 5, y: 10, z: -2 } });
  await blocks.addStructure(bytesSource('Step.schem', await blocks.grid.writeFile([2, 8, -3], [4, 9, -3], 'schem')));

  expect(run('paste step.schem 20 8 20 90').text).toBe('Placed 4 blocks of step.schem.');
  expect([block(20, 8, 22), block(20, 9, 20)]).toEqual(['brick', 'brick_stairs[west]']);
  run('undo; paste step.schem');
  expect(block(20, 8, 22)).toBe('air');
  game.click([-4.5, GROUND, -9.5], 'altfire');
  expect(sim.blockAim(player.id).ghost).toMatchObject({ corner: { x: -5, y: 8, z: -12 }, turns: 1 });
  game.hold('fire', 60);
  expect([block(-5, 8, -10), block(-5, 9, -12)]).toEqual(['brick', 'brick_stairs[west]']);
  run('paste step.schem');
  game.hold('reload');
  expect([player.builder.paste, run('undo').text]).toEqual([null, 'Undid the paste.']);
});

test.each([
  ['block stoen', /stone/],
  ['fill 0 0 0 400 400 400 stone', /at most/],
  ['fill stone', /Usage/],
  ['setblock 0 9999 0 stone', /so high/],
  ['paste castle.vox', /not been loaded/],
  ['select 1 2', /three numbers/],
])('"%s" is refused', async (line, problem) => {
  expect((await playLawn()).run(line)).toMatchObject({ failed: true, text: expect.stringMatching(problem) });
});

test('time sets the hour, and a save keeps it', async () => {
  const game = await playLawn();
  game.run('time 21.5');
  expect((await game.reopen()).run('time').text).toBe('time 21.5');
  expect((await playLawn({ layers: [] })).run('time').failed).toBe(true);
});
