import { HALF_PI, TWO_PI } from '../../core/math.ts';
import { nextRandom, randomBetween } from '../../core/random.ts';
import { cloneVec3, copyVec3, distance, vec3 } from '../../core/vec3.ts';
import { Button } from '../command.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import type { BotState } from './bot-state.ts';
import { isOnPost } from './errands.ts';
import { findWay, hasFloor } from './feelers.ts';
import { dodge, followRoute, giveUp, type Stride } from './follow-route.ts';
import { yawToward } from './senses.ts';

/** A bot that has kept within this many metres for this many seconds breaks away, whatever it was doing. */
const RUT = 1.6;
const RUT_SECONDS = 2.2;
const BREAK_AWAY = 3;
const ALL_ROUND = [0, 4, 2, 6, 1, 5, 3, 7].map((eighth) => (eighth * TWO_PI) / 8);

function breakAway(stage: Stage, bot: BotState, player: PlayerState): void {
  const { runSpeed } = stage.state.movement;
  const { way, room } = findWay(stage, player, randomBetween(bot.random, 0, TWO_PI), ALL_ROUND, BREAK_AWAY);
  // With no room on any side, a route is the best way out there is.
  if (room < RUT && (bot.route.length > 0 || bot.search) && bot.stalled < stage.ticksIn(0.5)) return;
  giveUp(bot);
  dodge(stage, bot, way, Math.min(1, Math.max(room, 1.5) / (runSpeed || 1) + 0.15));
  bot.planAt = room < RUT ? 0 : bot.dodgeUntil;
}

/** Across the line of fire, and in or out towards the distance that it likes. */
function strafe(stage: Stage, bot: BotState, player: PlayerState, enemy: PlayerState, range: number): void {
  const apart = distance(player.position, enemy.position);
  const yaw = yawToward(player.position, enemy.position);
  const wasLeft =
    bot.dodge.x * (enemy.position.z - player.position.z) > bot.dodge.z * (enemy.position.x - player.position.x);
  const side = wasLeft === nextRandom(bot.random) < 0.6 ? 1 : -1;
  const slant = HALF_PI + (apart > range ? -1.1 : apart < range * 0.4 ? 0.5 : 0);
  const { way, room } = findWay(stage, player, yaw, [slant * side, -slant * side, 2.5 * side, 0.6 * side], 2.5);
  const seconds = Math.min(randomBetween(bot.random, 0.4, 0.8), room / (stage.state.movement.runSpeed || 1));
  dodge(stage, bot, room > 0.3 ? way : vec3(), Math.max(seconds, 0.15));
}

/** Where a bot's legs take it in this tick. `range` is how far it likes to be from the `enemy` that it fights. */
export function chooseStride(
  stage: Stage,
  bot: BotState,
  player: PlayerState,
  { enemy, range, isLookDue }: { enemy: PlayerState | undefined; range: number; isLookDue: boolean },
): Stride {
  const { tick, movement } = stage.state;
  const { position, velocity, grounded, mode } = player;
  if (distance(position, bot.anchor) > RUT || isOnPost(bot, player)) {
    copyVec3(bot.anchor, position);
    bot.anchoredAt = tick;
  }
  const inRut = tick - bot.anchoredAt - stage.ticksIn(RUT_SECONDS);
  if (inRut >= 0 && inRut % Math.max(1, stage.ticksIn(1.1)) === 0) breakAway(stage, bot, player);

  if (tick >= bot.dodgeUntil) {
    const stride = bot.route.length > 0 ? followRoute(stage, bot, player, isLookDue) : undefined;
    if (stride) return stride;
    if (enemy && (grounded || mode === 'swim')) strafe(stage, bot, player, enemy, range);
  }
  const stride = { way: tick < bot.dodgeUntil ? cloneVec3(bot.dodge) : vec3(), buttons: 0 };
  const speed = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
  if (mode !== 'walk' || (inRut > 0 && tick < bot.dodgeUntil && speed < 0.5 && tick % 12 === 0)) {
    stride.buttons = Button.jump;
  } else if (!grounded) {
    if (inRut > 0) stride.buttons = Button.crouch;
  } else if (speed > 1) {
    // Off a route, it brakes before an edge.
    const stopping = 1 / Math.max(movement.friction, 4);
    if (!hasFloor(stage, player, velocity.x * stopping, velocity.z * stopping)) {
      stride.way = vec3(-velocity.x / speed, 0, -velocity.z / speed);
      bot.dodgeUntil = 0;
    }
  }
  return stride;
}
