import { describe, expect, test } from 'vitest';
import { createCommand, createSimulation, memoryFiles, openWorld, saveGame } from '../../src/engine/index.ts';
import { stageOf } from '../../src/sim/create-simulation.ts';
import { playBlocks } from '../support/play.ts';
import { arena, at, ofType, wall } from '../weapons/arena.ts';
import { box, gap, loneBot, reload } from './lone-bot.ts';

/** A player at the origin whom nothing harms, and a guard `metres` ahead that faces them. */
async function duel(metres, options = {}, world = {}) {
  const hits = [];
  const hit = (_game, target, amount, harm) => {
    hits.push({ target: target.id, amount, ...harm });
    return target.isBot ? 1 : 0;
  };
  const me = await arena('pistol', { rules: { hit }, ...world });
  const bot = me.game.addBot({ at: at(0, 0, -metres), yaw: Math.PI, guards: true, weapons: ['rifle'], ...options });
  const shots = (ticks) => ofType(me.record('', ticks), 'shot').filter(({ player }) => player === bot.id);
  return { ...me, bot, hits, shots };
}

describe('senses', () => {
  test.each([
    ['easy', 0.75],
    ['normal', 0.525],
    ['expert', 0.15],
  ])('an %s bot fires no sooner than %d s after it can see', async (skill, seconds) => {
    const { shots } = await duel(10, { skill }, { weapons: [{ name: 'rifle', drawTime: 0 }] });
    expect(shots(Math.floor(seconds * 60))).toEqual([]);
    expect(shots(14).length).toBeGreaterThan(0);
  });

  test('a guard stays put while a wall hides a quiet enemy, comes at a shot, and goes back', async () => {
    const me = await duel(10, {}, { boxes: [box([-3, 0, -6], [3, 5, -5])] });
    expect(me.shots(300)).toEqual([]);
    expect(gap(me.bot.position, at(0, 0, -10))).toBeLessThan(0.1);
    me.hold('fire');
    expect(me.shots(300).length).toBeGreaterThan(0);
    me.game.teleport(me.player, at(95, 0, 95));
    me.hold('', 900);
    expect(gap(me.bot.position, at(0, 0, -10))).toBeLessThan(1.6);
  });

  test('it does not see behind it, nor hear from far off, but turns on whoever hurts it', async () => {
    const me = await duel(30, { yaw: 0 });
    me.look(90);
    me.hold('fire');
    expect(me.shots(240)).toEqual([]);
    me.click([0, 1.2, -30]);
    me.click([0, 1.2, -30]);
    expect(me.shots(240).length).toBeGreaterThan(0);
  });

  test('it leaves its own team alone', async () => {
    const me = await duel(10, { team: 'Red' });
    me.run('team red');
    expect(me.shots(180)).toEqual([]);
    me.run('team blue');
    expect(me.shots(120).length).toBeGreaterThan(0);
  });

  test('it shoots a slime that chases', async () => {
    const { sim, game } = await loneBot({}, { skill: 'expert' });
    game.spawnSlime({ at: [0, 0.6, -14], radius: 0.6, chases: true });
    let wounds = 0;
    for (let tick = 0; tick < 400; tick++) {
      sim.step();
      wounds += ofType(sim.events, 'strike').filter(({ slime }) => slime > 0).length;
    }
    expect(wounds).toBeGreaterThan(2);
  });
});

describe('aim', () => {
  test('more skill hits more', async () => {
    const shares = [];
    for (const skill of ['easy', 'normal', 'expert']) {
      const { shots, hits } = await duel(14, { skill, weapons: ['exact'] }, { weapons: [{ name: 'exact' }] });
      const fired = shots(1200).length;
      shares.push(hits.length / fired);
    }
    expect(shares[0]).toBeLessThan(shares[1]);
    expect(shares[1]).toBeLessThan(0.6);
    expect(shares[2]).toBeGreaterThan(0.9);
  });

  test.each([0, 9])('it leads a runner with a slow dart that falls at %d m/s²', async (gravity) => {
    const weapons = [{ name: 'dart', kind: 'projectile', speed: 22, gravity, interval: 0.3 }];
    const me = await duel(13, { skill: 'expert', weapons: ['dart'] }, { weapons });
    // An unled dart would pass three metres behind.
    const fired = ofType(me.record('right', 420), 'shot').length;
    me.hold('right', 20);
    expect(fired).toBeGreaterThan(8);
    expect(me.hits.length / fired).toBeGreaterThan(0.7);
  });
});

