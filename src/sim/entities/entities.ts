import { addScaled, copyVec3, isZero, setVec3, type Vec3, vec3 } from '../../core/vec3.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import { behaviourOf } from './behaviours.ts';
import { deliverSignals } from './delivery.ts';
import type { Entity } from './entity.ts';
import { placeMover } from './entity-prop.ts';
import { senseProps, senseTriggers } from './triggers.ts';

const _drift = vec3();

/** A new game's entities enter the world, and get their props. */
export function startEntities(stage: Stage): void {
  for (const entity of stage.entities.all) if (!entity.state.removed) behaviourOf(entity).start?.(stage, entity);
}

/** A fixture's model, and so its centre, may not be the one that it was saved with. */
export function resumeEntities(stage: Stage): void {
  for (const entity of stage.entities.all) {
    const { type } = entity.definition;
    if (type === 'fixture' && !entity.carrier) placeMover(stage, entity as Entity<'fixture'>, true);
  }
}

/** The entity with that id, if it is working. It is woken, as something is about to happen to it. */
export function rouse({ entities }: Stage, id: string): Entity | undefined {
  const entity = id === '' ? undefined : entities.get(id);
  if (!entity?.state.enabled || entity.state.removed) return undefined;
  entities.awake[entity.index] = 1;
  return entity;
}

function touch(stage: Stage, player: PlayerState, id: string): void {
  const entity = rouse(stage, id);
  if (entity) behaviourOf(entity).touch?.(stage, entity, player);
}

/** Lets entities act on a player who has just come from `from`, and on the way ran into the prop `met`. */
export function sensePlayer(stage: Stage, player: PlayerState, from: Readonly<Vec3>, met = ''): void {
  const { entities } = stage;
  const { drift, velocity } = player;
  if (entities.all.length === 0) return;
  entities.sensed.add(player.id);
  copyVec3(_drift, drift);
  setVec3(drift, 0, 0, 0);
  if (player.respawnIn === 0 && stage.isAuthority) {
    touch(stage, player, player.groundProp);
    touch(stage, player, met);
  }
  // Whoever leaves a current keeps its speed. A teleport that stops them stops that too.
  const wasDrifting = !isZero(_drift);
  const events = stage.events.length;
  if (entities.triggers.count > 0) senseTriggers(stage, player, from);
  if (!wasDrifting || !isZero(drift)) return;
  const wasStopped = isZero(velocity) && stage.events.slice(events).some(({ type }) => type === 'teleport');
  if (!wasStopped) addScaled(velocity, velocity, _drift, 1);
}

export function tickEntities(stage: Stage): void {
  const { all, awake, moved, sensed, triggers } = stage.entities;
  if (all.length > 0) {
    for (const { velocity, spin } of moved) {
      setVec3(velocity, 0, 0, 0);
      setVec3(spin, 0, 0, 0);
    }
    if (moved.size > 0) moved.clear();
    for (let index = awake.indexOf(1); index >= 0; index = awake.indexOf(1, index + 1)) {
      const entity = all[index];
      const works = entity.state.enabled && !entity.state.removed;
      awake[index] = Number(works && behaviourOf(entity).tick?.(stage, entity) === true);
    }
    for (const player of stage.state.players) if (!sensed.has(player.id)) sensePlayer(stage, player, player.position);
    sensed.clear();
    if (triggers.sensesProps) senseProps(stage);
  }
  deliverSignals(stage);
}
