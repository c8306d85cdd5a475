import { clamp, wrapAngle } from '../core/math.ts';
import { copyVec3, vec3 } from '../core/vec3.ts';
import { mendSpawn } from './blocks/mend-spawn.ts';
import { settleBots, stepBots } from './bots/step-bots.ts';
import { Button, type Command, createCommand } from './command.ts';
import { runConsoleLine } from './console/console.ts';
import { runDevices } from './constraints/devices.ts';
import { sensePlayer, tickEntities } from './entities/entities.ts';
import { stepLoosePickups } from './entities/loose-pickups.ts';
import { type Footing, updateGait } from './gait.ts';
import { stepGoo } from './goo/step-goo.ts';
import { killPlayer } from './health.ts';
import { movePlayer } from './movement/move-player.ts';
import { hasFallenOut, placeObstacle, respawn } from './players.ts';
import { pushProp } from './props/push-prop.ts';
import { stepProps } from './props/step-props.ts';
import { carryRider, copyPose } from './riding.ts';
import type { Stage } from './stage.ts';
import type { PlayerState } from './state.ts';
import { stepLayers } from './step-layers.ts';
import { useTool } from './tools/tools.ts';
import { useAimedThing } from './use.ts';
import { MAX_PITCH } from './view.ts';
import { stepProjectiles } from './weapons/projectiles.ts';

const STICK_PRESS = 0.4;
const MAX_WHEEL = 1000;
const FALL = { attacker: 0, weapon: 'fall', zone: '' } as const;

const _command = createCommand(0);
/** What moves a player who is dead, or whose keys are busy turning a prop. */
const _idle = createCommand(0);
const _from = vec3();
const _footing: Footing = { grounded: false, waterLevel: 0, rise: 0.5 };

/** One NaN in a command would spread through the whole state, so it counts as no input. */
function bounded(value: number, most: number): number {
  if (value === 0) return value;
  return Number.isFinite(value) ? clamp(value, -most, most) : 0;
}

/** The part of a command that takes no time: the view, then the console lines. */
export function applyCommand(stage: Stage, player: PlayerState, { yaw, pitch, run }: Readonly<Command>): void {
  if (Math.abs(yaw) < 1e9) player.yaw = wrapAngle(yaw);
  if (Number.isFinite(pitch)) player.pitch = clamp(pitch, -MAX_PITCH, MAX_PITCH);
  for (let i = 0; i < run.length; i++) runConsoleLine(stage, player, run[i]);
}

function move(stage: Stage, player: PlayerState, command: Readonly<Command>): void {
  _footing.grounded = player.grounded;
  _footing.waterLevel = player.waterLevel;
  _footing.rise = player.velocity.y;
  copyVec3(_from, player.position);
  const { players, combat } = stage.state;
  if (players.length > 1 && combat.solidPlayers) stage.move.crowd.gather(player, players);
  movePlayer(stage.move, player, command);
  stage.move.crowd.clear();
  if (player.grip?.prop !== stage.move.push.prop) pushProp(stage, stage.move.push);
  updateGait(stage, player, _footing);
  sensePlayer(stage, player, _from, stage.move.push.prop);
}

export function runCommand(stage: Stage, player: PlayerState, command: Readonly<Command>): void {
  applyCommand(stage, player, command);
  const before = player.buttons;
  const isAlive = player.respawnIn === 0;
  _command.player = player.id;
  _command.yaw = player.yaw;
  _command.pitch = player.pitch;
  _command.buttons = isAlive ? command.buttons | 0 : 0;
  _command.moveForward = bounded(command.moveForward, 1);
  _command.moveRight = bounded(command.moveRight, 1);
  _command.wheel = bounded(command.wheel, MAX_WHEEL);
  _command.turnYaw = bounded(command.turnYaw, Math.PI);
  _command.turnPitch = bounded(command.turnPitch, Math.PI);

  if (player.mode === 'seated') {
    _command.buttons |= stickButtons(_command);
  } else {
    _idle.buttons = isAlive ? _command.buttons & Button.crouch : Button.crouch;
    move(stage, player, !isAlive || (player.grip && _command.buttons & Button.use) ? _idle : _command);
    if (player.respawnIn === 0) useTool(stage, player, _command, before);
  }
  player.buttons = _command.buttons;
  if (!stage.isAuthority) return;
  if (_command.buttons & ~before & Button.use && !player.grip) useAimedThing(stage, player);
  if (!hasFallenOut(stage, player)) return;
  killPlayer(stage, player, FALL);
  if (player.respawnIn === 0) return;
  // Rules that say when the dead return are obeyed: the body waits where it fell.
  if (stage.rules.respawnDelay) return void copyVec3(player.velocity, vec3());
  mendSpawn(stage, player);
  respawn(stage, player);
}

/** A seat is driven by buttons, so a stick pushed far enough counts as one. */
function stickButtons({ moveForward, moveRight }: Readonly<Command>): number {
  return (
    (moveForward > STICK_PRESS ? Button.forward : moveForward < -STICK_PRESS ? Button.back : 0) |
    (moveRight > STICK_PRESS ? Button.right : moveRight < -STICK_PRESS ? Button.left : 0)
  );
}

function stepPropsWithRiders(stage: Stage): void {
  stage.region.prepare();
  const rides = stage.state.players.flatMap((player) => {
    placeObstacle(stage, player);
    const prop = stage.props.find(player.groundProp);
    return prop?.role === 'prop' && !prop.frozen ? [{ player, prop, before: copyPose(prop) }] : [];
  });
  runDevices(stage);
  stepProps(stage);
  for (const { player, prop, before } of rides)
    if (player.groundProp === prop.id) carryRider(stage, player, prop, before);
}

/** What happens once a tick, after every command. */
export function advanceWorld(stage: Stage): void {
  const { state, rules, game } = stage;
  if (state.bots.length > 0) stepBots(stage, runCommand);
  tickEntities(stage);
  stepLoosePickups(stage);
  stepProjectiles(stage);
  stepLayers(stage);
  stepGoo(stage);
  if (state.props.length > 0) stepPropsWithRiders(stage);
  for (const player of state.players) if (player.respawnIn > 0 && --player.respawnIn === 0) respawn(stage, player);
  rules.tick?.(game);
  if (state.bots.length > 0) settleBots(stage);
  state.tick++;
}
