import { expect, test } from 'vitest';
import { CombatFeed } from '../../src/app/combat-feed.ts';
import { readStatus } from '../../src/app/status.ts';
import { cuesOf } from '../../src/audio/cues.ts';
import { arena } from './arena.ts';

test('a kill is heard and shown differently by the shooter and the victim', async () => {
  const me = await arena('rifle');
  const other = me.dummy(4, 0);
  other.run('nick Ada; team blue');
  other.look(0);
  me.aimAt(4, 1.6, 0);
  me.hold('fire');
  const [mine, theirs] = [me, other].map(({ sim: simulation, player }) => {
    const feed = new CombatFeed();
    feed.hear({ simulation, me: player });
    const sounds = simulation.events.flatMap((event) => cuesOf(event, simulation, player.id));
    return { feed, sounds: sounds.map(({ sound, position }) => (position ? `${sound} there` : sound)) };
  });
  expect(mine.sounds).toEqual(['rifle', 'impact/flesh there', 'damage there', 'hit', 'death there', 'kill']);
  expect(theirs.sounds).toEqual(['rifle there', 'impact/flesh there', 'damage', 'death']);
  expect([mine.feed.hit.value.kind, theirs.feed.hit.value]).toEqual(['kill', undefined]);
  expect(theirs.feed.threat.value.angle, 'from the left').toBeCloseTo(-Math.PI / 2);
  expect(mine.feed.kills.value).toMatchObject([
    {
      killer: { name: 'Player 1', isMe: true },
      victim: { name: 'Ada', team: 'blue' },
      cause: 'Rifle',
      isHeadshot: true,
    },
  ]);
  const { held } = readStatus({ simulation: me.sim, me: me.player }).arms;
  expect(held).toMatchObject({ loaded: 29, reserve: 90, spread: expect.closeTo((0.19 * Math.PI) / 180, 4) });
});
