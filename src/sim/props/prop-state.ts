import { DEGREE } from '../../core/math.ts';
import { quat, quatFromAngles } from '../../core/quat.ts';
import { fromTriple, vec3 } from '../../core/vec3.ts';
import { BODY_PRESETS, type PropDefinition, propSize } from '../../world/prop-definition.ts';
import { models } from '../../world/registries.ts';
import type { PropState } from '../state.ts';

export function createPropState(id: string, definition: PropDefinition): PropState {
  const preset = BODY_PRESETS[definition.preset];
  const [pitch, yaw, roll] = definition.rotate ?? [0, 0, 0];
  return {
    id,
    model: definition.model.trim().toLowerCase(),
    size: propSize(models.get(definition.model), definition),
    color: definition.color ?? [1, 1, 1],
    position: fromTriple(definition.at),
    rotation: quatFromAngles(quat(), yaw * DEGREE, pitch * DEGREE, roll * DEGREE),
    velocity: definition.velocity && !definition.frozen ? fromTriple(definition.velocity) : vec3(),
    spin: vec3(),
    mass: definition.mass ?? preset.mass,
    linearDrag: preset.linearDrag,
    angularDrag: preset.angularDrag,
    friction: preset.friction,
    bounce: preset.bounce,
    frozen: definition.frozen,
  };
}
