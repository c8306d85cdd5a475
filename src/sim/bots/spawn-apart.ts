import { Contents } from '../../collision/contents.ts';
import { nextRandom } from '../../core/random.ts';
import { distance, type Vec3, vec3 } from '../../core/vec3.ts';
import { DIRECTIONS, type NavGraph } from '../../nav/nav-graph.ts';
import { Gait } from '../../nav/walker.ts';
import type { Spawn } from '../../world/layer.ts';
import type { Stage } from '../stage.ts';
import type { BotState } from './bot-state.ts';
import { hasStandingRoom } from './feelers.ts';
import { navigatorOf } from './navigator.ts';

/** Metres from the nearest living player that are room enough. */
const ROOM = 4;
const STROLLS = 3;
const STROLL_STEPS = 60;

/** A random walk that mostly keeps its heading, by steps that can be walked back. */
function stroll(graph: NavGraph, bot: BotState, start: number): number {
  const [here, there] = [vec3(), vec3()];
  let node = start;
  for (let step = 0, link = -1; step < STROLL_STEPS; step++) {
    if (link < 0 || nextRandom(bot.random) < 0.06) link = Math.floor(nextRandom(bot.random) * DIRECTIONS.length);
    const next = graph.follow(node, link);
    const drop = next < 0 ? Infinity : graph.position(here, node).y - graph.position(there, next).y;
    if (drop > 1.05 || graph.gait(node, link) > Gait.Jump || graph.isLow(next) || graph.isWedged(next)) link = -1;
    else node = next;
  }
  return node;
}

/** The usual spawn or, if someone is at it, a place a short walk away. Many worlds have only the one. */
export function spawnApart(stage: Stage, bot: BotState, usual: Spawn): Spawn {
  const others = stage.state.players.filter(({ id, respawnIn }) => id !== bot.player && respawnIn === 0);
  const roomAt = (place: Readonly<Vec3>) =>
    others.reduce((least, { position }) => Math.min(least, distance(position, place)), Infinity);
  if (roomAt(usual.position) >= ROOM) return usual;
  const graph = navigatorOf(stage).refresh();
  const start = graph.nodeNear(usual.position);
  let best = usual.position;
  for (let tries = 0; tries < STROLLS && start >= 0; tries++) {
    const place = graph.position(vec3(), stroll(graph, bot, start));
    const isWet = stage.world.contentsAt(vec3(place.x, place.y + 0.1, place.z), Contents.Water) & Contents.Water;
    if (roomAt(place) > roomAt(best) && !isWet && hasStandingRoom(stage, place)) best = place;
  }
  return { position: best, yaw: usual.yaw };
}
