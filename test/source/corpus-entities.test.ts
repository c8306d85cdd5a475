import { describe, expect, test } from 'vitest';
import { readStatus } from '../../src/app/status.ts';
import { hasCorpus } from '../support/corpus.ts';
import { playCorpus } from '../support/entity-maps.ts';

// Places are in Source's units and axes, from the maps' own entities.

describe.skipIf(!hasCorpus)('on real maps, a player', () => {
  test('walks through a door that a touch raises', async () => {
    const game = await playCorpus('de_chakalaka');
    game.run('setpos -416 1480 64; setang 0 90');
    game.hold('forward', 50);
    expect(game.feet()[1]).toBe(1520);
    game.hold('forward', 100);
    expect([game.feet()[1] > 1700, game.centre('door1')]).toEqual([true, [-416, 1536.5, 254]]);
  });

  test('rides a platform, and sends a train off by walking into a trigger', async () => {
    const game = await playCorpus('ntre_class_tut');
    game.run('setpos 0 -2544 64');
    game.hold('', 2);
    game.run('setpos 0 -2944 64.1');
    game.hold('', 180);
    expect([game.feet(), game.player.groundProp]).toEqual([[0, -2944, 192], game.prop('therange_givingblock').id]);

    game.run('setpos 512 -608 64');
    const passed = game.record('', 850).filter(({ output }) => output === 'passed');
    expect([passed.length, game.prop('fx_komatrain').velocity]).toEqual([4, { x: 0, y: 0, z: 0 }]);
  });

  test('takes a teleport to a surf ramp, rides it to the end, and is sent back if they let go', async () => {
    const game = await playCorpus('triggertests');
    game.run('movement surf; setpos -650 264 1248; setang 0 180');
    for (let tick = 0; tick < 60 && game.feet()[1] < 4000; tick++) game.hold('forward');
    expect(game.feet()).toEqual([-1792, 4112, -144]);

    const runOnto = () => {
      game.run('setpos -1815 4112 -160; setang 0 90');
      while (game.feet()[1] < 4300) game.hold('forward');
    };
    runOnto();
    let ticks = 0;
    for (; game.feet()[1] < 5900 && ticks < 600; ticks++) {
      game.hold(game.feet()[2] < -260 ? 'right' : '');
      if (game.feet()[1] > 4450) expect(game.player.grounded).toBe(false);
    }
    expect(ticks).toBeLessThan(600);
    expect(readStatus({ me: game.player, simulation: game.sim }).run.speed).toBeGreaterThan(200);

    runOnto();
    game.hold('', 200);
    expect(game.feet()[1]).toBeLessThan(4700);
  });

  test('is boosted, filtered by name and moved by landmarks', async () => {
    const game = await playCorpus('triggertests');
    const after = (place, ticks = 2) => {
      game.run(`setpos ${place}`);
      game.hold('', ticks);
      return game.feet();
    };
    expect(after('-448 -3816 -224')).toEqual([-448, -3816, -224]);
    after('120 -3176 -192');
    expect(after('-448 -3816 -224')).toEqual([120, -3816, -192]);
    expect(after('4570 -2980 -224')).toEqual([4570, -2980, 288]);
    // This one throws the player at 2,000 units a second, through a teleport one unit thick.
    after('1272.5 -2152 32', 30);
    expect(game.feet()[1]).toBe(-3176);
    after('152 -4456 -480', 1);
    expect(game.velocity()).toEqual([0, 0, 800]);
  });
});
