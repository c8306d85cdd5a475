import { cos, sin, TWO_PI } from '../../core/math.ts';
import { distance, vec3 } from '../../core/vec3.ts';
import type { Spawn } from '../../world/layer.ts';
import { type MatchGame, type Player, teamsOf } from './match.ts';

const PLACES = 32;
/** Metres from the world's spawns. */
const ARENA = 32;
/** With this many spawns for each, a map is one for two teams. */
const FEW_SPAWNS = 2;
const FLOAT = 0.7;
const RETURN_SECONDS: Record<string, number> = { railgun: 30, rocket: 30, health: 15 };
const HEALTH = 40;

/** What to lay out, in turn. */
function itemsFor({ weapons, state }: MatchGame): string[] {
  if (state.settings.weapons !== 'found') return ['health', 'ammo'];
  const found = weapons.filter((name) => name !== 'crowbar' && name !== 'pistol');
  return [...found.flatMap((name, n) => (n % 2 ? [name, n % 4 === 1 ? 'health' : 'ammo'] : name)), 'health'];
}

/** Shares the world's walkable places between spawns and pickups. */
export function findPlaces(game: MatchGame): void {
  const found = game.walkablePlaces(PLACES, { within: ARENA });
  const items = itemsFor(game);
  game.state.places = found.filter((_, n) => n % 2 === 0);
  game.state.items = found
    .filter((_, n) => n % 2 === 1)
    .map((at, n) => ({ item: items[n % items.length], at, id: '' }));
}

export function layOutItems(game: MatchGame): void {
  for (const laid of game.state.items) {
    const { item, at } = laid;
    game.removePickup(laid.id);
    laid.id = game.spawnPickup({
      item,
      at: [at.x, at.y + FLOAT, at.z],
      amount: item === 'health' ? HEALTH : 2,
      respawn: Object.hasOwn(RETURN_SECONDS, item) ? RETURN_SECONDS[item] : 12,
    });
  }
}

/** The way with the longest view, so that nobody starts with their nose to a wall. */
function openYaw(game: MatchGame, { x, y, z }: Spawn['position']): number {
  const [first, from] = [game.random() * TWO_PI, vec3(x, y + 1.2, z)];
  const views = Array.from({ length: 8 }, (_, n) => {
    const yaw = first + (n * TWO_PI) / 8;
    return {
      yaw,
      room: game.castRay({ from, direction: vec3(-sin(yaw), 0, -cos(yaw)), maxDistance: 30 })?.distance ?? 30,
    };
  });
  return views.reduce((best, view) => (view.room > best.room ? view : best)).yaw;
}

/** One of the third of the places that are furthest from any enemy. */
export function chooseSpawn(game: MatchGame, player: Player): Spawn {
  const { spawns, state } = game;
  const teams = teamsOf(state);
  const of = (team: string) => spawns.filter((spawn) => spawn.team === team);
  const hasBases = teams.length > 0 && teams.every((team) => of(team).length >= FEW_SPAWNS);
  const choices: { position: Spawn['position']; yaw?: number }[] =
    hasBases && teams.includes(player.team)
      ? of(player.team)
      : [...spawns, ...state.places.map((position) => ({ position }))];
  const others = game.players.filter((other) => other.id !== player.id && other.health > 0);
  const ranked = choices
    .map((choice) => {
      const room = others.reduce((least, { position, team }) => {
        const apart = distance(position, choice.position);
        // A friend matters only by standing on the spot.
        return team === '' || team !== player.team || apart < 1.2 ? Math.min(least, apart) : least;
      }, ARENA);
      return { choice, room: room + game.random() };
    })
    .sort((a, b) => b.room - a.room);
  const { position, yaw } = ranked[Math.floor((game.random() * ranked.length) / 3)].choice;
  return { position, yaw: yaw ?? openYaw(game, position) };
}