describe('arms', () => {
  test.each([
    [3, ['railgun', 'shotgun', 'rocket'], 'shotgun'],
    [60, ['shotgun', 'pistol', 'railgun'], 'railgun'],
    [12, ['crowbar', 'pistol', 'rocket'], 'rocket'],
  ])('at %d m, of %s, it takes the %s', async (metres, weapons, best) => {
    const { shots } = await duel(metres, { skill: 'expert', weapons });
    expect(shots(90).at(-1).weapon).toBe(best);
  });

  test('it reloads, and when all is spent it closes in with the crowbar', async () => {
    const weapons = [{ name: 'rifle', magazine: 3, reserve: 3, reloadTime: 0.5 }];
    const { shots, hits } = await duel(12, { weapons: ['rifle', 'crowbar'] }, { weapons });
    expect(shots(600).filter(({ weapon }) => weapon === 'rifle')).toHaveLength(6);
    expect(hits.some(({ weapon }) => weapon === 'crowbar')).toBe(true);
  });

  test('it fetches a weapon that it lacks, and health only when hurt', async () => {
    const entities = [{ type: 'pickup', item: 'railgun', at: [8, 0.6, -9] }];
    const { sim, game, bot } = await loneBot({ entities, boxes: [wall(12, 1), box([2, 0, -6], [12, 4, -5])] });
    const play = (seconds) => Array.from({ length: seconds * 60 }, () => sim.step());
    play(6);
    expect(bot.arms.owned.map(({ name }) => name)).toContain('railgun');
    game.teleport(bot, at(0, 0, 0));
    game.spawnPickup({ item: 'health', at: [-5, 0.4, 3] });
    game.damage(bot, 60);
    play(6);
    expect(bot.health).toBe(65);
  });
});

describe('the console', () => {
  test('a plain "bot add" gives an armed bot, a little way off, that kills an idle player', async () => {
    const me = await playBlocks();
    expect(me.run('bot add').text).toBe('Added Anvil.');
    expect(gap(me.sim.state.players[1].position, me.player.position)).toBeGreaterThan(3);
    expect(ofType(me.record('', 1200), 'death')[0]).toMatchObject({ player: me.player.id, attacker: 2 });
  });

  test('adds, lists, changes and kicks', async () => {
    const { run, sim } = await playBlocks();
    run('bot add 2 HARD red; bot add blue; bot add 1 0.33');
    expect(run('bot skill').text).toBe(
      'Anvil: hard, team red\nBolt: hard, team red\nCog: normal, team blue\nDowel: 0.33',
    );
    expect(run('bot skill easy bolt').text).toBe('Bolt: easy, team red');
    expect(run('bot kick').text).toBe('Kicked Dowel.');
    expect(run('bot kick anvil').text).toBe('Kicked Anvil.');
    for (const line of ['add 0', 'add 1.5', 'add 127', 'add 1 7', 'add 1 great red', 'kick zed', 'skill x', 'dance'])
      expect(run(`bot ${line}`), line).toMatchObject({ failed: true });
    expect(run('bot kick all').text).toBe('Kicked Bolt, Cog.');
    expect([sim.state.players.length, sim.state.bots.length]).toEqual([1, 0]);
  });
});

describe('in rules', () => {
  test('a bot keeps its health and place through a death, and may be removed as it dies', async () => {
    let isLast = false;
    const death = (game, player) => isLast && game.removeBot(player);
    const { sim, game, bot } = await loneBot({ rules: { death } }, { health: 250, at: at(3, 0, 4), guards: true });
    game.damage(bot, 999);
    for (let tick = 0; tick < 130; tick++) sim.step();
    expect(bot.health).toBe(250);
    expect(gap(bot.position, at(3, 0, 4))).toBeLessThan(0.01);
    isLast = true;
    game.blast({ center: at(3, 1, 4), radius: 5, damage: 9999 });
    sim.step();
    expect([sim.state.players, sim.state.bots]).toEqual([[], []]);
  });

  test('bad options are refused, and add nobody', async () => {
    const { game } = await loneBot();
    for (const options of [{ skill: 2 }, { weapons: ['spoon'] }, { health: 0 }, { at: at(Number.NaN, 0, 0) }])
      expect(() => game.addBot(options)).toThrow(expect.objectContaining({ name: 'InputError' }));
    expect(game.players).toHaveLength(1);
  });
});

describe('saves', () => {
  test('a fight among hills plays on from a save as it would have, and no bot is handed out', async () => {
    const sim = await createSimulation(await openWorld('hills'));
    const me = sim.addPlayer();
    // Loose props are rebuilt by a load, and then settle a little differently.
    for (const { id } of [...sim.state.props]) stageOf(sim).game.removeProp(id);
    sim.apply(createCommand(me, { run: ['bot add 6'] }));
    for (let tick = 0; tick < 240; tick++) sim.step();
    const loaded = await reload(sim);
    for (const each of [sim, loaded]) for (let tick = 0; tick < 300; tick++) each.step();
    expect(loaded.hash()).toBe(sim.hash());
    expect([loaded.addPlayer(), loaded.addPlayer()]).toEqual([me, 8]);
    for (const each of [sim, loaded]) each.dispose();
  });

  test('one with a bot that has no mind is refused', async () => {
    const save = JSON.parse(await saveGame((await loneBot()).sim));
    save.state.bots = [];
    const files = memoryFiles({ 'game.sav': JSON.stringify(save) });
    await expect(openWorld('game.sav', { files })).rejects.toThrow(/one mind/);
  });
});
