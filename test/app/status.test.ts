import { expect, test } from 'vitest';
import { CombatFeed, describeDeath } from '../../src/app/combat-feed.ts';
import { perform } from '../../src/app/input/actions.ts';
import { actionOn, DEFAULT_BINDINGS } from '../../src/app/input/bindings.ts';
import { readStatus } from '../../src/app/status.ts';
import { playBlocks } from '../support/play.ts';

test('the hints follow what is under the crosshair', async () => {
  const { sim, player, aimAt } = await playBlocks(
    {},
    {
      props: [
        { model: 'sofa', at: [0, 0.43, -2] },
        { model: 'sofa', at: [9, 0.43, 0] },
      ],
      entities: [
        { type: 'door', at: [-2, 1, 0], size: [0.1, 2, 1] },
        { type: 'button', at: [0, 1.5, 2] },
      ],
    },
  );
  const seen = [
    [0, 9, -1],
    [0, 0.4, -2],
    [9, 0.4, 0],
    [-2, 1, 0],
    [0, 1.5, 2],
  ].map((point) => {
    aimAt(...point);
    const { grabbable, use } = readStatus({ me: player, simulation: sim });
    return [grabbable, use];
  });
  expect(seen).toEqual([
    [false, undefined],
    [true, 'Sit'],
    [true, undefined],
    [false, 'Open'],
    [false, 'Press'],
  ]);
});

test('the speedometer comes with surf and bhop, and only while it shows do the keys for a run work', async () => {
  const game = await playBlocks({}, { movement: 'css' });
  const status = () => readStatus({ me: game.player, simulation: game.sim });
  const press = (action) =>
    perform(
      { controls: game, game: { value: { simulation: game.sim } }, status: { value: status() }, allowed: {} },
      action,
    );
  game.hold('forward', 120);
  press('restart');
  expect([status().run, game.speed()]).toEqual([undefined, expect.closeTo(250)]);
  game.run('movement bhop');
  press('savepos');
  press('restart');
  expect(status().run).toEqual({ speed: 0, slot: 1, saved: [1] });
  press('loadpos');
  expect(status().run.speed).toBe(250);
  press('speedometer');
  expect(status().run).toBeUndefined();
});

test('keys take the clay tool and the beam, where the tool bar offers them', async () => {
  const { sim, player } = await playBlocks({});
  const linesWith = (layers) => {
    const lines = [];
    const session = {
      game: { value: { simulation: { rules: sim.rules, world: { layers } } } },
      status: { value: readStatus({ me: player, simulation: sim }) },
      allowed: { tools: true },
      runSoon: (line) => lines.push(line),
    };
    for (const key of ['KeyK', 'KeyL']) perform(session, actionOn(DEFAULT_BINDINGS, key));
    return lines;
  };
  expect(linesWith([{ layer: { clay: {} } }])).toEqual(['give clay', 'give beam']);
  expect(linesWith(sim.world.layers)).toEqual([]);
});

test('the dead are told who killed them, and how', async () => {
  const { sim, player } = await playBlocks({});
  const rival = sim.player(sim.addPlayer());
  const told = (death) => {
    const feed = new CombatFeed();
    const events = [{ type: 'death', player: player.id, attacker: 0, weapon: '', zone: '', ...death }];
    feed.hear({ simulation: { world: sim.world, state: sim.state, events }, me: player });
    return feed.death.value && describeDeath(feed.death.value);
  };
  expect(told({ attacker: rival.id, weapon: 'rocket' })).toBe('Player 2 killed you: rocket launcher');
  expect(told({ attacker: rival.id, weapon: 'rifle', zone: 'head' })).toBe('Player 2 killed you: rifle, headshot');
  expect(told({ weapon: 'lava' })).toBe('You died: lava');
  expect(told({})).toBe('You died');
  expect(told({ player: rival.id, attacker: player.id })).toBeUndefined();
});
