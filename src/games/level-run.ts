import { type Vec3, vec3 } from '../core/vec3.ts';
import type { Game, Rules } from '../sim/rules/rules.ts';
import type { PlayerState } from '../sim/state.ts';
import type { EntityDefinition } from '../world/entity-definition.ts';
import { clock } from './clock.ts';
import { isRunState } from './saved-states.ts';

interface Run {
  loot: number;
  keys: string[];
  /** How many checkpoints have been passed, and where the last one was. */
  passed: number;
  place: Vec3 | null;
  /** Seconds of world time. */
  started: number;
  finished: number | null;
}

interface RunState {
  /** By player id. */
  runs: Record<number, Run>;
  totals: { loot: number; exits: number };
  /** Their ids, in order. */
  checkpoints: string[];
  best: number | null;
}

type Player = Readonly<PlayerState>;

/** Seconds that the result stays up before a new run begins. */
const RESULT_SECONDS = 10;

/** A level's entities have ids such as `crypt-loot-3`. */
const roleOf = (id: string) => /-(loot|key|door|story|checkpoint|exit)-\d+$/.exec(id)?.[1];
const withRole = (entities: readonly EntityDefinition[], role: string) =>
  entities.filter(({ id }) => roleOf(id) === role);

/** A save may have been made under other rules, or before the player joined. */
function runOf({ state, time }: Game<RunState>, { id }: Player): Run {
  return state.runs[id] ?? { loot: 0, keys: [], passed: 0, place: null, started: time, finished: null };
}

function restart(game: Game<RunState>, player: Player): undefined {
  delete game.state.runs[player.id];
  game.state.runs[player.id] = runOf(game, player);
  // Others may be halfway through, with doors that they have unlocked.
  if (game.players.length === 1) for (const { id } of game.entities) if (roleOf(id)) game.send(id, 'reset');
  game.respawn(player);
}

/** A run through a level: gather loot, pass any checkpoints in order, and reach the exit. */
export const levelRules: Rules<RunState> = {
  isState: isRunState,
  state: () => ({ runs: {}, totals: { loot: 0, exits: 0 }, checkpoints: [], best: null }),

  start({ state, entities }) {
    state.totals = { loot: withRole(entities, 'loot').length, exits: withRole(entities, 'exit').length };
    state.checkpoints = withRole(entities, 'checkpoint').map(({ id }) => id);
  },
  join(game, player) {
    game.state.runs[player.id] = runOf(game, player);
  },
  leave(game, player) {
    delete game.state.runs[player.id];
  },
  spawn(game, player) {
    const { place } = runOf(game, player);
    if (place) game.teleport(player, place);
  },
  pickup(game, player, item, amount) {
    const run = runOf(game, player);
    if (run.finished !== null) return;
    if (item === 'loot') run.loot += amount;
    else if (item.endsWith(' key')) run.keys.push(item.slice(0, -' key'.length));
  },
  trigger(game, player, id) {
    const { state } = game;
    const run = runOf(game, player);
    const due = state.checkpoints[run.passed];
    if (id === due) {
      run.place = vec3(player.position.x, player.position.y, player.position.z);
      game.say(`Checkpoint ${++run.passed} of ${state.checkpoints.length}`, player);
    } else if (roleOf(id) === 'exit' && due === undefined && run.finished === null) {
      run.finished = game.time;
      state.best = Math.min(state.best ?? Infinity, run.finished - run.started);
    } else if (run.finished === null && (roleOf(id) === 'exit' || state.checkpoints.indexOf(id) > run.passed)) {
      game.say(`Pass checkpoint ${run.passed + 1} first.`, player);
    }
  },
  tick(game) {
    for (const player of game.players) {
      const { finished } = runOf(game, player);
      if (finished !== null && game.time > finished + RESULT_SECONDS) restart(game, player);
    }
  },
  commands: { restart },

  hud(game, player) {
    const { totals, checkpoints, best } = game.state;
    const { loot, keys, passed, started, finished } = runOf(game, player);
    const time = clock((finished ?? game.time) - started);
    const stats = [
      totals.exits > 0 && { label: 'Time', value: time },
      totals.loot > 0 && { label: 'Loot', value: `${loot} / ${totals.loot}` },
      keys.length > 0 && { label: 'Keys', value: keys.join(', ') },
      checkpoints.length > 0 && { label: 'Checkpoints', value: `${passed} / ${checkpoints.length}` },
      best !== null && { label: 'Best', value: clock(best) },
    ].filter((stat) => stat !== false);
    if (finished === null) {
      const goal =
        checkpoints.length === 0
          ? 'Find the way out'
          : passed < checkpoints.length
            ? `On to checkpoint ${passed + 1}`
            : 'On to the finish';
      return { stats, goal: totals.exits > 0 ? goal : undefined };
    }
    const wait = Math.max(1, Math.ceil(finished + RESULT_SECONDS - game.time));
    const haul = totals.loot > 0 ? `, ${loot} of ${totals.loot} loot` : '';
    return {
      stats,
      banner: {
        title: checkpoints.length > 0 ? 'Finished!' : 'You found the way out!',
        text: `${time}${haul}. Again in ${wait}…`,
      },
    };
  },
};
