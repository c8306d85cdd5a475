import { clamp, wrapAngle } from '../core/math.ts';
import { type Command, createCommand } from './command.ts';
import { runConsoleLine } from './console/console.ts';
import { movePlayer } from './movement/move-player.ts';
import { hasFallenOut, placeObstacle, respawn } from './players.ts';
import { pushProp } from './props/push-prop.ts';
import type { Stage } from './stage.ts';
import type { PlayerState } from './state.ts';
import { tools } from './tools/tools.ts';
import { MAX_PITCH } from './view.ts';

/** Props this far below the lowest layer, in metres, are removed. */
const PROP_FALL_DEPTH = 1000;
const MAX_WHEEL = 1000;

const _command = createCommand(0);

/** One NaN in a command would spread through the whole state, so it counts as no input. */
function bounded(value: number, most: number): number {
  return Number.isFinite(value) ? clamp(value, -most, most) : 0;
}

/** The part of a command that takes no time: the view, then the console lines. */
export function applyCommand(stage: Stage, player: PlayerState, { yaw, pitch, run }: Readonly<Command>): void {
  if (Math.abs(yaw) < 1e9) player.yaw = wrapAngle(yaw);
  if (Number.isFinite(pitch)) player.pitch = clamp(pitch, -MAX_PITCH, MAX_PITCH);
  for (let i = 0; i < run.length; i++) runConsoleLine(stage, player, run[i]);
}

export function runCommand(stage: Stage, player: PlayerState, command: Readonly<Command>): void {
  applyCommand(stage, player, command);
  _command.buttons = command.buttons | 0;
  _command.moveForward = bounded(command.moveForward, 1);
  _command.moveRight = bounded(command.moveRight, 1);
  _command.wheel = bounded(command.wheel, MAX_WHEEL);
  const pressed = _command.buttons & ~player.buttons;

  movePlayer(stage.move, player, _command);
  if (player.grip?.prop !== stage.move.push.prop) pushProp(stage, stage.move.push);
  tools.get(player.tool).use(stage, player, _command, pressed);
  if (hasFallenOut(stage, player)) respawn(stage, player);
}

/** What happens once a tick, after every command. */
export function advanceWorld(stage: Stage): void {
  const { state, region, world } = stage;
  if (state.props.length > 0) for (const player of state.players) placeObstacle(stage, player);
  region.step();
  for (const prop of region.moved) {
    if (prop.position.y < world.bounds.min.y - PROP_FALL_DEPTH) stage.removeProp(prop);
  }
  state.tick++;
}
