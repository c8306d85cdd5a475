import { atan2, wrapAngle } from '../../core/math.ts';
import { cloneVec3, distance, normalize, subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import { eyePosition } from '../view.ts';
import { meetSolid } from '../weapons/sight.ts';
import type { BotState } from './bot-state.ts';
import { type Foe, foesOf, isEnemy } from './foes.ts';
import { halfView, reactionTime } from './skill.ts';

/** Metres. Someone within `TOUCH` is noticed from any side. */
const SIGHT = 90;
const HEARING = 45;
const GUARD_HEARING = 18;
const TOUCH = 1.5;
/** The chest and the head, as shares of the eye's height. */
const BODY_PARTS = [0.72, 1];
/** Enemies that one look tests for a clear line, besides the one that it fights. */
const GLANCES = 3;
/** An enemy who is back in view within this many seconds takes no new reaction. */
const EXPECTED = 0.6;

const _eye = vec3();
const _line = vec3();

export const yawToward = (from: Readonly<Vec3>, to: Readonly<Vec3>) => atan2(from.x - to.x, from.z - to.z);

export function isClear(stage: Stage, from: Readonly<Vec3>, to: Readonly<Vec3>): boolean {
  const range = distance(from, to);
  return (
    range === 0 || !meetSolid(stage, stage, { from, direction: normalize(_line, subtract(_line, to, from)), range })
  );
}

/** The lowest of `BODY_PARTS` with a clear line to it, or 0. */
function exposure(stage: Stage, player: PlayerState, { position: { x, y, z }, eyeHeight }: Foe): number {
  eyePosition(_eye, player);
  return BODY_PARTS.find((share) => isClear(stage, _eye, vec3(x, y + eyeHeight * share, z))) ?? 0;
}

function isInView(bot: BotState, player: PlayerState, other: Foe): boolean {
  const range = distance(player.position, other.position);
  if (range < TOUCH) return true;
  return (
    range < SIGHT && Math.abs(wrapAngle(yawToward(player.position, other.position) - player.yaw)) < halfView(bot.skill)
  );
}

/** The nearest few, and one of the rest in turn, so that a crowd behind a wall hides nobody for long. */
function pickGlances(seen: Foe[], player: PlayerState, turn: number): Foe[] {
  seen.sort((a, b) => distance(a.position, player.position) - distance(b.position, player.position));
  if (seen.length <= GLANCES) return seen;
  return [...seen.slice(0, GLANCES - 1), seen[GLANCES - 1 + (turn % (seen.length - GLANCES + 1))]];
}

/** Keeps to the enemy that it has while they are in view, unless another is much nearer. `turn` counts looks. */
export function look(stage: Stage, bot: BotState, player: PlayerState, turn: number): void {
  const { tick } = stage.state;
  const foes = foesOf(stage, bot, player);
  const known = foes.find(({ id }) => id === bot.enemy);
  if (!known && bot.enemy !== 0) [bot.enemy, bot.clue] = [0, null];
  let exposed = known && isInView(bot, player, known) ? exposure(stage, player, known) : 0;
  let enemy = exposed > 0 ? known : undefined;
  const within = enemy ? distance(player.position, enemy.position) * 0.4 : SIGHT;
  const others = foes.filter(
    (other) => other !== known && distance(player.position, other.position) < within && isInView(bot, player, other),
  );
  for (const other of pickGlances(others, player, turn)) {
    const share = exposure(stage, player, other);
    if (share === 0) continue;
    [enemy, exposed] = [other, share];
    break;
  }

  const wasSeen = bot.sees;
  bot.sees = enemy !== undefined;
  if (!enemy) return;
  if (enemy !== known || (!wasSeen && tick - bot.clueAt > stage.ticksIn(EXPECTED)))
    bot.readyAt = tick + stage.ticksIn(reactionTime(bot.skill));
  bot.enemy = enemy.id;
  bot.exposed = exposed;
  bot.clue = cloneVec3(enemy.position);
  bot.clueAt = tick;
}

/** Tells each bot that sees nobody of this tick's shots near it, and of who hurt it. */
export function listen({ state: { bots, players, tick }, events }: Stage): void {
  let byId: Map<number, PlayerState> | undefined;
  for (const event of events) {
    if (event.type !== 'shot' && event.type !== 'damage') continue;
    byId ??= new Map(players.map((player) => [player.id, player]));
    const source = byId.get(event.type === 'shot' ? event.player : event.attacker);
    if (!source) continue;
    for (const bot of bots) {
      if (bot.sees || (event.type === 'damage' && event.player !== bot.player)) continue;
      const player = byId.get(bot.player)!;
      if (player.respawnIn > 0 || !isEnemy(player, source)) continue;
      if (event.type === 'shot') {
        const range = distance(player.position, source.position);
        const isOnAnother = bot.clue && tick - bot.clueAt < 120 && distance(player.position, bot.clue) + 3 < range;
        if (isOnAnother || range > (bot.guards ? GUARD_HEARING : HEARING)) continue;
      }
      bot.enemy = 0;
      bot.clue = cloneVec3(source.position);
      bot.clueAt = tick;
    }
  }
}
