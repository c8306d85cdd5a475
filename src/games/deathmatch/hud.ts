import type { Hud, HudResult, HudRow, HudTable } from '../../sim/rules/hud.ts';
import { countdown } from '../clock.ts';
import { type MatchGame, nameOf, newTally, type Player, sideOf, standings, teamName, teamsOf } from './match.ts';

function tableOf(game: MatchGame, me: Player): HudTable {
  const { state, players } = game;
  const { rounds, score: limit } = state.settings;
  const hasTeams = teamsOf(state).length > 0;
  const rows = players
    .map((player) => ({ player, ...(state.tallies[player.id] ?? newTally()) }))
    .sort((a, b) => b.score - a.score || a.deaths - b.deaths)
    .map(({ player, score, kills, deaths }): HudRow => {
      const wins = hasTeams ? '' : (state.wins[player.id] ?? 0);
      return {
        cells: [nameOf(player), player.isBot ? 'bot' : '', wins, kills, deaths, score].map(String),
        team: player.team,
        style: player.id === me.id ? 'me' : player.health <= 0 && !state.result ? 'faint' : undefined,
      };
    });
  const byTeam = () =>
    standings(game).flatMap(({ side, name, wins, score }): HudRow[] => [
      { cells: [name, '', `${wins}`, '', '', `${score}`], team: side, style: 'heading' },
      ...rows.filter(({ team }) => team === side),
    ]);
  return {
    title: `Round ${state.round} of ${rounds}${limit > 0 ? `, first to ${limit}` : ''}`,
    columns: ['', '', 'Rounds', 'Kills', 'Deaths', 'Score'],
    rows: hasTeams ? byTeam() : rows,
  };
}

function resultOf({ state, time }: MatchGame, me: Player): HudResult | undefined {
  if (!state.result) return undefined;
  const { winner, name, isFinal } = state.result;
  const what = isFinal ? 'the match' : 'the round';
  const isMine = winner === sideOf(state, me);
  const who = isMine && teamsOf(state).length === 0 ? 'You win' : `${name} wins`;
  return {
    title: winner === '' ? `Nobody wins ${what}` : `${who} ${what}`,
    text: `${isFinal ? 'A new match' : `Round ${state.round + 1}`} begins in ${Math.max(1, Math.ceil(state.until! - time))}`,
    isLoss: !isMine,
  };
}

export function matchHud(game: MatchGame, me: Player): Hud {
  const { state } = game;
  const [sides, teams] = [standings(game), teamsOf(state)];
  const score = state.tallies[me.id]?.score ?? 0;
  const rival = sides.find(({ side }) => side !== String(me.id));
  const scores =
    teams.length > 0
      ? teams.map((team) => ({
          label: team === me.team ? `${teamName(team)} · you` : teamName(team),
          value: `${state.teamScores[team] ?? 0}`,
          team,
        }))
      : [{ label: 'You', value: `${score}` }, ...(rival ? [{ label: rival.name, value: `${rival.score}` }] : [])];
  const left = state.until === null || state.result ? '–' : countdown(state.until - game.time);
  return {
    stats: [...scores, { label: `Round ${state.round}`, value: left }],
    table: tableOf(game, me),
    result: resultOf(game, me),
    actions: teams.filter((team) => team !== me.team).map((team) => ({ label: `Join ${team}`, run: `team ${team}` })),
  };
}
