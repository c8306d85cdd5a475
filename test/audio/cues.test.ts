import { expect, test } from 'vitest';
import { cuesOf, loopsOf } from '../../src/audio/cues.ts';
import { createAudio } from '../../src/audio/index.ts';
import { playBlocks } from '../support/play.ts';

const FLOOR = { min: [-50, -1, -50], max: [50, 0, 50], material: 'wood' };

/** What is heard while keys are held. */
function hear(game, keys, ticks, listener = game.player.id) {
  const cues = [];
  game.hold(keys, ticks, () => cues.push(...game.sim.events.flatMap((event) => cuesOf(event, game.sim, listener))));
  return cues;
}
const sounds = (cues) => new Set(cues.map(({ sound }) => sound));

test('steps sound of the floor, and only those of others come from a place', async () => {
  const game = await playBlocks({ boxes: [FLOOR] });
  const own = hear(game, 'forward', 90);
  expect(sounds(own)).toEqual(new Set(['footstep/wood']));
  expect(own.some(({ position }) => position)).toBe(false);
  expect(hear(game, 'forward', 60, 99)[0].position.z).toBeLessThan(-5);
  expect(sounds([...hear(game, 'jump', 2), ...hear(game, '', 60)])).toEqual(new Set(['footstep/wood', 'jump', 'land']));
});

test('a faster blow is louder, and a heavier one lower', async () => {
  const drop = (id, x, y, mass) => ({ id, model: 'plate', at: [x, y, -5], mass });
  const game = await playBlocks(
    {},
    { props: [drop('soft', 0, 0.6, 10), drop('hard', 3, 3, 10), drop('heavy', 6, 3, 200)] },
  );
  const cues = hear(game, '', 70);
  const [soft, hard, heavy] = ['soft', 'hard', 'heavy'].map((id) => cues.find(({ source }) => source === id));
  expect(sounds([soft, hard, heavy])).toEqual(new Set(['impact/metal']));
  expect(hard.gain).toBeGreaterThan(1.5 * soft.gain);
  expect(heavy.rate).toBeLessThan(0.8 * hard.rate);
});

test('the physgun hums while it holds, and a door rumbles until it is open', async () => {
  const door = { type: 'door', id: 'gate', at: [5, 1, 0], size: [1, 2, 0.2], path: [[5, 3, 0]] };
  const timer = { type: 'timer', interval: 1, on: { fired: [{ to: 'gate', input: 'open' }] } };
  const game = await playBlocks({}, { props: [{ model: 'cube', at: [0, 0.4, -3] }], entities: [door, timer] });
  const loops = () => sounds(loopsOf(game.sim, game.player.id, ['gate']));
  game.run('give physgun');
  game.aimAt(0, 0.4, -3);
  expect(sounds(hear(game, 'fire', 5))).toContain('grab');
  expect(loops()).toEqual(new Set(['hum']));
  game.hold('', 80);
  expect(loops()).toEqual(new Set(['slide']));
  expect(sounds(hear(game, '', 60))).toContain('clunk');
  expect(loops()).toEqual(new Set());
});

test("a cart's motors whine only while it is driven", async () => {
  const game = await playBlocks();
  game.look(0, -20);
  game.run('spawn cart');
  game.hold('', 30);
  expect(loopsOf(game.sim, game.player.id, [])).toEqual([]);
  game.hold('driveForward', 30);
  expect(loopsOf(game.sim, game.player.id, []).map(({ sound }) => sound)).toEqual(Array(4).fill('motor'));
});

test('with no Web Audio, every call is harmless', async () => {
  const game = await playBlocks();
  const audio = createAudio(game.sim);
  const use = () => {
    audio.resume();
    audio.setVolume(0.5);
    audio.listen({ player: game.player.id, yaw: 0, pitch: 0 });
    game.hold('forward', 30, audio.afterStep);
    audio.suspend();
    audio.dispose();
  };
  expect(use).not.toThrow();
  expect(use).not.toThrow();
});
