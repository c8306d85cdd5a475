import { HALF_PI, TWO_PI } from '../../core/math.ts';
import { nextRandom, randomBetween } from '../../core/random.ts';
import { cloneVec3, copyVec3, distance, vec3 } from '../../core/vec3.ts';
import { Button } from '../command.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import type { BotState } from './bot-state.ts';
import { holdErrand, isOnPost, wander } from './errands.ts';
import { findWay, hasFloor } from './feelers.ts';
import type { Foe } from './foes.ts';
import { dodge, followRoute, giveUp, type Stride } from './follow-route.ts';
import { yawToward } from './senses.ts';

/** A bot that has kept within this many metres for this many seconds breaks away, whatever it was doing. */
const RUT = 1.6;
const RUT_SECONDS = 2;
const BREAK_AWAY = 3;
const ALL_ROUND = [0, 4, 2, 6, 1, 5, 3, 7].map((eighth) => (eighth * TWO_PI) / 8);

/** By a dash where there is room, and otherwise by a route, which can duck, climb and drop. */
function breakAway(stage: Stage, bot: BotState, player: PlayerState, tries: number): void {
  const { runSpeed } = stage.state.movement;
  const { way, room } = findWay(stage, player, randomBetween(bot.random, 0, TWO_PI), ALL_ROUND, BREAK_AWAY);
  const canDash = room >= BREAK_AWAY * 0.7 && !player.crouched;
  const isGettingOn = bot.route.length > 0 && bot.stalled < stage.ticksIn(0.4);
  if (isGettingOn && (!canDash || player.mode === 'ladder')) return void holdErrand(stage, bot);
  // A long search is worth waiting for, and a dash can be walked back.
  if (!bot.search || !canDash) giveUp(bot);
  if (canDash || tries % 3 === 2) {
    dodge(stage, bot, way, Math.min(1, BREAK_AWAY / (runSpeed || 1) + 0.15));
    bot.planAt = bot.dodgeUntil;
  } else {
    bot.dodgeUntil = 0;
    wander(stage, bot, player);
    holdErrand(stage, bot);
  }
}

/** Across the line of fire, and in or out towards the distance that it likes. */
function strafe(stage: Stage, bot: BotState, player: PlayerState, enemy: Foe, range: number): void {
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
  { enemy, range, isLookDue }: { enemy: Foe | undefined; range: number; isLookDue: boolean },
): Stride {
  const { tick, movement } = stage.state;
  const { position, velocity, grounded, mode } = player;
  if (distance(position, bot.anchor) > RUT || isOnPost(bot, player)) {
    copyVec3(bot.anchor, position);
    bot.anchoredAt = tick;
  }
  const inRut = tick - bot.anchoredAt - stage.ticksIn(RUT_SECONDS);
  const tries = inRut / Math.max(1, stage.ticksIn(0.7));
  if (inRut >= 0 && Number.isInteger(tries)) breakAway(stage, bot, player, tries);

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
