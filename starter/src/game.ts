// Coin Rush: the first to ten coins wins, and whoever is shot drops theirs.
// This file runs unchanged on the server, in the page and in the test. Use game.random() and game.time,
// never Math.random or a clock.
import { defineGame, type Game, type PlayerState } from 'propyard';

export const COINS_TO_WIN = 10;
const PLACES = 4;
const PAUSE_SECONDS = 8;

/** Plain data. It is saved, and sent to every player. */
interface State {
  coins: Record<number, number>;
  winner: string;
  nextRoundAt: number;
}

const nameOf = ({ id, nick }: Readonly<PlayerState>) => nick || `Player ${id}`;

/** Bots take the places that people leave free, and go from coin to coin. */
function tendBots(game: Game<State>): void {
  const bots = game.players.filter(({ isBot }) => isBot);
  if (game.players.length < PLACES) game.addBot({ skill: 'easy' });
  else if (game.players.length > PLACES && bots.length > 0) game.removeBot(bots[0]);

  const coins = game.entities.flatMap((entity) =>
    entity.type === 'pickup' && entity.item === 'coin' ? [entity.at] : [],
  );
  for (const bot of bots.filter(() => game.random() < 0.2)) {
    const [x, y, z] = coins[Math.floor(game.random() * coins.length)];
    game.orderBot(bot, { goTo: { x, y, z } });
  }
}

export default defineGame<State>({
  name: 'coin-rush',
  world: {
    name: 'Coin Rush',
    // Open it in Blender. Names such as "spawn" and "coin-pickup" say what each object is.
    layers: [{ kind: 'gltf', scene: 'level.glb' }],
    loadout: ['pistol'],
    tool: 'pistol',
  },
  allow: { spawn: false, tools: false, noclip: false, console: false, startScreen: false },
  state: () => ({ coins: {}, winner: '', nextRoundAt: 0 }),

  tick(game) {
    if (game.tick % 60 === 30) tendBots(game);
    if (!game.state.winner || game.time < game.state.nextRoundAt) return;
    game.state = { coins: {}, winner: '', nextRoundAt: 0 };
    for (const player of game.players) game.respawn(player);
  },

  pickup({ state, time }, player, item, amount) {
    if (item !== 'coin' || state.winner) return;
    state.coins[player.id] = (state.coins[player.id] ?? 0) + amount;
    if (state.coins[player.id] < COINS_TO_WIN) return;
    state.winner = nameOf(player);
    state.nextRoundAt = time + PAUSE_SECONDS;
  },

  death(game, { id, position: { x, y, z } }) {
    const amount = game.state.coins[id] ?? 0;
    if (amount === 0 || game.state.winner) return;
    game.spawnPickup({ at: [x, y + 0.6, z], item: 'coin', amount });
    game.state.coins[id] = 0;
  },

  leave({ state }, { id }) {
    delete state.coins[id];
  },

  hud({ state: { coins, winner }, players }, me) {
    const coinsOf = ({ id }: Readonly<PlayerState>) => coins[id] ?? 0;
    const rows = players
      .toSorted((a, b) => coinsOf(b) - coinsOf(a))
      .map((player) => ({
        cells: [nameOf(player), String(coinsOf(player))],
        style: player.id === me.id ? ('me' as const) : undefined,
      }));
    return {
      stats: [{ label: 'Coins', value: `${coinsOf(me)} / ${COINS_TO_WIN}` }],
      goal: 'Gather coins. Shoot the others to make them drop theirs.',
      table: { title: 'Coin Rush', columns: ['Player', 'Coins'], rows },
      banner: winner ? { title: `${winner} wins`, text: 'The next round starts in a moment.' } : undefined,
    };
  },
});
