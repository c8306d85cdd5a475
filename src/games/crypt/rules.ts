import { InputError } from '../../core/errors.ts';
import { cos, sin, TWO_PI } from '../../core/math.ts';
import { distance, type Vec3 } from '../../core/vec3.ts';
import type { Rules } from '../../sim/rules/rules.ts';
import { isDelve } from '../saved-states.ts';
import {
  type Delve,
  type DelveGame,
  isGuard,
  isSealed,
  KING,
  kingOf,
  type Lair,
  type Player,
  placesOf,
  withRole,
} from './delve.ts';
import { findLairs, stirEnemies } from './enemies.ts';
import { delveHud } from './hud.ts';

/** People are one team, so that they cannot hurt each other. */
const PARTY = 'teal';
/** The share of an enemy's damage that a person takes. */
const HARM = { easy: { guard: 0.25, slime: 0.6 }, normal: { guard: 0.4, slime: 1 }, hard: { guard: 0.6, slime: 1.4 } };
/** One at each line of the story, which lie along the way. */
const CACHES = ['shotgun', 'rifle', 'grenade'];
const LOOT_HEALS = 10;
const BARS = { count: 10, radius: 0.85, seconds: 3000 };
const SAFE_SECONDS = 3;
const STIR_TICKS = 10;

function drop(game: DelveGame, item: string, { x, y, z }: Readonly<Vec3>, respawn?: number): void {
  game.state.drops.push(game.spawnPickup({ item, at: [x, y + 0.6, z], respawn }));
}

/** A cage of light stands round each exit for as long as the king lives. */
function barExits(game: DelveGame): void {
  const { state } = game;
  for (const bar of state.bars) game.removeEffect(bar);
  state.barsAt = game.time + BARS.seconds;
  state.bars = (isSealed(state) ? placesOf(game, 'exit').slice(0, 8) : []).flatMap(({ x, y, z }) =>
    Array.from({ length: BARS.count }, (_, n) => {
      const angle = (n / BARS.count) * TWO_PI;
      const [atX, atZ] = [x + cos(angle) * BARS.radius, z + sin(angle) * BARS.radius];
      return game.spawnBeam({
        at: [atX, y + 3.2, atZ],
        to: [atX, y, atZ],
        color: '#c05cff',
        seconds: BARS.seconds + 1,
      });
    }),
  );
}

function begin(game: DelveGame): void {
  const { state } = game;
  for (const { origin } of [...game.slimes]) game.removeEffect(origin);
  for (const id of state.drops) game.removePickup(id);
  const guards = game.players.filter(({ id }) => isGuard(state, id));
  for (const guard of guards) game.removeBot(guard);
  Object.assign(state, { started: game.time, outcome: null, lives: state.settings.lives, loot: 0, drops: [] });
  state.lairs = findLairs(game);
  barExits(game);
  const entry = game.spawns[0].position;
  const caches = placesOf(game, 'story').sort((a, b) => distance(a, entry) - distance(b, entry));
  for (const [n, at] of caches.slice(0, CACHES.length).entries()) drop(game, CACHES[n], at, 45);
  for (const player of game.players.filter((player) => !guards.includes(player))) {
    if (!player.isBot) game.take(player);
    game.respawn(player);
  }
}

function slay(game: DelveGame, lair: Lair | undefined, at = lair?.at): void {
  if (lair?.phase !== 'awake' || !at) return;
  lair.phase = 'dead';
  drop(game, lair.kind === 'king' || game.random() < 0.4 ? 'health' : 'ammo', at);
  if (lair.kind !== 'king') return;
  barExits(game);
  game.say('The Slime King is dead. The exit is open.');
}

function end({ state, time }: DelveGame, isWin: boolean): void {
  state.outcome = { isWin, time };
  if (isWin) state.best = Math.min(state.best ?? Infinity, time - state.started);
}

function refuseIfShared({ state, players }: DelveGame, player: Player): void {
  if (!state.outcome && players.some(({ id, isBot }) => !isBot && id !== player.id))
    throw new InputError('Others are still in the crypt.');
}

