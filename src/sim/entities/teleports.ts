import { clamp, DEGREE, wrapAngle } from '../../core/math.ts';
import { add, cloneVec3, copyVec3, fromTriple, subtract, type Vec3 } from '../../core/vec3.ts';
import { teleport } from '../players.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState, PropState } from '../state.ts';
import { MAX_PITCH } from '../view.ts';
import { placeOf } from './carriers.ts';
import type { Trigger } from './trigger-index.ts';

export interface Arrival {
  position: Vec3;
  yaw?: number;
  pitch?: number;
}

/** Where a trigger sends something that is at `from`. Nowhere, if it names nothing that is there. */
export function arrivalOf(stage: Stage, trigger: Trigger, from: Readonly<Vec3>, checkpoint = ''): Arrival | undefined {
  const { entities, world } = stage;
  const { at, yaw, landmark, keepView } = trigger.definition.teleport!;
  const { target } = trigger.state.data;
  const place: Arrival | undefined =
    target === '!checkpoint'
      ? (placeOf(stage, entities.first(checkpoint)) ?? { ...world.spawns[0], pitch: 0 })
      : target === '' && at
        ? { position: fromTriple(at) }
        : placeOf(stage, entities.first(target));
  if (!place) return undefined;
  const position = cloneVec3(place.position);
  const origin = placeOf(stage, entities.first(landmark))?.position;
  if (origin) add(position, position, subtract(origin, from, origin));
  if (yaw !== undefined) return { position, yaw: yaw * DEGREE };
  return origin || keepView ? { position } : { ...place, position };
}

export function sendPlayer(
  stage: Stage,
  player: PlayerState,
  { position, yaw, pitch }: Arrival,
  keepVelocity: boolean,
): void {
  const velocity = cloneVec3(player.velocity);
  if (yaw !== undefined) player.yaw = wrapAngle(yaw);
  if (pitch !== undefined) player.pitch = clamp(wrapAngle(pitch), -MAX_PITCH, MAX_PITCH);
  teleport(stage, player, position, keepVelocity ? velocity : undefined);
}

export function sendProp(stage: Stage, prop: PropState, position: Readonly<Vec3>): void {
  copyVec3(prop.position, position);
  stage.region.followState(prop.id);
  stage.events.push({ type: 'move', prop: prop.id });
}
