import type { Pose } from '../../collision/touch-posed.ts';
import { vec3 } from '../../core/vec3.ts';
import type { SolidType } from '../../world/entity-definition.ts';
import type { Stage } from '../stage.ts';
import type { Entity } from './entity.ts';
import { platformPose, restPose, strokePose, turnAbout, turnedPose } from './mover-paths.ts';
import { type Train, trainPose } from './track.ts';

/** Where a solid entity's own state puts it, before any parent carries it. */
export function ownPose(stage: Stage, entity: Entity<SolidType>): Pose {
  const { definition } = entity;
  const data = entity.state.data as Record<string, number>;
  switch (definition.type) {
    case 'platform':
      return platformPose(definition, data.ticks * stage.world.tick);
    case 'door':
    case 'button':
      return strokePose(definition, data.open, data.side);
    case 'rotor':
      return turnedPose(definition, turnAbout(definition.axis, data.angle), vec3());
    case 'train':
      return trainPose(stage, entity as Train);
    case 'fixture':
      return restPose(definition);
  }
}
