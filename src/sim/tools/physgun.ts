import { clamp } from '../../core/math.ts';
import {
  anglesOfQuat,
  invertQuat,
  multiplyQuat,
  normalizeQuat,
  type Quat,
  quat,
  quatFromAngles,
  rotate,
  rotationVector,
} from '../../core/quat.ts';
import { SOURCE_UNIT } from '../../core/units.ts';
import { addScaled, length, scale, subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import { Button, type Command } from '../command.ts';
import { contraptionOf } from '../constraints/contraption.ts';
import { keepClearOfFixtures } from '../props/keep-clear.ts';
import { toLocal } from '../props/pose.ts';
import type { Stage } from '../stage.ts';
import type { Grip, PlayerState, PropState } from '../state.ts';
import { eyePosition, viewDirection } from '../view.ts';
import { aimOf, TOOL_RANGE } from './aim.ts';
import { releaseGrip } from './grip.ts';
import type { Tool } from './tool.ts';

const LEAST_DISTANCE = 40 * SOURCE_UNIT;
const WHEEL_STEP = 10 * SOURCE_UNIT;
/** With use and forward or back held, in m/s. */
const REEL_SPEED = 6;
/** The prop's velocity is set to close the gap to its target in this many seconds. */
const ARRIVAL_TIME = 0.05;
const MAX_SPEED = 5000 * SOURCE_UNIT;
/** Radians per second. Rapier allows no more than 45° a step. */
const MAX_SPIN = 40;
const SNAP_ANGLE = Math.PI / 4;
const SNAP_BUTTONS = Button.use | Button.sprint;
const DOUBLE_TAP_SECONDS = 0.35;

const _eye = vec3();
const _aim = vec3();
const _offset = vec3();
const _velocity = vec3();
const _spin = vec3();
const _goal = quat();
const _turn = quat();

function limit(vector: Vec3, most: number): Vec3 {
  const size = length(vector);
  return size > most ? scale(vector, vector, most / size) : vector;
}

function setFrozen({ region, events }: Stage, player: PlayerState, prop: PropState, frozen: boolean): void {
  if (prop.frozen === frozen || prop.role !== 'prop') return;
  region.setFrozen(prop.id, frozen);
  prop.frozenBy = frozen ? player.id : 0;
  events.push({ type: frozen ? 'freeze' : 'unfreeze', player: player.id, prop: prop.id });
}

/** Holding what one stands on, or anything joined to it, would be flying. */
function isRidden(stage: Stage, player: PlayerState, prop: PropState): boolean {
  return player.groundProp !== '' && contraptionOf(stage, prop.id).has(player.groundProp);
}

function grab(stage: Stage, player: PlayerState): void {
  const { hit, prop } = aimOf(stage, player) ?? {};
  if (!hit || prop?.role !== 'prop' || isRidden(stage, player, prop)) return;
  if (!stage.keeper.mayHandle(player, prop)) return;
  if (stage.state.players.some(({ grip }) => grip?.prop === prop.id)) return;
  setFrozen(stage, player, prop, false);
  player.grip = {
    prop: prop.id,
    anchor: toLocal(vec3(), hit.position, prop),
    distance: Math.max(hit.distance, LEAST_DISTANCE),
    rotation: multiplyQuat(quat(), quatFromAngles(_goal, -player.yaw), prop.rotation),
  };
  stage.events.push({ type: 'grab', player: player.id, prop: prop.id });
}

/** Unfreezes the aimed contraption or, on a double tap, all that the player has frozen. */
function unfreeze(stage: Stage, player: PlayerState): void {
  const { tick, props } = stage.state;
  const twice = player.reloadTick >= 0 && tick - player.reloadTick <= stage.ticksIn(DOUBLE_TAP_SECONDS);
  player.reloadTick = tick;
  const aimed = aimOf(stage, player)?.prop;
  const joined = aimed && contraptionOf(stage, aimed.id);
  for (const prop of props) {
    const isMeant = joined?.has(prop.id) || (twice && prop.frozenBy === player.id);
    if (isMeant && stage.keeper.mayHandle(player, prop)) setFrozen(stage, player, prop, false);
  }
}

/** The rotation that the prop should have in the world. */
function goalRotation(out: Quat, player: PlayerState, grip: Grip, snapped: boolean): Quat {
  multiplyQuat(out, quatFromAngles(out, player.yaw), grip.rotation);
  if (!snapped) return out;
  const snap = (angle: number) => Math.round(angle / SNAP_ANGLE) * SNAP_ANGLE;
  const [yaw, pitch, roll] = anglesOfQuat(out);
  // Near straight up, yaw and roll turn about the same line, and only their sum means anything.
  if (Math.abs(snap(pitch)) > SNAP_ANGLE * 1.5)
    return quatFromAngles(out, snap(yaw - Math.sign(pitch) * roll), snap(pitch));
  return quatFromAngles(out, snap(yaw), snap(pitch), snap(roll));
}

function adjustGrip(
  { world }: Stage,
  player: PlayerState,
  grip: Grip,
  command: Readonly<Command>,
  before: number,
): void {
  const { buttons, wheel, turnYaw, turnPitch, moveForward } = command;
  if ((before & SNAP_BUTTONS) === SNAP_BUTTONS && (buttons & SNAP_BUTTONS) !== SNAP_BUTTONS) {
    multiplyQuat(grip.rotation, quatFromAngles(_turn, -player.yaw), goalRotation(_goal, player, grip, true));
  }
  let reach = wheel * WHEEL_STEP;
  if (buttons & Button.use) {
    reach +=
      (moveForward + (buttons & Button.forward ? 1 : 0) - (buttons & Button.back ? 1 : 0)) * REEL_SPEED * world.tick;
    // The near side follows the mouse, as if the prop were a ball under the hand.
    normalizeQuat(
      grip.rotation,
      multiplyQuat(grip.rotation, quatFromAngles(_turn, -turnYaw, -turnPitch), grip.rotation),
    );
  }
  grip.distance = clamp(grip.distance + reach, LEAST_DISTANCE, TOOL_RANGE);
}

/** Steers by velocity and never by position, so the prop still collides with everything on its way. */
function carry(stage: Stage, player: PlayerState, grip: Grip, prop: PropState, snapped: boolean): void {
  const { region, world } = stage;
  const rate = 1 / Math.max(ARRIVAL_TIME, world.tick);
  goalRotation(_goal, player, grip, snapped);
  rotationVector(_spin, multiplyQuat(_turn, _goal, invertQuat(_turn, prop.rotation)));

  addScaled(_velocity, eyePosition(_eye, player), viewDirection(_aim, player), grip.distance);
  subtract(_velocity, _velocity, rotate(_offset, grip.anchor, _goal));
  scale(_velocity, subtract(_velocity, _velocity, prop.position), rate);
  // Half a step of gravity is what the step takes away, on average.
  _velocity.y += (world.gravity * prop.gravityScale * world.tick) / 2;
  keepClearOfFixtures(stage, prop, limit(_velocity, MAX_SPEED));
  region.setMotion(prop.id, _velocity, limit(scale(_spin, _spin, rate), MAX_SPIN));
}

export const physgun: Tool = {
  use(stage, player, command, before) {
    const { buttons } = command;
    if (!(buttons & Button.fire)) {
      releaseGrip(stage, player);
      player.triggerSpent = false;
      if (buttons & ~before & Button.reload && stage.isAuthority) unfreeze(stage, player);
      return;
    }
    if (!player.grip && !player.triggerSpent) grab(stage, player);
    const { grip } = player;
    const prop = grip && stage.props.find(grip.prop);
    if (!grip || !prop) return;

    if (buttons & Button.altfire) setFrozen(stage, player, prop, true);
    if (prop.frozen || isRidden(stage, player, prop)) {
      releaseGrip(stage, player);
      return;
    }
    adjustGrip(stage, player, grip, command, before);
    carry(stage, player, grip, prop, (buttons & SNAP_BUTTONS) === SNAP_BUTTONS);
  },
  putAway: releaseGrip,
};
