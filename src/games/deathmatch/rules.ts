import { InputError } from '../../core/errors.ts';
import type { Rules } from '../../sim/rules/rules.ts';
import { settingsSchema } from '../../sim/rules/settings.ts';
import { matchCheck } from '../saved-states.ts';
import { matchHud } from './hud.ts';
import {
  type Match,
  type MatchGame,
  type MatchSettings,
  newTally,
  SETTINGS,
  type Standing,
  standings,
  teamsOf,
} from './match.ts';
import { chooseSpawn, findPlaces, layOutItems } from './places.ts';
import { fillPlaces, teamFor } from './roster.ts';

const SECONDS = { respawn: 2.5, safety: 1.5, betweenRounds: 7, betweenMatches: 12 };

function beginRound(game: MatchGame, round: number): void {
  const { state } = game;
  const { minutes } = state.settings;
  Object.assign(state, { round, result: null, teamScores: {}, until: minutes > 0 ? game.time + minutes * 60 : null });
  if (round === 1) state.wins = {};
  layOutItems(game);
  for (const player of game.players) {
    state.tallies[player.id] = newTally();
    game.respawn(player);
  }
}

function leaderOf(sides: Standing[], by: 'score' | 'wins'): { leader?: Standing; lead: number } {
  const [first, second] = sides.toSorted((a, b) => b[by] - a[by]);
  const lead = first ? first[by] - (second?.[by] ?? 0) : 0;
  return { leader: lead > 0 ? first : undefined, lead };
}

/** The match ends with it if it was the last, or if nobody can catch up. */
function endRound(game: MatchGame): void {
  const { state } = game;
  const ofRound = leaderOf(standings(game), 'score').leader;
  if (ofRound) state.wins[ofRound.side] = ofRound.wins + 1;
  const { leader, lead } = leaderOf(standings(game), 'wins');
  const left = state.settings.rounds - state.round;
  const isFinal = left <= 0 || lead > left;
  const winner = isFinal ? leader : ofRound;
  state.result = { winner: winner?.side ?? '', name: winner?.name ?? '', isFinal };
  state.until = game.time + (isFinal ? SECONDS.betweenMatches : SECONDS.betweenRounds);
}

/** Everyone against everyone, or in teams, on any world. Bots hold the places that people have not taken. */
export const deathmatchRules: Rules<Match> = {
  isState: matchCheck(settingsSchema(SETTINGS)),
  settings: SETTINGS,
  state: (settings) => ({
    ...{ settings: { ...settings } as MatchSettings, round: 1, until: null, result: null },
    ...{ tallies: {}, teamScores: {}, wins: {}, fillers: [], places: [], items: [] },
  }),
  allow: { spawn: false, tools: false, noclip: false },

  start(game) {
    game.setCombat({ friendlyFire: game.state.settings.friendlyFire });
    findPlaces(game);
    beginRound(game, 1);
  },
  tick(game) {
    const { result, until, round, settings } = game.state;
    fillPlaces(game);
    const isDue = until !== null && game.time >= until;
    if (result && isDue) beginRound(game, result.isFinal ? 1 : round + 1);
    else if (!result && (isDue || (settings.score > 0 && standings(game)[0]?.score >= settings.score))) endRound(game);
  },

  join(game, player) {
    game.state.tallies[player.id] = newTally();
    if (!teamsOf(game.state).includes(player.team)) game.setPlayer(player, { team: teamFor(game, player) });
  },
  leave({ state }, { id }) {
    delete state.tallies[id];
    delete state.wins[id];
    if (!state.fillers.includes(id)) return;
    // It was kicked, so its place is not to be filled again.
    state.fillers = state.fillers.filter((filler) => filler !== id);
    state.settings.bots = Math.max(0, state.settings.bots - 1);
  },
  spawnPoint: chooseSpawn,
  spawn(game, player) {
    const { weapons } = game.state.settings;
    const kits = { found: ['crowbar', 'pistol'], all: [...game.weapons, 'rifle'] };
    const kit = weapons === 'found' || weapons === 'all' ? kits[weapons] : ['crowbar', weapons];
    game.take(player);
    for (const name of kit) game.give(player, name, { hold: false });
    game.give(player, kit.at(-1)!);
    game.state.tallies[player.id].safeUntil = game.time + SECONDS.safety;
  },
  respawnDelay: () => SECONDS.respawn,
  shot({ state }, { id }) {
    state.tallies[id].safeUntil = 0;
  },
  hit({ state, time }, target, amount, { attacker }) {
    if (typeof target.id !== 'number') return amount;
    return state.result || (attacker !== 0 && time < state.tallies[target.id].safeUntil) ? 0 : amount;
  },
  death({ state, players }, victim, { attacker }) {
    if (state.result) return;
    state.tallies[victim.id].deaths++;
    // Whoever dies by the world answers for it, but not one whose killer has left.
    const killer = attacker === 0 ? victim : players.find(({ id }) => id === attacker);
    if (!killer) return;
    const isFair = killer.id !== victim.id && (killer.team === '' || killer.team !== victim.team);
    const points = isFair ? 1 : -1;
    state.tallies[killer.id].score += points;
    if (isFair) state.tallies[killer.id].kills++;
    if (killer.team !== '') state.teamScores[killer.team] = (state.teamScores[killer.team] ?? 0) + points;
  },

  commands: {
    team(game, player, [word]) {
      const [teams, team] = [teamsOf(game.state), word?.toLowerCase()];
      if (teams.length === 0) throw new InputError('This match has no teams.');
      if (team === undefined || team === player.team) return `You are on team ${player.team}.`;
      if (!teams.includes(team)) throw new InputError(`The teams are ${teams.join(', ')}.`);
      game.setPlayer(player, { team });
      // The dead keep their wait, and the wounded their wounds.
      const { position, yaw } = chooseSpawn(game, player);
      if (player.health > 0) game.teleport(player, position, yaw);
      return `You are on team ${team}.`;
    },
    restart(game, player) {
      if (game.players.some(({ id, isBot }) => !isBot && id !== player.id))
        throw new InputError('Others are playing this match.');
      return void beginRound(game, 1);
    },
  },
  hud: matchHud,
};
