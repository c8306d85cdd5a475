import { Contents } from '../collision/contents.ts';
import { anglesOfQuat } from '../core/quat.ts';
import { copyVec3, setVec3, subtract, vec3 } from '../core/vec3.ts';
import { leaveGround } from './movement/move.ts';
import { findRoom } from './movement/unstick.ts';
import { toWorld } from './props/pose.ts';
import type { Stage } from './stage.ts';
import type { PlayerState, PropState } from './state.ts';
import { releaseGrip } from './tools/grip.ts';

/** A seated player's position is this far below their hips, and their eye this far above it. In metres. */
const HIP_HEIGHT = 0.45;
const SEATED_EYE_HEIGHT = 1.25;
/** Where to try to stand on getting up, from the seat and in its space: left, right, behind, on top. */
const EXITS = [vec3(-1.5, 0, 0), vec3(1.5, 0, 0), vec3(0, 0, 2), vec3(0, 0.8, 0)];
const STILL = vec3();

/** Keeps a seated player in their seat. */
export function followSeat({ world }: Stage, player: PlayerState, prop: PropState): void {
  const { seat = STILL, size } = world.catalog.model(prop.model);
  const { position } = player;
  setVec3(position, (seat.x * prop.size.x) / size.x, (seat.y * prop.size.y) / size.y, (seat.z * prop.size.z) / size.z);
  toWorld(position, position, prop).y -= HIP_HEIGHT;
}

export function canSitIn({ state, world }: Stage, prop: PropState): boolean {
  const taken = state.players.some(({ mode, groundProp }) => mode === 'seated' && groundProp === prop.id);
  return !taken && world.catalog.model(prop.model).seat !== undefined;
}

/** Sits the player in the prop, if it is a free seat. */
export function takeSeat(stage: Stage, player: PlayerState, prop: PropState): void {
  if (!canSitIn(stage, prop)) return;
  releaseGrip(stage, player);
  Object.assign(player, { mode: 'seated', grounded: true, groundProp: prop.id, crouched: false, waterHop: 0 });
  player.eyeHeight = SEATED_EYE_HEIGHT;
  player.yaw = anglesOfQuat(prop.rotation)[0];
  player.pitch = -0.15;
  setVec3(player.velocity, 0, 0, 0);
  followSeat(stage, player, prop);
  stage.events.push({ type: 'teleport', player: player.id, yaw: player.yaw, pitch: player.pitch });
}

export function leaveSeat(stage: Stage, player: PlayerState): void {
  const seat = player.mode === 'seated' ? stage.props.find(player.groundProp) : undefined;
  if (!seat) return;
  const { move } = stage;
  move.player = player;
  player.mode = 'walk';
  leaveGround(player);
  copyVec3(player.velocity, seat.velocity);

  const above = vec3(seat.position.x, seat.position.y + 0.3, seat.position.z);
  const exit = EXITS.map((offset) => toWorld(vec3(), offset, seat)).find((place) => {
    place.y = Math.max(place.y, above.y);
    return (
      !move.sweepLayers(above, subtract(vec3(), place, above), Contents.BlocksPlayers).hit &&
      move.sweep(place, STILL).depth === 0
    );
  });
  copyVec3(player.position, exit ?? above);
  findRoom(move);
  stage.events.push({ type: 'teleport', player: player.id, yaw: player.yaw, pitch: player.pitch });
}
