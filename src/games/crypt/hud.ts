import { atan2, TWO_PI, wrapAngle } from '../../core/math.ts';
import { distance, type Vec3 } from '../../core/vec3.ts';
import type { Hud } from '../../sim/rules/hud.ts';
import { clock } from '../clock.ts';
import { type DelveGame, isSealed, KING, kingOf, type Player, placesOf, withRole } from './delve.ts';
import { kingHealth } from './enemies.ts';

/** From straight ahead, turning left. */
const ARROWS = '↑↖←↙↓↘→↗';

/** The way to the nearest of some places, as the crow flies. */
function wayTo(places: readonly Readonly<Vec3>[], { position, yaw }: Player): string {
  const [place] = places.toSorted((a, b) => distance(a, position) - distance(b, position));
  if (!place) return '';
  const turn = wrapAngle(atan2(position.x - place.x, position.z - place.z) - yaw);
  return `  ${ARROWS[(Math.round((turn / TWO_PI) * 8) + 8) % 8]} ${Math.round(distance(place, position))} m`;
}

export function delveHud(game: DelveGame, player: Player): Hud {
  const { state } = game;
  const { outcome, lairs, lives, best } = state;
  const king = kingOf(state);
  const time = { label: 'Time', value: clock((outcome?.time ?? game.time) - state.started) };
  const loot = { label: 'Loot', value: `${state.loot} / ${withRole(game, 'loot').length}` };
  if (outcome) {
    const slain = {
      label: 'Slain',
      value: `${lairs.filter(({ phase }) => phase === 'dead').length} / ${lairs.length}`,
    };
    const [again, another] = [
      { label: 'This crypt again', run: 'restart' },
      { label: 'A new crypt', run: 'newseed' },
    ];
    const loss = isSealed(state) ? 'The Slime King still reigns.' : 'The King was dead, and the way was open.';
    return {
      result: {
        title: outcome.isWin ? 'You escaped the crypt' : 'The crypt keeps you',
        text: outcome.isWin ? `With ${lives} of ${state.settings.lives} lives left.` : loss,
        isLoss: !outcome.isWin,
        figures: [time, loot, slain, ...(best === null ? [] : [{ label: 'Best', value: clock(best) }])],
        actions: outcome.isWin ? [another, again] : [again, another],
      },
    };
  }
  const pieces = game.slimes.filter(({ name }) => name === KING).map(({ position }) => position);
  const isFighting = pieces.some((piece) => distance(piece, player.position) < 16);
  const goal = isSealed(state)
    ? `Slay the Slime King${wayTo(pieces.length > 0 ? pieces : [king!.at], player)}`
    : `The exit is open${wayTo(placesOf(game, 'exit'), player)}`;
  return {
    stats: [time, loot, { label: 'Lives', value: `${lives}` }],
    goal: isFighting || !king ? undefined : goal,
    bar: isFighting ? { label: 'The Slime King', share: Math.round(kingHealth(game) * 200) / 200 } : undefined,
    banner:
      player.health > 0
        ? undefined
        : { title: 'You died', text: lives === 1 ? 'One life left' : `${lives} lives left` },
    actions: [{ label: 'Start again', run: 'restart' }],
  };
}
