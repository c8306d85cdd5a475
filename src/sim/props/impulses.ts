import { InputError } from '../../core/errors.ts';
import { isFiniteVec3, type Vec3 } from '../../core/vec3.ts';
import type { Stage } from '../stage.ts';

/** False, with a warning, if the prop is one that forces do not move. */
export function applyImpulse(stage: Stage, id: string, impulse: Readonly<Vec3>, point?: Readonly<Vec3>): boolean {
  const prop = stage.props.find(id);
  if (!prop) throw new InputError(`There is no prop "${id}".`);
  if (!isFiniteVec3(impulse) || (point && !isFiniteVec3(point))) {
    throw new InputError('An impulse and its point are { x, y, z }, with finite numbers.');
  }
  if (prop.role !== 'prop')
    stage.warn(`A force on "${id}" had no effect: it is kinematic, and moves only as its entity says.`);
  else if (prop.frozen) stage.warn(`A force on "${id}" had no effect: it is frozen.`);
  else stage.region.applyImpulse(id, impulse, point);
  return prop.role === 'prop' && !prop.frozen;
}
