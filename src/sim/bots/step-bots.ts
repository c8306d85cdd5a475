import { atan2, clamp, cos, sin, wrapAngle } from '../../core/math.ts';
import { cloneVec3, distance, isZero } from '../../core/vec3.ts';
import { Button, type Command, createCommand } from '../command.ts';
import { findPlayer, removePlayer } from '../players.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import { findWeapon } from '../weapons/armory.ts';
import type { BotState } from './bot-state.ts';
import { chooseErrand, dropErrand, isOnPost } from './errands.ts';
import { engagedBy } from './foes.ts';
import type { Stride } from './follow-route.ts';
import { chooseStride } from './footwork.ts';
import { bestRange, chooseWeapon, planShot, shakeAim, wantsReload } from './gunnery.ts';
import { navigatorOf } from './navigator.ts';
import { listen, look, yawToward } from './senses.ts';
import { reactionTime, turnRate } from './skill.ts';

/** Seconds between a bot's looks around. Bots take turns, so every tick has its share. */
const LOOK_TIME = 0.1;
/** The distance that a bot arms for while it sees nobody, in metres. */
const USUAL_RANGE = 15;

/** How many times a bot has looked around. It is a whole number in the ticks when it does. */
const looksOf = (stage: Stage, bot: BotState) =>
  (stage.state.tick + bot.player) / Math.max(1, stage.ticksIn(LOOK_TIME));

function think(stage: Stage, bot: BotState, player: PlayerState, looks: number): void {
  if (bot.guards && !bot.post && player.grounded) bot.post = { position: cloneVec3(player.position), yaw: player.yaw };
  look(stage, bot, player, looks);
  if (looks % 3 === 0) shakeAim(bot);
  if ((bot.sees && stage.state.tick < bot.readyAt) || (bot.guards && !bot.post)) return;
  const enemy = engagedBy(stage, bot);
  const weapon = findWeapon(stage, player.tool);
  const isInRange = enemy && weapon && distance(player.position, enemy.position) <= bestRange(weapon);
  chooseErrand(stage, bot, player, isInRange === true);
}

/** With nobody to aim at, it looks towards a noise, the way that it is going, or about its post. */
function idleYaw(stage: Stage, bot: BotState, player: PlayerState, { way }: Stride): number {
  const { tick } = stage.state;
  if (bot.sees) return player.yaw;
  const isFresh = tick - bot.clueAt < stage.ticksIn(1 + reactionTime(bot.skill));
  if (bot.clue && isFresh && player.mode !== 'swim') return yawToward(player.position, bot.clue);
  if (isOnPost(bot, player)) return bot.post!.yaw + 0.7 * sin(tick * stage.world.tick * 0.6 + bot.player);
  const ahead = bot.route[Math.min(4, bot.route.length - 1)]?.position;
  if (ahead && distance(ahead, player.position) > 1) return yawToward(player.position, ahead);
  return isZero(way) || !player.grounded ? player.yaw : atan2(-way.x, -way.z);
}

function decide(stage: Stage, bot: BotState, player: PlayerState): Command {
  const command = createCommand(player.id, { yaw: player.yaw, pitch: player.pitch });
  if (player.respawnIn > 0) return command;
  const looks = looksOf(stage, bot);
  const enemy = engagedBy(stage, bot);
  const weapon = findWeapon(stage, player.tool);
  const range = weapon ? bestRange(weapon) : USUAL_RANGE;
  const stride = chooseStride(stage, bot, player, { enemy, range, isLookDue: Number.isInteger(looks) });
  const shot = enemy && !stride.view ? planShot(stage, bot, player, enemy, weapon) : undefined;

  const view = stride.view ?? shot ?? { yaw: idleYaw(stage, bot, player, stride), pitch: 0 };
  const most = turnRate(bot.skill) * stage.world.tick * (stride.view || shot ? 1 : 0.6);
  command.yaw = wrapAngle(player.yaw + clamp(wrapAngle(view.yaw - player.yaw), -most, most));
  command.pitch = player.pitch + clamp(view.pitch - player.pitch, -most, most);
  const off = Math.abs(wrapAngle(view.yaw - command.yaw)) + Math.abs(view.pitch - command.pitch);
  const [sine, cosine] = [sin(command.yaw), cos(command.yaw)];
  command.moveForward = -stride.way.x * sine - stride.way.z * cosine;
  command.moveRight = stride.way.x * cosine - stride.way.z * sine;

  command.buttons = stride.buttons;
  // A jump is a press, so the key must come up between two. A swimmer holds it.
  if (player.mode !== 'swim') command.buttons &= ~(player.buttons & Button.jump);
  if (off > 0.05) command.buttons &= ~Button.use;
  if (player.mode === 'seated') command.buttons = Button.use & ~player.buttons;
  if (shot && off <= shot.leeway) command.buttons |= Button.fire;
  if (!bot.sees && weapon && wantsReload(player, weapon)) command.buttons |= Button.reload;
  if (looks % 5 === 0) {
    const best = chooseWeapon(stage, player, enemy ? distance(player.position, enemy.position) : USUAL_RANGE);
    if (best && best !== player.tool && (enemy || !bot.sees)) command.run = [`equip "${best}"`];
  }
  return command;
}

/** Makes each bot's command for this tick, and hands it to `run` as if it had come from a keyboard. */
export function stepBots(stage: Stage, run: (stage: Stage, player: PlayerState, command: Command) => void): void {
  const navigator = navigatorOf(stage);
  // A handler may add a bot in the middle of the tick. It starts in the next.
  // Minds are in the same order as their players.
  const bots = stage.state.players
    .filter(({ isBot }) => isBot)
    .map((player, index) => ({ bot: stage.state.bots[index], player }));
  navigator.refresh();
  for (const { bot, player } of bots) {
    const looks = looksOf(stage, bot);
    if (player.respawnIn > 0) dropErrand(bot);
    else if (Number.isInteger(looks)) think(stage, bot, player, looks);
  }
  navigator.runSearches();
  for (const { bot, player } of bots) if (!bot.isLeaving) run(stage, player, decide(stage, bot, player));
}

/** After all else in a tick. */
export function settleBots(stage: Stage): void {
  listen(stage);
  for (const { player } of stage.state.bots.filter(({ isLeaving }) => isLeaving))
    removePlayer(stage, findPlayer(stage, player));
}
