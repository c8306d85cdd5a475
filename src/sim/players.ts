import { Contents } from '../collision/contents.ts';
import { InputError } from '../core/errors.ts';
import { cloneVec3, copyVec3, isFiniteVec3, setVec3, type Vec3, vec3 } from '../core/vec3.ts';
import type { Spawn } from '../world/layer.ts';
import { isGridLayer } from '../world/world-blocks.ts';
import { createBuilderState } from './blocks/builder-state.ts';
import { freshMind } from './bots/bot-state.ts';
import { spawnApart } from './bots/spawn-apart.ts';
import { FULL_HEALTH } from './health.ts';
import { findGround } from './movement/ground.ts';
import { createMoveState, leaveGround } from './movement/move.ts';
import { measureWater } from './movement/swim.ts';
import { findRoom } from './movement/unstick.ts';
import { leaveSeat } from './seats.ts';
import type { Stage } from './stage.ts';
import type { PlayerState } from './state.ts';
import { releaseGrip } from './tools/grip.ts';
import { createToolgunState } from './tools/toolgun-modes.ts';
import { findWeapon } from './weapons/armory.ts';
import { createArmsState } from './weapons/combat-state.ts';
import { addWeapon, restock } from './weapons/inventory.ts';
import { lookOf, worldOrigins } from './world-origin.ts';

/** Props pass under a player's box by this many metres, so that it does not brake the one they ride. */
const FOOT_ROOM = 0.15;
/** How far below the lowest layer, in metres, a player has fallen out of the world. */
const FALL_DEPTH = 30;
/** The height of a layer of blocks, in metres. */
const HIGHEST_LIFT = 1024;

/** A player as no entity has yet left them. */
const UNMARKED = { name: '', kind: 'player', checkpoint: '' };
const AT_REST = vec3();

const _center = vec3();
const _half = vec3();

export function findPlayer({ state }: Stage, id: number): PlayerState {
  for (const player of state.players) if (player.id === id) return player;
  throw new InputError(`There is no player ${id}. Ids come from addPlayer().`);
}

export function announceTeleport({ events }: Stage, { id, yaw, pitch }: PlayerState): void {
  events.push({ type: 'teleport', player: id, yaw, pitch });
}

/** Moves a player out of any layer that they overlap. False if there is no room near. */
export function freePlayer({ move }: Stage, player: PlayerState): boolean {
  move.player = player;
  const free = findRoom(move);
  measureWater(move);
  return free;
}

/** Puts a player's feet at `position`, or the nearest room. False if that leaves them inside a solid. */
export function teleport(
  stage: Stage,
  player: PlayerState,
  position: Readonly<Vec3>,
  velocity: Readonly<Vec3> = AT_REST,
): boolean {
  releaseGrip(stage, player);
  leaveSeat(stage, player);
  copyVec3(player.position, position);
  copyVec3(player.velocity, velocity);
  if (velocity === AT_REST) copyVec3(player.drift, AT_REST);
  leaveGround(player);
  player.waterHop = 0;
  announceTeleport(stage, player);
  if (player.mode === 'noclip') return true;
  player.mode = 'walk';
  const free = freePlayer(stage, player);
  // Feet put on a floor are standing at once, and can jump in the first tick.
  if (free) findGround(stage.move);
  return free;
}

/** Puts a player who has been built over on top of it. */
export function liftPlayer(stage: Stage, player: PlayerState): void {
  const { move, world } = stage;
  move.player = player;
  const place = cloneVec3(player.position);
  const isInside = () => move.sweepLayers(place, AT_REST, Contents.BlocksPlayers).depth > 0;
  if (!isInside()) return;
  const top = Math.min(world.bounds.max.y, place.y + HIGHEST_LIFT);
  while (place.y <= top && isInside()) place.y += 0.5;
  teleport(stage, player, place);
}

export function spawnOf({ world: { spawns } }: Stage, player: PlayerState): Spawn {
  return spawns[(player.id - 1) % spawns.length];
}

