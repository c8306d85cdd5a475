import { type MatchGame, type Player, teamsOf } from './match.ts';

const count = (players: readonly Player[], team: string) => players.filter((player) => player.team === team).length;

/** People are shared out evenly, since bots make up any difference. */
export function teamFor({ state, players }: MatchGame, player: Player): string {
  const others = players.filter(({ id }) => id !== player.id);
  const people = player.isBot ? [] : others.filter(({ isBot }) => !isBot);
  const byNeed = teamsOf(state).sort(
    (a, b) => count(people, a) - count(people, b) || count(others, a) - count(others, b),
  );
  return byNeed[0] ?? '';
}

/** Takes one step towards the right number of bots, evenly shared. Each person after the first takes a bot's place. */
export function fillPlaces(game: MatchGame): void {
  const { state, players } = game;
  const people = players.filter(({ isBot }) => !isBot).length;
  const wanted = Math.max(0, state.settings.bots - Math.max(0, people - 1));
  if (state.fillers.length < wanted) {
    state.fillers.push(game.addBot({ skill: state.settings.skill }).id);
    return;
  }
  const spare = players
    .filter(({ id }) => state.fillers.includes(id))
    .sort((a, b) => count(players, b.team) - count(players, a.team) || b.id - a.id)[0];
  if (!spare) return;
  if (state.fillers.length > wanted) {
    state.fillers = state.fillers.filter((id) => id !== spare.id);
    game.removeBot(spare);
    return;
  }
  const short = teamsOf(state).find((team) => count(players, team) < count(players, spare.team) - 1);
  if (short === undefined) return;
  game.setPlayer(spare, { team: short });
  game.respawn(spare);
}
