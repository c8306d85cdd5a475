import { describe, expect, onTestFinished, test } from 'vitest';
import { parseRules } from '../../src/cli/options.ts';
import { memoryFiles } from '../../src/core/files.ts';
import { createSimulation, listBuiltInWorlds, openWorld, saveGame } from '../../src/engine/index.ts';
import { readSpawns } from '../../src/layers/source/spawns.ts';
import { stageOf } from '../../src/sim/create-simulation.ts';
import { worldOrigins } from '../../src/sim/world-origin.ts';
import { drive } from '../support/play.ts';
import { openRoom } from '../support/room.ts';
import { isThorough } from '../support/thorough.ts';

const COURT = {
  version: 1,
  spawn: { at: [0, 0, 0] },
  layers: [{ kind: 'blocks', boxes: [{ min: [-14, -1, -14], max: [14, 0, 14] }] }],
};

async function start(world, options = {}) {
  const sim = await createSimulation(await openWorld(world, options));
  onTestFinished(() => sim.dispose());
  return sim;
}
const match = (settings, world = COURT) => start({ ...world, rules: { name: 'deathmatch', ...settings } });
const reopen = async (sim, options = {}) =>
  start('s.json', { files: memoryFiles({ 's.json': await saveGame(sim) }), ...options });
const run = (sim, ticks) => {
  for (let tick = 0; tick < ticks; tick++) sim.step([]);
};
const botsIn = (sim) => sim.state.players.filter(({ isBot }) => isBot);
/** Once the victim is back and can be hurt. */
function kill(sim, victim, killer) {
  run(sim, 250);
  stageOf(sim).game.damage(victim.player, 1000, { attacker: killer?.player.id ?? 0 });
  run(sim, 1);
}

test('kills score, a round ends at the limit, and the match once nobody can catch up', async () => {
  const sim = await match({ bots: 0, score: 2, rounds: 3 });
  const [ann, bob] = [drive(sim), drive(sim)];
  const hud = (who) => sim.hud(who.player.id);
  ann.run('nick Ann');
  kill(sim, bob, ann);
  kill(sim, bob, undefined);
  expect(hud(ann).table.rows.map(({ cells }) => cells.join())).toEqual(['Ann,,0,1,0,1', 'Player 2,,0,0,2,-1']);
  expect(hud(ann).result).toBeUndefined();
  kill(sim, bob, ann);
  expect([hud(ann).result.title, hud(bob).result.title]).toEqual(['You win the round', 'Ann wins the round']);
  kill(sim, ann, bob);
  expect(ann.player.health).toBe(100);

  run(sim, 200);
  expect(hud(ann).table.rows[0].cells.join()).toBe('Ann,,1,0,0,0');
  kill(sim, bob, ann);
  kill(sim, bob, ann);
  expect(hud(bob).result.title).toBe('Ann wins the match');
  run(sim, 730);
  expect(hud(ann).table.title).toBe('Round 1 of 3, first to 2');
  expect(ann.run('restart').failed).toBe(true);
});

test('time ends a round, a team-kill costs a point, and a team keeps what a leaver scored', async () => {
  const sim = await match({ bots: 0, teams: 2, minutes: 0.5, friendlyFire: true });
  const [a, b, c] = [drive(sim), drive(sim), drive(sim)];
  expect([a, b, c].map(({ player }) => player.team)).toEqual(['red', 'blue', 'red']);
  kill(sim, a, b);
  kill(sim, a, c);
  sim.removePlayer(b.player.id);
  expect(sim.hud(a.player.id).stats.map(({ value }) => value)).toEqual(['-1', '1', '0:22']);
  expect(c.run('team green').text).toBe('The teams are red, blue.');
  run(sim, 1310);
  expect(sim.hud(a.player.id).result).toMatchObject({ title: 'Blue wins the round', isLoss: true });
});

test('bots give way to people, come back, keep teams even, and stay away once kicked', async () => {
  const sim = await match({ bots: 5, teams: 2 });
  const sizes = () => {
    run(sim, 12);
    return [
      botsIn(sim).length,
      ...['red', 'blue'].map((team) => sim.state.players.filter((one) => one.team === team).length),
    ];
  };
  const first = drive(sim);
  expect(sizes()).toEqual([5, 3, 3]);
  const others = [drive(sim), drive(sim), drive(sim)];
  expect(sizes()).toEqual([2, 3, 3]);
  for (const { player } of others) sim.removePlayer(player.id);
  first.run('team blue');
  expect(sizes()).toEqual([5, 3, 3]);
  first.run('bot kick all');
  expect(sizes()).toEqual([0, 0, 1]);
  first.run('bot add');
  expect(sizes()).toEqual([1, 1, 1]);
});

