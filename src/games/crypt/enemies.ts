import { atan2 } from '../../core/math.ts';
import { distance, fromTriple, subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import type { Slime } from '../../sim/goo/goo-state.ts';
import { type DelveGame, isGuard, KING, kingOf, type Lair, type Player, placesOf } from './delve.ts';

/** Metres within which a lair wakes for somebody in sight, and for anybody. */
const WAKING = { seen: 15, heard: 4 };
/** Slimes hop after whoever is nearest, so guards are posted this far from them. */
const APART = 9;
const MOST_GUARDS = 8;
const MOST_LAIRS = 60;
const KING_BODY = { radius: 1.5, toughness: 150, splits: 3, damage: 20, color: '#b04cf0' };
const BROOD = { name: 'brood', seconds: 6, most: 4 };
const COLORS = ['#62c94e', '#4ec9b0', '#c9c24e'];
const SKILLS = { easy: 0.1, normal: 0.3, hard: 0.6 };
/** The radius of half a ball, as a share of the whole one's. */
const HALF = 0.793700526;

const lifted = ({ x, y, z }: Readonly<Vec3>, by: number): [number, number, number] => [x, y + by, z];

/** A lair on each of the level's `enemy` markers, and the king on its `boss` or, without one, at the exit. */
export function findLairs(game: DelveGame): Lair[] {
  const marked = (name: string) =>
    game.entities.flatMap((entity) => (entity.type === 'marker' && entity.name === name ? fromTriple(entity.at) : []));
  const [throne] = [...marked('boss'), ...placesOf(game, 'exit')];
  const lairs: Lair[] = throne ? [{ at: throne, kind: 'king', phase: 'asleep', guard: 0 }] : [];
  for (const at of marked('enemy').slice(0, MOST_LAIRS)) {
    const guards = lairs.filter(({ kind }) => kind === 'guard').length;
    const near = lairs.find((lair) => distance(lair.at, at) < APART);
    const isPost = guards < MOST_GUARDS && (near ? near.kind === 'guard' : guards * 3 < lairs.length);
    lairs.push({ at, kind: isPost ? 'guard' : 'slime', phase: 'asleep', guard: 0 });
  }
  return lairs;
}

function disturbs(game: DelveGame, { at }: Lair, { position, health }: Player): boolean {
  const apart = distance(at, position);
  if (health <= 0 || apart > WAKING.seen) return false;
  const direction = subtract(vec3(), position, at);
  return apart < WAKING.heard || !game.castRay({ from: vec3(at.x, at.y + 1.3, at.z), direction, maxDistance: apart });
}

function wake(game: DelveGame, lair: Lair, index: number, by: Player): void {
  const { at, kind } = lair;
  lair.phase = 'awake';
  if (kind === 'king') {
    game.spawnSlime({ name: KING, at: lifted(at, 2.2), chases: true, ...KING_BODY });
    game.state.broodAt = game.time + BROOD.seconds;
    game.say('The Slime King wakes.');
  } else if (kind === 'slime') {
    // It drops from the vault.
    const body = { radius: 0.45 + (index % 3) * 0.08, color: COLORS[index % 3], toughness: 70, splits: 1, damage: 9 };
    game.spawnSlime({ name: `lair-${index}`, at: lifted(at, 2.4), chases: true, ...body });
  } else {
    game.spawnSmoke({ at: lifted(at, 0.9), radius: 0.7, color: '#7a5aa8', seconds: 1.2 });
    lair.guard = game.addBot({
      ...{ nick: 'Guard', team: 'purple', skill: SKILLS[game.state.settings.skill], health: 60, guards: true },
      ...{ weapons: [index % 3 === 0 ? 'shotgun' : 'pistol', 'crowbar'], at },
      yaw: atan2(at.x - by.position.x, at.z - by.position.z),
    }).id;
  }
}

/** The king cannot follow through a door, but its brood can. */
function breed(game: DelveGame): void {
  const { state, slimes } = game;
  if (game.time < state.broodAt) return;
  state.broodAt = game.time + BROOD.seconds;
  const parent = slimes.find(({ name, radius }) => name === KING && radius > 1);
  if (!parent || slimes.filter(({ name }) => name === BROOD.name).length >= BROOD.most) return;
  const body = { radius: 0.35, color: '#e08cff', toughness: 50, splits: 0, damage: 6 };
  game.spawnSlime({ name: BROOD.name, at: lifted(parent.position, 0.5), chases: true, ...body });
}

export function stirEnemies(game: DelveGame): void {
  const { state } = game;
  const intruders = game.players.filter(({ id }) => !isGuard(state, id));
  for (const [index, lair] of state.lairs.entries()) {
    // Room is left for the king's pieces.
    const canWake = lair.phase === 'asleep' && (lair.kind !== 'slime' || game.slimes.length < 64);
    const by = canWake && intruders.find((player) => disturbs(game, lair, player));
    if (by) wake(game, lair, index, by);
  }
  if (kingOf(state)?.phase === 'awake') breed(game);
}

/** The damage that it takes to be rid of a slime and all its pieces. */
function workOf(radius: number, slime: Pick<Slime, 'toughness' | 'smallest'>): number {
  return slime.toughness * radius + (radius * HALF < slime.smallest ? 0 : 2 * workOf(radius * HALF, slime));
}

/** From 1 down to 0. It rises as pieces merge. */
export function kingHealth({ slimes }: DelveGame): number {
  const pieces = slimes.filter(({ name }) => name === KING);
  if (pieces.length === 0) return 0;
  const left = pieces.reduce((sum, piece) => sum + workOf(piece.radius, piece) - piece.hurt, 0);
  return Math.min(1, left / workOf(KING_BODY.radius, pieces[0]));
}
