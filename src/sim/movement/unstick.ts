import { Contents } from '../../collision/contents.ts';
import { copyVec3, vec3 } from '../../core/vec3.ts';
import { type Move, SKIN } from './move.ts';

/** A resting prop sinks this far, in metres, into what holds it up, the player included. That is no reason to move. */
const PROP_SLOP = 0.005;
/** The fastest that an overlapping prop shoves a player, in m/s. */
const SHOVE_SPEED = 6;
/** How far from a blocked place to look for room, in metres, nearest first. */
const SEARCH_DISTANCES = [0.01, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1, 1.4, 2];
/** The 26 ways out of a cell: up first, then level, then down, and straight before diagonal. */
const SEARCH_DIRECTIONS = [1, 0, -1]
  .flatMap((y) => [0, 1, -1].flatMap((x) => [0, 1, -1].map((z) => vec3(x, y, z))))
  .filter(({ x, y, z }) => x !== 0 || y !== 0 || z !== 0);

const STILL = vec3();
const _place = vec3();

/** Moves a player who overlaps a layer to the nearest room. False if there is none near. */
export function findRoom(move: Move): boolean {
  const { position } = move.player;
  const { depth, escape: way } = move.sweepLayers(position, STILL, Contents.BlocksPlayers);
  if (depth === 0) return true;

  const shortest = depth + SKIN;
  _place.x = position.x + way.x * shortest;
  _place.y = position.y + way.y * shortest;
  _place.z = position.z + way.z * shortest;
  // The shortest way out of a floor may be through its underside, so a long way down is left to the search.
  const promising = shortest <= 2 && (way.y > -0.5 || shortest < 0.5);
  let found = promising && move.sweepLayers(_place, STILL, Contents.BlocksPlayers).depth === 0;
  for (let i = 0; !found && i < SEARCH_DISTANCES.length * SEARCH_DIRECTIONS.length; i++) {
    const distance = SEARCH_DISTANCES[Math.floor(i / SEARCH_DIRECTIONS.length)];
    const direction = SEARCH_DIRECTIONS[i % SEARCH_DIRECTIONS.length];
    _place.x = position.x + direction.x * distance;
    _place.y = position.y + direction.y * distance;
    _place.z = position.z + direction.z * distance;
    found = move.sweepLayers(_place, STILL, Contents.BlocksPlayers).depth === 0;
  }
  if (found) copyVec3(position, _place);
  return found;
}

/** Frees a player from a layer, or eases them out of a prop. A prop never shoves anyone into a layer. */
export function unstick(move: Move): void {
  const { position } = move.player;
  if (!findRoom(move)) return;
  const { trace } = move;
  // `findRoom` left the trace at the player's present place.
  move.space.props.trace(trace);
  if (trace.depth <= PROP_SLOP) return;

  const distance = Math.min(trace.depth, SHOVE_SPEED * move.space.tick);
  _place.x = trace.escape.x * distance;
  _place.y = trace.escape.y * distance;
  _place.z = trace.escape.z * distance;
  move.sweepLayers(position, _place, Contents.BlocksPlayers);
  move.follow(position);
}
