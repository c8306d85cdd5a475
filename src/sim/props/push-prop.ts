import { addScaled, dot, vec3 } from '../../core/vec3.ts';
import type { Push } from '../movement/move.ts';
import type { Stage } from '../stage.ts';

/** The hardest that a player pushes, in newtons. Against a crate's friction that shifts about 100 kg. */
const PUSH_FORCE = 650;

const _velocity = vec3();

/** Speeds the prop up towards the player's own pace. The impulse is central, so a crate slides and does not tip. */
export function pushProp({ props, region, world }: Stage, push: Readonly<Push>): void {
  const prop = push.prop === '' ? undefined : props.find(push.prop);
  if (prop?.role !== 'prop' || prop.frozen) return;
  const gain = Math.min(push.speed - dot(prop.velocity, push.direction), (PUSH_FORCE * world.tick) / prop.mass);
  if (gain > 0) region.setMotion(prop.id, addScaled(_velocity, prop.velocity, push.direction, gain), prop.spin);
}
