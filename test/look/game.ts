import { writeFigure, writeGun } from '../support/figure-writer.ts';
import { writeWav } from '../support/wav-writer.ts';

export const FLOOR = { kind: 'blocks', boxes: [{ min: [-30, -1, -30], max: [30, 0, 30] }] };

const tone = (hertz) =>
  writeWav(Array.from({ length: 4410 }, (_, n) => 0.5 * Math.sin((2 * Math.PI * hertz * n) / 22050)));

export const TONES = { bang: 400, step: 900, horn: 1500, calm: 2500, fight: 3500 };

export const ASSETS = {
  'art/hero.glb': await writeFigure(),
  'art/gun.glb': await writeGun(),
  'art/arms.glb': await writeGun({ isViewmodel: true }),
  ...Object.fromEntries(Object.entries(TONES).map(([name, hertz]) => [`art/${name}.wav`, tone(hertz)])),
};

/** A module that uses every part of a game. */
export const GAME = `
import { Button, defineGame } from 'propyard';

const note = (event) => (game, _player, ...rest) => void game.state.seen.push([event, ...rest.filter((part) => typeof part === 'string')].join(' '));

export default defineGame({
  name: 'whole',
  world: {
    layers: [${JSON.stringify(FLOOR)}],
    spawn: { at: [0, 0, 0] },
    tool: 'wand',
    loadout: ['zapper'],
    props: [{ id: 'relic', model: 'relic', at: [4, 1, 0] }],
    entities: [
      { type: 'trigger', id: 'gate', min: [9, 0, -1], max: [11, 2, 1] },
      { type: 'pickup', item: 'gem', at: [10, 1, 0] },
    ],
  },
  allow: { spawn: false, tools: false, noclip: false, console: false, startScreen: false },
  models: { relic: 'art/gun.glb' },
  blocks: { ruby: { color: '#ff2040', light: 6 } },
  weapons: [{ name: 'zapper', base: 'pistol', damage: 7, spread: 0 }],
  avatars: { hero: 'art/hero.glb', imp: { file: 'art/hero.glb', height: 1 } },
  viewmodels: { zapper: { file: 'art/arms.glb', held: 'art/gun.glb' }, wand: 'art/gun.glb' },
  sounds: { zapper: 'art/bang.wav', footstep: ['art/step.wav'], horn: { file: 'art/horn.wav', range: 50 } },
  music: { calm: 'art/calm.wav', fight: 'art/fight.wav' },
  state: () => ({ seen: [], hasTicked: false, isFighting: false }),
  tick: ({ state }) => void (state.hasTicked = true),
  ...Object.fromEntries(['join', 'leave', 'spawn', 'death', 'trigger', 'hit', 'pickup', 'message'].map((event) => [event, note(event)])),
  tools: {
    wand(game, _player, _command, pressed) {
      if (pressed & Button.fire) game.setBlock({ x: -2.5, y: 0.5, z: -3.5 }, 'ruby');
    },
  },
  commands: {
    tour: (game, player) => void game.teleport(player, { x: 10, y: 0, z: 0 }),
    smite: (game, player) => void game.damage(player, 1000),
    gift: (game) => game.spawnProp({ id: 'gift', model: 'relic', at: [-4, 1, 0] }),
    horn: (game, player) => void game.playSound('horn', { player }),
    fight: ({ state }) => void (state.isFighting = true),
  },
  hud: (game) => ({ goal: game.state.seen.join(', '), music: game.state.isFighting ? 'fight' : undefined }),
});
`;
