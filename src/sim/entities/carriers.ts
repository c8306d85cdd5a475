import type { Pose } from '../../collision/touch-posed.ts';
import { DEGREE } from '../../core/math.ts';
import { anglesOfQuat, invertQuat, multiplyQuat, quat, rotate } from '../../core/quat.ts';
import { fromTriple, subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import { type EntityDefinition, isSolidEntity, type SolidType } from '../../world/entity-definition.ts';
import { toWorld } from '../props/pose.ts';
import type { Stage } from '../stage.ts';
import type { Entity } from './entity.ts';
import { restPose } from './mover-paths.ts';

/** What takes a point from where the world puts it to where the entity's parent has carried it. */
export function carriage({ props }: Stage, { carrier }: Entity): Pose | undefined {
  const prop = carrier && props.find(carrier.state.id);
  if (!carrier || !prop) return undefined;
  const definition = carrier.definition as EntityDefinition<SolidType | 'body'>;
  const { position, rotation } = restPose(definition.type === 'body' ? definition.prop : definition);
  multiplyQuat(rotation, prop.rotation, invertQuat(rotation, rotation));
  return { position: subtract(position, prop.position, rotate(position, position, rotation)), rotation };
}

export function carryPose(stage: Stage, entity: Entity, pose: Pose): Pose {
  const by = carriage(stage, entity);
  if (!by) return pose;
  return { position: toWorld(vec3(), pose.position, by), rotation: multiplyQuat(quat(), by.rotation, pose.rotation) };
}

/** Where an entity is now and, for a marker, the view that it gives. */
export function placeOf(stage: Stage, entity?: Entity): { position: Vec3; yaw?: number; pitch?: number } | undefined {
  if (!entity) return undefined;
  const { definition } = entity;
  if (isSolidEntity(definition) || definition.type === 'body') {
    const prop = stage.props.find(definition.id);
    return prop && { position: vec3(prop.position.x, prop.position.y, prop.position.z) };
  }
  if (!('at' in definition) || !definition.at) return undefined;
  const by = carriage(stage, entity);
  const position = by ? toWorld(vec3(), fromTriple(definition.at), by) : fromTriple(definition.at);
  if (definition.type !== 'marker' || definition.yaw === undefined) return { position };
  const turn = by ? anglesOfQuat(by.rotation)[0] : 0;
  return { position, yaw: definition.yaw * DEGREE + turn, pitch: definition.pitch * DEGREE };
}
