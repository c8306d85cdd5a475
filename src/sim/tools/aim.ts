import { SOURCE_UNIT } from '../../core/units.ts';
import { vec3 } from '../../core/vec3.ts';
import type { Hit } from '../cast-types.ts';
import { castRay } from '../casts.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState, PropState } from '../state.ts';
import { eyePosition, viewDirection } from '../view.ts';

export const TOOL_RANGE = 4096 * SOURCE_UNIT;
/** How far away a door, a button or a seat can be used, in metres. */
export const USE_RANGE = 3;

export interface Aim {
  hit: Hit;
  /** Undefined for a layer. */
  prop?: PropState;
}

const _eye = vec3();
const _direction = vec3();

/** What the player is looking at. */
export function aimOf(stage: Stage, player: PlayerState, maxDistance = TOOL_RANGE): Aim | undefined {
  const hit = castRay(stage, {
    from: eyePosition(_eye, player),
    direction: viewDirection(_direction, player),
    maxDistance,
  });
  return hit && { hit, prop: hit.prop === undefined ? undefined : stage.props.find(hit.prop) };
}
