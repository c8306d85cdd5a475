import { describe, expect, test } from 'vitest';
import { openWorld } from '../../src/engine/index.ts';
import { isThorough } from '../support/thorough.ts';
import { drawnLevel, enter, openLevel } from './drawn-level.ts';
import { playLevel } from './scripted-player.ts';

const EAST = -90;
const statsOf = ({ sim, player }) =>
  Object.fromEntries(sim.hud(player.id).stats.map(({ label, value }) => [label, value]));
const noticesIn = (events) => events.filter(({ type }) => type === 'notice').map(({ text }) => text);

describe('a scripted player with the real movement', () => {
  const seeds = isThorough ? 100 : 2;
  test.each(['mine', 'keep', 'crypt'])(`finishes ${seeds} seeds of %s`, { timeout: 600_000 }, async (rules) => {
    const failed = [];
    for (let seed = 0; seed < seeds; seed++) {
      const { hud } = await playLevel(await openWorld({ version: 1, layers: [{ kind: 'level', rules, seed }] }));
      if (!hud.banner) failed.push(seed);
    }
    expect(failed).toEqual([]);
  });

  // Each needs the whole of what its moves allow: a ledge under a low roof, a gap over lava, then a ladder.
  const COURSES = [
    [{ jump: 1, gap: 1, fall: 8 }, '########..X ####....H## #.......H## S.###!##### ###########'],
    [{ jump: 2, gap: 3, fall: 8 }, '#########..X ####.....H## #........H## #.###!!!#### S.########## ############'],
  ];
  test.each(COURSES.flatMap(([moves, rows]) => [1, 2, 3].map((cell) => ({ moves, rows, cell }))))(
    'makes the moves $moves in cells of $cell m',
    async ({ moves, rows, cell }) => {
      const level = drawnLevel(rows, { view: 'side', moves, cell });
      expect(level.route).not.toEqual([]);
      const { hud, position } = await playLevel(await openLevel(level));
      expect(hud.banner, JSON.stringify(position)).toBeDefined();
    },
  );
});

test('a locked door opens only after its key, and the exit gives the result', async () => {
  const game = await enter(openLevel(drawnLevel('########### k.S..?.D$.X ###########')));
  game.look(EAST);
  expect(new Set(noticesIn(game.record('forward', 200)))).toEqual(
    new Set(['Mind the step.', 'Locked. It takes the iron key.']),
  );
  expect(game.player.position.x).toBeLessThan(15);
  expect(noticesIn(game.record('back', 200))).toEqual(['You have the iron key.']);
  expect(statsOf(game)).toMatchObject({ Keys: 'iron', Loot: '0 / 1' });
  game.hold('forward', 330);
  expect(game.sim.hud(game.player.id).banner.text).toMatch(/^0:1\d\.\d, 1 of 1 loot/);

  game.hold('', 620);
  expect(statsOf(game)).toMatchObject({ Loot: '0 / 1', Best: expect.stringMatching(/^0:1/) });
  game.look(EAST);
  expect(noticesIn(game.record('forward', 200))).toContain('Locked. It takes the iron key.');
});

test('checkpoints count only in order, and the exit only after them', async () => {
  const game = await enter(openLevel(drawnLevel('S.X.2.1')));
  game.look(EAST);
  expect(noticesIn(game.record('forward', 170))).toEqual([
    'Pass checkpoint 1 first.',
    'Pass checkpoint 1 first.',
    'Checkpoint 1 of 2',
  ]);
  expect(game.sim.hud(game.player.id).banner).toBeUndefined();
  game.hold('back', 130);
  expect(game.sim.hud(game.player.id).banner.title).toBe('Finished!');
});

test.each([
  ['water is waded through', 'S~~X', true],
  ['lava kills', 'S!!!!!X', false],
  ['a pit kills', 'SOOOX', false],
])('%s', async (_, rows, survives) => {
  const game = await enter(openLevel(drawnLevel(rows)));
  game.look(EAST);
  let [least, wettest] = [100, 0];
  game.hold('forward', 130, () => {
    [least, wettest] = [Math.min(least, game.player.health), Math.max(wettest, game.player.waterLevel)];
  });
  expect([least, wettest > 0, game.sim.hud(game.player.id).banner !== undefined]).toEqual([
    survives ? 100 : 0,
    survives,
    survives,
  ]);
});

test('a pillar is in the way, and so is the edge of a level with no roof', async () => {
  const game = await enter(openLevel(drawnLevel('S.P.', { tiles: { floor: { material: 'grass' } } })));
  game.look(EAST);
  game.hold('forward', 90);
  expect(game.player.position.x).toBeCloseTo(5 - 0.62 - 0.41, 1);
  for (let hop = 0; hop < 4; hop++) for (const keys of ['back jump', 'back crouch']) game.hold(keys, 25);
  expect(game.player.position.x).toBeGreaterThan(0);
});

test('floors are stacked, and a ladder leads up', async () => {
  const game = await enter(openLevel(drawnLevel('S.H#', { above: ['..H.'] })));
  game.look(EAST, 30);
  game.hold('forward', 150);
  expect(game.player.position.y).toBeCloseTo(3, 1);
  expect(game.player.position.x).toBeGreaterThan(6);
});