export function respawn(stage: Stage, player: PlayerState): void {
  const bot = stage.state.bots.find((each) => each.player === player.id);
  if (bot) Object.assign(bot, freshMind(stage.state.tick));
  const spawn =
    bot?.start ??
    stage.rules.spawnPoint?.(stage.game, player) ??
    (bot ? spawnApart(stage, bot, spawnOf(stage, player)) : spawnOf(stage, player));
  if (!isFiniteVec3(spawn.position) || !Number.isFinite(spawn.yaw))
    throw new InputError('spawnPoint must give { position: { x, y, z }, yaw }, with finite numbers.');
  leaveSeat(stage, player);
  player.yaw = spawn.yaw;
  player.pitch = 0;
  player.mode = 'walk';
  player.crouched = false;
  player.eyeHeight = stage.state.movement.standEyeHeight;
  player.health = bot?.health ?? FULL_HEALTH;
  player.respawnIn = 0;
  player.gravityScale = 1;
  Object.assign(player, UNMARKED, { wires: [] });
  if (!teleport(stage, player, spawn.position) && stage.world.layers.some(isGridLayer)) liftPlayer(stage, player);
  restock(stage, player);
  stage.rules.spawn?.(stage.game, player);
}

export function createPlayerState(id: number): PlayerState {
  const move = createMoveState();
  // One literal, so that V8 gives every player one hidden class. A spread gives several, and slows a crowd by a third.
  return {
    position: move.position,
    velocity: move.velocity,
    yaw: move.yaw,
    pitch: move.pitch,
    mode: move.mode,
    grounded: move.grounded,
    groundProp: move.groundProp,
    surfaceNormal: move.surfaceNormal,
    crouched: move.crouched,
    eyeHeight: move.eyeHeight,
    waterLevel: move.waterLevel,
    waterHop: move.waterHop,
    drift: move.drift,
    gravityScale: move.gravityScale,
    buttons: move.buttons,
    id,
    isBot: false,
    nick: '',
    team: '',
    model: '',
    health: FULL_HEALTH,
    respawnIn: 0,
    stride: 0,
    tool: 'hands',
    grip: null,
    triggerSpent: false,
    reloadTick: -1,
    toolgun: createToolgunState(),
    builder: createBuilderState(),
    arms: createArmsState(),
    undo: [],
    redo: [],
    name: '',
    kind: 'player',
    checkpoint: '',
    wires: [],
    inside: [],
    places: [],
    slot: 1,
    speedometer: null,
  };
}

/** With an `id`, it is a player who has left and now comes back. `prepare` runs before the rules hear of them. */
export function addPlayer(
  stage: Stage,
  given: Partial<Pick<PlayerState, 'id' | 'nick' | 'isBot'>> = {},
  prepare?: (player: PlayerState) => void,
): PlayerState {
  const { tool } = stage.world;
  const loadout = worldOrigins.get(stage.world)?.loadout ?? [];
  const player = createPlayerState(given.id ?? stage.state.nextPlayerId++);
  player.nick = given.nick ?? '';
  player.isBot = given.isBot ?? false;
  const ownTool = Object.keys(stage.rules.tools ?? {}).find((name) => name.toLowerCase() === tool);
  const isBanned = stage.rules.allow?.tools === false && !findWeapon(stage, tool);
  player.tool = ownTool ?? (isBanned ? (loadout[0] ?? 'hands') : tool);
  player.model = lookOf(stage.world).avatar;
  for (const weapon of [...loadout, tool].flatMap((name) => findWeapon(stage, name) ?? []))
    addWeapon(stage, player, weapon);
  prepare?.(player);
  stage.state.players.push(player);
  stage.rules.join?.(stage.game, player);
  respawn(stage, player);
  return player;
}

export function removePlayer(stage: Stage, player: PlayerState): void {
  stage.rules.leave?.(stage.game, player);
  releaseGrip(stage, player);
  stage.region.removeObstacle(player.id);
  stage.state.players.splice(stage.state.players.indexOf(player), 1);
  if (player.isBot) stage.state.bots = stage.state.bots.filter((bot) => bot.player !== player.id);
}

export function hasFallenOut({ world }: Stage, player: PlayerState): boolean {
  return player.mode !== 'noclip' && player.position.y < world.bounds.min.y - FALL_DEPTH;
}

/** Tells the rigid-body engine where the player's box is. */
export function placeObstacle({ region, state: { movement } }: Stage, player: PlayerState): void {
  if (player.mode === 'noclip' || player.mode === 'seated' || player.respawnIn > 0) {
    region.removeObstacle(player.id);
    return;
  }
  const { x, y, z } = player.position;
  const height = player.crouched ? movement.crouchHeight : movement.standHeight;
  const gap = player.groundProp === '' ? 0 : Math.min(FOOT_ROOM, height / 2);
  setVec3(_half, movement.hullWidth / 2, (height - gap) / 2, movement.hullWidth / 2);
  region.placeObstacle(player.id, setVec3(_center, x, y + (height + gap) / 2, z), _half);
}
