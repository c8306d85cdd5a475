import { Contents } from '../collision/contents.ts';
import type { Pose } from '../collision/touch-posed.ts';
import { wrapAngle } from '../core/math.ts';
import { anglesOfQuat, copyQuat, invertQuat, multiplyQuat, quat } from '../core/quat.ts';
import { cloneVec3, scale, subtract, type Vec3, vec3 } from '../core/vec3.ts';
import { SKIN } from './movement/move.ts';
import { toLocal, toWorld } from './props/pose.ts';
import { followSeat } from './seats.ts';
import type { Stage } from './stage.ts';
import type { PlayerState, PropState } from './state.ts';

/** Smaller turns than this, in radians, are a resting prop's jitter. */
const LEAST_TURN = 1e-4;
/** An overlap with a mover of more than this, in metres, that cannot be pushed out means that the player is in its way. */
const SQUEEZE = 0.005;
const STILL = vec3();

const _shift = vec3();
const _turn = quat();

export function copyPose({ position, rotation }: Readonly<Pose>): Pose {
  return { position: cloneVec3(position), rotation: copyQuat(quat(), rotation) };
}

/** Moves a player as far along `shift` as everything but one prop allows. */
function shove({ move, props }: Stage, player: PlayerState, shift: Readonly<Vec3>, by: string): void {
  move.player = player;
  props.trace(move.sweepLayers(player.position, shift, Contents.BlocksPlayers), by);
  move.follow(player.position);
}

/** Takes a player along with the prop under them, which has just moved from `before`. */
export function carryRider(stage: Stage, player: PlayerState, prop: PropState, before: Readonly<Pose>): void {
  if (player.mode === 'seated') {
    followSeat(stage, player, prop);
  } else {
    toWorld(_shift, toLocal(_shift, player.position, before), prop);
    shove(stage, player, subtract(_shift, _shift, player.position), prop.id);
  }
  const [yaw] = anglesOfQuat(multiplyQuat(_turn, prop.rotation, invertQuat(_turn, before.rotation)));
  if (Math.abs(yaw) < LEAST_TURN) return;
  player.yaw = wrapAngle(player.yaw + yaw);
  stage.events.push({ type: 'turn', player: player.id, yaw });
}

/** Pushes a player out of a mover. False if something else is behind them. */
export function pushAside(stage: Stage, player: PlayerState, mover: PropState): boolean {
  const { move, props } = stage;
  const overlap = () => {
    move.player = player;
    props.traceOne(move.sweepLayers(player.position, STILL, Contents.Empty), mover.id);
    return move.trace.depth;
  };
  const depth = overlap();
  if (depth === 0) return true;
  shove(stage, player, scale(_shift, move.trace.escape, depth + SKIN), mover.id);
  return overlap() <= SQUEEZE;
}
