import { Contents } from '../../collision/contents.ts';
import type { Pose } from '../../collision/touch-posed.ts';
import { srgbToLinear } from '../../core/color.ts';
import { clamp } from '../../core/math.ts';
import { copyQuat, invertQuat, multiplyQuat, quat, rotationVector } from '../../core/quat.ts';
import { addScaled, cloneVec3, copyVec3, subtract, vec3 } from '../../core/vec3.ts';
import { entityModel, isSolidEntity, type SolidType } from '../../world/entity-definition.ts';
import { damagePlayer } from '../health.ts';
import { createPropState } from '../props/prop-state.ts';
import { carryRider, copyPose, pushAside } from '../riding.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState, PropState, Signal } from '../state.ts';
import { carryPose } from './carriers.ts';
import { type Entity, numberIn, textIn } from './entity.ts';
import { ownPose } from './mover-poses.ts';

type Solid = Entity<SolidType>;

const BLOCKS = { players: Contents.BlocksPlayers, props: Contents.BlocksProps, rays: Contents.BlocksRays };

const _turn = quat();
const _change = vec3();

export function blocksOf({ definition }: Pick<Entity, 'definition'>): number {
  return isSolidEntity(definition) ? definition.blocks.reduce((bits, what) => bits | BLOCKS[what], 0) : Contents.Solid;
}

function setPose(prop: PropState, { position, rotation }: Readonly<Pose>): void {
  copyVec3(prop.position, position);
  copyQuat(prop.rotation, rotation);
}

/** Gives a solid entity its prop, which has its id. */
export function addEntityProp(stage: Stage, entity: Solid): void {
  const { definition } = entity;
  const { id, at, color, size, animation } = definition;
  const model = entityModel(definition);
  const prop = createPropState(stage.world.catalog, id, {
    model,
    at,
    color,
    size,
    frozen: false,
    friction: 1,
    bounce: 0,
  });
  prop.role = 'mover';
  prop.hidden = !definition.visible;
  prop.blocks = blocksOf(entity);
  if (animation) prop.animation = { sequence: animation, startTick: stage.state.tick };
  setPose(prop, carryPose(stage, entity, ownPose(stage, entity)));
  stage.add({ props: [prop] });
  moveCarried(stage, entity, true);
}

/** Takes the inputs that change how an entity's prop looks and feels. False for any other. */
export function changeLooks(stage: Stage, entity: Entity, signal: Signal): boolean {
  const prop = stage.props.find(entity.state.id);
  const { input, value } = signal;
  if (!prop) return false;
  if (input === 'show' || input === 'hide') prop.hidden = input === 'hide';
  else if (input === 'setsolid')
    stage.region.setBlocks(prop.id, numberIn(signal) === 0 ? 0 : blocksOf(entity) || Contents.Solid);
  else if (input === 'animate') prop.animation = { sequence: textIn(signal), startTick: stage.state.tick };
  else if (input !== 'paint') return false;
  else if (Array.isArray(value)) {
    const [red, green, blue] = value.map((byte) => srgbToLinear(clamp(byte / 255, 0, 1)));
    prop.color = [red, green, blue];
  }
  return true;
}

/** Carries and pushes players for a prop that has just moved. If one has no room, none is moved, and this gives them. */
function makeWay(stage: Stage, prop: PropState, before: Pose): PlayerState | undefined {
  if (!(prop.blocks & Contents.BlocksPlayers)) return undefined;
  const { hullWidth, standHeight } = stage.state.movement;
  const reach = stage.props.shapeOf(prop.id).radius + hullWidth + standHeight;
  const players = stage.state.players.filter(({ mode, groundProp, position: { x, y, z } }) => {
    const away = Math.max(Math.abs(x - prop.position.x), Math.abs(y - prop.position.y), Math.abs(z - prop.position.z));
    return groundProp === prop.id || (mode !== 'noclip' && mode !== 'seated' && away < reach);
  });
  const places = players.map(({ position, yaw }) => ({ position: cloneVec3(position), yaw }));
  const events = stage.events.length;
  const blocker = players.find((player) => {
    if (player.groundProp === prop.id) carryRider(stage, player, prop, before);
    return player.mode !== 'seated' && !pushAside(stage, player, prop);
  });
  if (!blocker) return undefined;
  stage.events.length = events;
  players.forEach((player, index) => {
    copyVec3(player.position, places[index].position);
    player.yaw = places[index].yaw;
  });
  return blocker;
}

/** It may move twice in a tick, by itself and with its parent, so its velocity adds up. */
function noteMotion(stage: Stage, prop: PropState, before: Pose): void {
  const rate = 1 / stage.world.tick;
  addScaled(prop.velocity, prop.velocity, subtract(_change, prop.position, before.position), rate);
  multiplyQuat(_turn, prop.rotation, invertQuat(_turn, before.rotation));
  addScaled(prop.spin, prop.spin, rotationVector(_change, _turn), rate);
  stage.entities.moved.add(prop);
  stage.region.followState(prop.id);
}

/** Puts a solid entity where its state says, whoever is in the way. With `atOnce` it does not travel there. */
export function placeMover(stage: Stage, entity: Solid, atOnce: boolean): void {
  const prop = stage.props.find(entity.state.id);
  if (!prop) return;
  const before = copyPose(prop);
  setPose(prop, carryPose(stage, entity, ownPose(stage, entity)));
  if (atOnce) {
    stage.region.followState(prop.id, true);
    stage.events.push({ type: 'move', prop: prop.id });
  } else {
    makeWay(stage, prop, before);
    noteMotion(stage, prop, before);
  }
  moveCarried(stage, entity, atOnce);
}

export function moveCarried(stage: Stage, { carried }: Entity, atOnce = false): void {
  for (const child of carried) if (isSolidEntity(child.definition)) placeMover(stage, child as Solid, atOnce);
}

/**
 * Makes a change to a solid entity's data, and takes its prop to where that puts it, carrying and pushing players.
 * If one has no room the change is undone, and this gives their id.
 */
export function moveMover<Data extends Solid['state']['data']>(
  stage: Stage,
  entity: Entity<SolidType, Data>,
  change: Partial<Data>,
): number | undefined {
  const { data, id } = entity.state;
  const prop = stage.props.find(id)!;
  const before = copyPose(prop);
  const old = { ...data };
  Object.assign(data, change);
  setPose(prop, carryPose(stage, entity, ownPose(stage, entity)));
  const blocker = makeWay(stage, prop, before);
  if (blocker) {
    Object.assign(data, old);
    setPose(prop, before);
    if (entity.definition.crush !== 0) damagePlayer(stage, blocker, entity.definition.crush);
    return blocker.id;
  }
  noteMotion(stage, prop, before);
  moveCarried(stage, entity);
  return undefined;
}
