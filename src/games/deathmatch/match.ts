import type { Vec3 } from '../../core/vec3.ts';
import type { Game } from '../../sim/rules/rules.ts';
import type { Settings } from '../../sim/rules/settings.ts';
import type { PlayerState } from '../../sim/state.ts';

export const TEAMS = ['red', 'blue', 'green', 'yellow'];

export const SETTINGS = {
  bots: { label: 'Bots', value: 5, min: 0, max: 31 },
  skill: { label: 'Their skill', value: 'normal', choices: ['easy', 'normal', 'hard', 'expert'] },
  teams: { label: 'Teams', value: 0, min: 0, max: TEAMS.length },
  weapons: { label: 'Weapons', value: 'found', choices: ['found', 'all', 'railgun', 'rocket'] },
  score: { label: 'Score that wins a round', value: 20, min: 0, max: 200 },
  minutes: { label: 'Minutes in a round', value: 5, min: 0, max: 60, step: 0.5 },
  rounds: { label: 'Rounds', value: 3, min: 1, max: 15 },
  friendlyFire: { label: 'Friendly fire', value: false },
} as const satisfies Settings;

type Chosen<Setting> = Setting extends { choices: readonly (infer Choice)[] }
  ? Choice
  : Setting extends { min: number }
    ? number
    : boolean;

export type MatchSettings = { -readonly [Key in keyof typeof SETTINGS]: Chosen<(typeof SETTINGS)[Key]> };

export interface Tally {
  score: number;
  kills: number;
  deaths: number;
  /** The time until which a player who has just spawned cannot be hurt. */
  safeUntil: number;
}

/** Times are seconds of world time. A side is a team's name or, without teams, a player's id. */
export interface Match {
  settings: MatchSettings;
  round: number;
  /** When the round runs out or, once it has a result, when the next begins. Null for never. */
  until: number | null;
  /** `winner` is a side, or `''` for a draw. */
  result: { winner: string; name: string; isFinal: boolean } | null;
  /** By player id, for this round. */
  tallies: Record<number, Tally>;
  /** By team. They keep what players who have left scored. */
  teamScores: Record<string, number>;
  /** Rounds, by side. */
  wins: Record<string, number>;
  /** The bots that hold places for people. Those from `bot add` are extra. */
  fillers: number[];
  /** Where to spawn, besides the world's own spawns. */
  places: Vec3[];
  /** What lies about, and its ids. */
  items: { item: string; at: Vec3; id: string }[];
}

export type Player = Readonly<PlayerState>;
export type MatchGame = Game<Match>;

export const newTally = (): Tally => ({ score: 0, kills: 0, deaths: 0, safeUntil: 0 });
export const teamsOf = ({ settings }: Match) => (settings.teams > 1 ? TEAMS.slice(0, settings.teams) : []);
export const sideOf = (match: Match, { id, team }: Player) => (teamsOf(match).length > 0 ? team : String(id));
export const nameOf = ({ id, nick }: Player) => nick || `Player ${id}`;
export const teamName = (team: string) => team.charAt(0).toUpperCase() + team.slice(1);

export interface Standing {
  side: string;
  name: string;
  score: number;
  wins: number;
}

/** Every side, best in this round first. */
export function standings({ state, players }: MatchGame): Standing[] {
  const teams = teamsOf(state);
  const sides =
    teams.length > 0
      ? teams.map((team) => ({ side: team, name: teamName(team), score: state.teamScores[team] ?? 0 }))
      : players.map((one) => ({ side: String(one.id), name: nameOf(one), score: state.tallies[one.id]?.score ?? 0 }));
  return sides.map((side) => ({ ...side, wins: state.wins[side.side] ?? 0 })).sort((a, b) => b.score - a.score);
}