test('spawns and pickups are spread over a world with one spawn, and pickups return', async () => {
  const sim = await match({ bots: 0 });
  const all = Array.from({ length: 6 }, () => drive(sim));
  const gaps = all.flatMap(({ player: a }, n) =>
    all.slice(0, n).map(({ player: b }) => Math.hypot(a.position.x - b.position.x, a.position.z - b.position.z)),
  );
  expect(Math.min(...gaps)).toBeGreaterThan(5);
  const items = new Set(sim.state.pickups.map(({ item }) => item));
  expect(items).toEqual(new Set(['rifle', 'shotgun', 'railgun', 'rocket', 'grenade', 'health', 'ammo']));

  const { id, at } = sim.state.pickups.find(({ item }) => item === 'rifle');
  const [me] = all;
  stageOf(sim).game.teleport(me.player, { x: at[0], y: 0, z: at[2] });
  run(sim, 2);
  expect([me.player.tool, sim.prop(id)]).toEqual(['rifle', undefined]);
  stageOf(sim).game.teleport(me.player, { x: 0, y: 0, z: 0 });
  run(sim, 12 * 60);
  expect(sim.prop(id).model).toBe('weapon-rifle');
});

test("teams spawn at a map's own bases", async () => {
  const entity = (classname, x) => ({ classname, values: new Map([['origin', `${x} 0 0`]]), outputs: [] });
  const spawns = readSpawns(
    [-300, -200, 200, 300].map((x) => entity(x < 0 ? 'info_player_terrorist' : 'info_player_counterterrorist', x)),
  );
  const world = Object.assign(await openWorld({ ...COURT, rules: { name: 'deathmatch', teams: 2, bots: 0 } }), {
    spawns,
  });
  const sim = await createSimulation(world);
  onTestFinished(() => sim.dispose());
  const sides = Array.from({ length: 4 }, () => drive(sim).player).map(
    ({ team, position }) => `${team} ${Math.sign(position.x + position.z)}`,
  );
  const red = Math.sign(spawns.at(-1).position.x + spawns.at(-1).position.z);
  expect(new Set(sides)).toEqual(new Set([`red ${red}`, `blue ${-red}`]));
});

test('bots fight, and a save goes on exactly as the match does', async () => {
  const sim = await match({ bots: 4, teams: 2 });
  run(sim, 600);
  const copy = await reopen(sim);
  for (const each of [sim, copy]) run(each, 600);
  expect(copy.hash()).toBe(sim.hash());
  expect(Object.values(sim.state.game.tallies).reduce((sum, { kills }) => sum + kills, 0)).toBeGreaterThan(2);
});

test('other rules on a save keep what was built and start anew', async () => {
  const me = drive(await start(COURT));
  me.look(0, -30);
  me.run('spawn barrel');
  const sim = await reopen(me.sim, { rules: { name: 'deathmatch', bots: 2 } });
  expect(drive(sim).player).toMatchObject({ id: 1, tool: 'pistol' });
  run(sim, 5);
  expect(botsIn(sim)).toHaveLength(2);
  const back = await reopen(sim, { rules: 'sandbox' });
  expect(drive(back).player.tool).toBe('physgun');
  run(back, 5);
  expect([back.state.players.length, back.state.props.map(({ model }) => model)]).toEqual([1, ['barrel']]);
});

test('on a server, a guest sees the scoreboard that the host has, and takes the place of a bot', async () => {
  const room = await openRoom({ ...COURT, rules: { name: 'deathmatch', bots: 3, teams: 2 } });
  onTestFinished(() => room.sim.dispose());
  const [ann, bob] = [await room.join(), await room.join()];
  room.run(900);
  expect(botsIn(room.sim)).toHaveLength(2);
  room.sim.state.game.settings.bots = 0;
  room.run(200);
  expect(Object.keys(room.sim.state.game.teamScores)).not.toEqual([]);
  for (const { sim, id } of [ann, bob]) expect(sim.hud(id).table).toEqual(room.sim.hud(id).table);
  expect(ann.sim.state.props.length).toBe(room.sim.state.props.length);
});

describe('settings', () => {
  test('come from the command line, in place of those of the file', async () => {
    const rules = parseRules('deathmatch, Bots=2 skill=hard,friendlyFire,minutes = 1.5');
    const { state } = worldOrigins.get(await openWorld({ ...COURT, rules: 'jelly' }, { rules })).rules;
    expect(state().settings).toMatchObject({ bots: 2, skill: 'hard', friendlyFire: true, minutes: 1.5, rounds: 3 });
  });

  test.each([
    ['deathmach', /deathmatch/],
    ['deathmatch,bot=3', /bots/],
    ['deathmatch,bots=99', /bots.*31/s],
    ['deathmatch,skill=godlike', /expert/],
    ['jelly,bots=1', /bots/],
  ])('%s is refused', async (text, message) => {
    await expect(openWorld(COURT, { rules: parseRules(text) })).rejects.toThrow(message);
  });

  test('a fault in a file is placed on its line', async () => {
    const files = memoryFiles({ 'a.yaml': 'version: 1\nrules:\n  name: deathmatch\n  teams: 9\n' });
    await expect(openWorld('a.yaml', { files })).rejects.toThrow(/a\.yaml:4/);
  });
});

test.runIf(isThorough).each(listBuiltInWorlds().map(({ name }) => name))(
  'bots score on %s',
  { timeout: 300_000 },
  async (name) => {
    const sim = await start(name, { rules: { name: 'deathmatch', score: 0 } });
    run(sim, 3600);
    const tallies = Object.values(sim.state.game.tallies);
    expect(tallies.reduce((sum, { kills }) => sum + kills, 0)).toBeGreaterThan(0);
  },
);
