import type { Vec3 } from '../../core/vec3.ts';
import type { Game, Rules } from '../../sim/rules/rules.ts';
import type { PlayerState } from '../../sim/state.ts';
import { clock } from '../clock.ts';
import { isJellyState } from '../saved-states.ts';

interface Run {
  coins: number;
  falls: number;
  /** The last checkpoint's id and where its flag was reached, once there is one. */
  checkpoint: { id: string; position: Vec3 } | null;
  /** Seconds of world time. The clock starts on leaving the first tile. */
  started: number | null;
  finished: number | null;
}

interface JellyState {
  /** By player id. */
  runs: Record<number, Run>;
  /** The ids of the coins, so that a new run can put them back. */
  coins: string[];
  best: number | null;
}

type Player = Readonly<PlayerState>;

/** Seconds that the result stays up before a new run begins. */
const RESULT_SECONDS = 7;

const newRun = (): Run => ({ coins: 0, falls: 0, checkpoint: null, started: null, finished: null });
const timeOf = ({ time }: Game<JellyState>, { started, finished }: Run) =>
  started === null ? 0 : (finished ?? time) - started;

function restart(game: Game<JellyState>, player: Player): undefined {
  game.state.runs[player.id] = newRun();
  for (const coin of game.state.coins) game.send(coin, 'restore');
  game.respawn(player);
}

/** Reach the flag. A fall returns you to the last checkpoint, and the clock runs on. */
export const jellyRules: Rules<JellyState> = {
  isState: isJellyState,
  state: () => ({ runs: {}, coins: [], best: null }),
  allow: { spawn: false, tools: false, noclip: false },
  view: { camera: 'chase', avatar: 'jelly' },

  start(game) {
    game.state.coins = game.props
      .filter(({ role }) => role === 'pickup')
      .map(({ id }) => id)
      .filter((id) => id.startsWith('coin'));
  },
  join(game, player) {
    game.state.runs[player.id] = newRun();
  },
  leave(game, player) {
    delete game.state.runs[player.id];
  },
  spawn(game, player) {
    const { checkpoint } = game.state.runs[player.id];
    if (checkpoint) game.teleport(player, checkpoint.position);
  },
  pickup(game, player, item, amount) {
    if (item === 'coin') game.state.runs[player.id].coins += amount;
  },
  trigger(game, player, id) {
    const run = game.state.runs[player.id];
    if (id === 'void') {
      run.falls++;
      game.respawn(player);
    } else if (id === 'start') {
      run.started ??= game.time;
    } else if (id.startsWith('checkpoint') && run.checkpoint?.id !== id) {
      // Its marker lies on the tile, so the place above it is safe whatever way the player came in.
      const { x, y, z } = game.prop(`${id}-marker`)!.position;
      run.checkpoint = { id, position: { x, y: y + 0.2, z } };
      game.say('Checkpoint', player);
    } else if (id === 'goal' && run.finished === null) {
      run.started ??= 0;
      run.finished = game.time;
      game.state.best = Math.min(game.state.best ?? Infinity, timeOf(game, run));
      game.launch(player, { x: 0, y: 12 - player.velocity.y, z: 0 });
    }
  },
  tick(game) {
    for (const player of game.players) {
      const { finished } = game.state.runs[player.id];
      if (finished !== null && game.time > finished + RESULT_SECONDS) restart(game, player);
    }
  },
  commands: { restart },

  hud(game, player) {
    const { runs, coins, best } = game.state;
    const run = runs[player.id];
    const stats = [
      { label: 'Time', value: clock(timeOf(game, run)) },
      { label: 'Coins', value: `${run.coins} / ${coins.length}` },
      ...(best === null ? [] : [{ label: 'Best', value: clock(best) }]),
    ];
    if (run.finished === null) return { stats, goal: 'Reach the flag' };
    const wait = Math.max(1, Math.ceil(run.finished + RESULT_SECONDS - game.time));
    const falls = run.falls === 0 ? 'no falls' : run.falls === 1 ? 'one fall' : `${run.falls} falls`;
    return {
      stats,
      banner: {
        title: 'You made it!',
        text: `${clock(timeOf(game, run))}, ${run.coins} of ${coins.length} coins, ${falls}. Again in ${wait}…`,
      },
    };
  },
};
