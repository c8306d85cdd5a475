import { Contents } from '../../collision/contents.ts';
import { createTrace, resetTrace, setBoxShape, type Trace } from '../../collision/trace.ts';
import { emptyBounds } from '../../core/bounds.ts';
import { cos, sin } from '../../core/math.ts';
import { cloneVec3, setVec3, type Vec3, vec3 } from '../../core/vec3.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import { navigatorOf } from './navigator.ts';

// What a bot can tell of the ground just around it, loose props and other players included.

/** A bot steps no further down than this, in metres, unless its route says so. */
const SAFE_DROP = 1.2;
/** The hull is felt with this much to spare, so that a wall that it already touches is not in the way. */
const SLACK = 0.02;

const _trace = createTrace();
const _half = vec3();
const _box = emptyBounds();

/** Sweeps the part of the hull that is between two heights above `feet`. The answer is reused. */
function sweep(stage: Stage, feet: Readonly<Vec3>, low: number, high: number, x: number, y: number, z: number): Trace {
  const side = Math.max(stage.state.movement.hullWidth / 2 - SLACK, SLACK / 2);
  resetTrace(_trace);
  setBoxShape(_trace, setVec3(_half, side, Math.max(high - low, SLACK) / 2, side));
  setVec3(_trace.from, feet.x, feet.y + (low + high) / 2, feet.z);
  setVec3(_trace.delta, x, y, z);
  _trace.mask = Contents.BlocksPlayers;
  stage.world.trace(_trace);
  stage.props.trace(_trace);
  return _trace;
}

/** What a player would walk into, other players aside. */
export function feelAhead(stage: Stage, player: PlayerState, x: number, z: number, rise = 0): Readonly<Trace> {
  const { stepHeight, crouchHeight, standHeight } = stage.state.movement;
  return sweep(stage, player.position, stepHeight, (player.crouched ? crouchHeight : standHeight) - SLACK, x, rise, z);
}

export function hasStandingRoom(stage: Stage, feet: Readonly<Vec3>): boolean {
  return sweep(stage, feet, SLACK, stage.state.movement.standHeight - SLACK, 0, 0, 0).depth === 0;
}

/** Whether there is safe ground at that offset from the feet, no more than `drop` below them. */
export function hasFloor(stage: Stage, { position }: PlayerState, x: number, z: number, drop = SAFE_DROP): boolean {
  const { stepHeight, standableNormal, hullWidth, standHeight } = stage.state.movement;
  const feet = setVec3(_box.min, position.x + x, position.y, position.z + z);
  const { hit, normal, fraction, depth } = sweep(stage, feet, stepHeight, stepHeight + 0.1, 0, -stepHeight - drop, 0);
  if (depth === 0 && (!hit || normal.y < standableNormal)) return false;
  setVec3(_box.max, feet.x + hullWidth / 2, feet.y + standHeight, feet.z + hullWidth / 2);
  setVec3(
    _box.min,
    feet.x - hullWidth / 2,
    feet.y + stepHeight - (stepHeight + drop) * fraction,
    feet.z - hullWidth / 2,
  );
  return !navigatorOf(stage).isHazard(_box);
}

/** Whether another player stands within `metres` along a level direction. */
export function isCrowded({ state }: Stage, player: PlayerState, { x, z }: Readonly<Vec3>, metres: number): boolean {
  const { hullWidth, standHeight } = state.movement;
  if (!state.combat.solidPlayers) return false;
  return state.players.some(({ position, respawnIn }) => {
    const [dx, dz] = [position.x - player.position.x, position.z - player.position.z];
    const along = dx * x + dz * z;
    if (along <= hullWidth / 2 || along > metres + hullWidth || respawnIn > 0) return false;
    return Math.abs(dx * z - dz * x) < hullWidth * 1.1 && Math.abs(position.y - player.position.y) < standHeight;
  });
}

/** How far a player can safely go along a level direction, up to `metres`. */
function roomToward(stage: Stage, player: PlayerState, way: Readonly<Vec3>, metres: number): number {
  const free = feelAhead(stage, player, way.x * metres, way.z * metres).fraction * metres;
  const stride = stage.state.movement.hullWidth;
  let room = 0;
  while (room < free) {
    const next = Math.min(room + Math.max(stride, metres / 4), free);
    if (player.mode !== 'swim' && !hasFloor(stage, player, way.x * next, way.z * next)) break;
    room = next;
  }
  return isCrowded(stage, player, way, room) ? Math.min(room, stride / 4) : room;
}

export const wayOf = (yaw: number): Vec3 => vec3(-sin(yaw), 0, -cos(yaw));

/** The first of the turns from `yaw` that is free for `metres`, or else the most open. */
export function findWay(
  stage: Stage,
  player: PlayerState,
  yaw: number,
  turns: readonly number[],
  metres: number,
): { way: Vec3; room: number } {
  let best = { way: cloneVec3(wayOf(yaw)), room: -1 };
  for (const turn of turns) {
    const way = wayOf(yaw + turn);
    const room = roomToward(stage, player, way, metres);
    if (room > best.room) best = { way, room };
    if (room >= metres) break;
  }
  return best;
}
