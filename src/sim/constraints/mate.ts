import { invertQuat, multiplyQuat, normalizeQuat, quat, rotate } from '../../core/quat.ts';
import { subtract, vec3 } from '../../core/vec3.ts';
import { toWorld, WORLD_POSE } from '../props/pose.ts';
import type { Stage } from '../stage.ts';
import type { ConstraintState } from '../state.ts';

/** Before a weld or hinge is added, moves its first prop to fit, if nothing else holds it. Rapier would yank it there. */
export function mate(stage: Stage, { type, a, b, anchorA, anchorB, frameA, frameB }: ConstraintState): void {
  const prop = stage.props.find(a);
  const other = stage.props.find(b) ?? WORLD_POSE;
  if (prop?.role !== 'prop' || type === 'rope' || stage.links.of(a).length > 0) return;
  multiplyQuat(prop.rotation, multiplyQuat(quat(), other.rotation, frameB), invertQuat(quat(), frameA));
  normalizeQuat(prop.rotation, prop.rotation);
  subtract(prop.position, toWorld(vec3(), anchorB, other), rotate(vec3(), anchorA, prop.rotation));
  stage.region.followState(a);
  if (!prop.frozen) stage.region.setMotion(a, vec3(), vec3());
  stage.events.push({ type: 'move', prop: a });
}