/** Fight through a level to its boss, and leave by the exit that its death opens. */
export const cryptRules: Rules<Delve> = {
  isState: isDelve,
  settings: {
    lives: { label: 'Lives', value: 3, min: 1, max: 9 },
    skill: { label: 'Difficulty', value: 'normal', choices: ['easy', 'normal', 'hard'] },
  },
  state: (settings) => ({
    ...{ settings: { ...settings } as Delve['settings'], started: 0, outcome: null, lives: 0, loot: 0, best: null },
    ...{ safeUntil: {}, lairs: [], broodAt: 0, bars: [], barsAt: 0, drops: [] },
  }),
  allow: { spawn: false, tools: false, noclip: false },

  start: begin,
  tick(game) {
    const { state } = game;
    if (game.time >= state.barsAt) barExits(game);
    if (game.tick % STIR_TICKS === 0) stirEnemies(game);
    if (state.outcome || isSealed(state)) return;
    // Not the `trigger` handler, since somebody may be standing there as it opens.
    const exits = placesOf(game, 'exit');
    const isOut = ({ isBot, health, position }: Player) =>
      !isBot && health > 0 && exits.some((exit) => distance(exit, position) < 1.2);
    if (game.players.some(isOut)) end(game, true);
  },
  trigger(game, player, id) {
    if (isSealed(game.state) && withRole(game, 'exit').some((exit) => exit.id === id))
      game.say('The way is barred while the Slime King lives.', player);
  },

  join(game, player) {
    if (!player.isBot) game.setPlayer(player, { team: PARTY });
  },
  leave(game, { id }) {
    delete game.state.safeUntil[id];
    const lair = game.state.lairs.find(({ guard }) => guard === id);
    if (lair) Object.assign(lair, { guard: 0, phase: 'dead' });
  },
  spawn(game, player) {
    if (player.isBot) return;
    game.state.safeUntil[player.id] = game.time + SAFE_SECONDS;
    if (player.arms.owned.length > 0) return;
    game.give(player, 'crowbar');
    game.give(player, 'pistol');
  },
  pickup(game, player, item, amount) {
    if (item !== 'loot' || game.state.outcome) return;
    game.state.loot += amount;
    game.damage(player, -LOOT_HEALS);
    for (const { name } of player.arms.owned) game.giveAmmo(player, name, game.weapon(name)?.magazine ?? 0);
  },
  hit({ state, time }, target, amount, { attacker, weapon }) {
    if (!('isBot' in target)) return amount;
    if (target.isBot) return weapon === 'slime' && isGuard(state, target.id) ? 0 : amount;
    if (state.outcome || time < state.safeUntil[target.id]) return 0;
    const { guard, slime } = HARM[state.settings.skill];
    return amount * (isGuard(state, attacker) ? guard : weapon === 'slime' ? slime : 1);
  },
  respawnDelay: ({ state }, { id, isBot }) => (isGuard(state, id) || (!isBot && state.lives <= 1) ? Infinity : 3),
  death(game, player) {
    const { state } = game;
    if (isGuard(state, player.id)) {
      slay(
        game,
        state.lairs.find(({ guard }) => guard === player.id),
        player.position,
      );
      game.removeBot(player);
    } else if (!player.isBot && !state.outcome && --state.lives === 0) end(game, false);
  },
  slimeDeath(game, name) {
    const { state } = game;
    slay(game, name === KING ? kingOf(state) : state.lairs.find((_, index) => name === `lair-${index}`));
  },

  commands: {
    restart(game, player) {
      refuseIfShared(game, player);
      for (const role of ['loot', 'key', 'door', 'story'])
        for (const { id } of withRole(game, role)) game.send(id, 'reset');
      return void begin(game);
    },
    newseed(game, player, [word]) {
      refuseIfShared(game, player);
      if (word !== undefined && !/^\d{1,9}$/.test(word)) throw new InputError('A seed is a number of up to 9 digits.');
      // Every game starts with the same random numbers, so the moment of asking is what makes it new.
      return void game.reseed(
        word === undefined ? (Math.floor(game.random() * 1e5) + game.tick * 7919) % 1e5 : Number(word),
      );
    },
  },
  hud: delveHud,
};
