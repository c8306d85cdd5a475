import { Contents } from '../../collision/contents.ts';
import { boxHull } from '../../collision/hull.ts';
import { createTouch, offerTouch } from '../../collision/touch.ts';
import { touchHull } from '../../collision/touch-hull.ts';
import { createTrace, resetTrace, setBoxShape } from '../../collision/trace.ts';
import type { Quat } from '../../core/quat.ts';
import { addScaled, copyVec3, length, scale, subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import { castRay } from '../casts.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import { eyePosition, viewDirection } from '../view.ts';

/** A surface within this many metres gets the prop; with none, it appears in the air at `AIR_DISTANCE`. */
const AIM_RANGE = 12;
const AIR_DISTANCE = 3;
const CLEARANCE = 0.01;
const MAX_NUDGES = 8;

const _trace = createTrace();
const _touch = createTouch();

/** Nudges the prop's box out of layers, props and the player, starting at `_trace.from`. False if it stays wedged. */
function settle(stage: Stage, player: PlayerState): boolean {
  const { hullWidth, standHeight } = stage.state.movement;
  const { x, y, z } = player.position;
  const reach = hullWidth / 2;
  const hull = boxHull(vec3(x - reach, y, z - reach), vec3(x + reach, y + standHeight, z + reach));
  _trace.mask = Contents.BlocksProps;
  for (let nudge = 0; nudge < MAX_NUDGES; nudge++) {
    resetTrace(_trace);
    stage.world.trace(_trace);
    stage.props.trace(_trace);
    if (touchHull(_touch, _trace, hull)) offerTouch(_trace, _touch);
    if (_trace.depth === 0) return true;
    addScaled(_trace.from, _trace.from, _trace.escape, _trace.depth + CLEARANCE);
  }
  return false;
}

/** The centre of a free space of that size where the player is aiming, or else beside them. */
export function findPlace(
  stage: Stage,
  player: PlayerState,
  size: Readonly<Vec3>,
  rotation: Readonly<Quat>,
): Vec3 | undefined {
  const eye = eyePosition(vec3(), player);
  const aim = viewDirection(vec3(), player);
  const half = scale(vec3(), size, 0.5);
  const sight = { from: eye, mask: Contents.BlocksProps };
  setBoxShape(_trace, half, rotation);

  const hit = castRay(stage, { ...sight, direction: aim, maxDistance: AIM_RANGE });
  const { extent } = _trace;
  const beside = stage.state.movement.hullWidth + Math.max(extent.x, extent.z);
  const places = [0, 1, -1, 2].map((quarters) => {
    const direction = viewDirection(vec3(), { yaw: player.yaw + (quarters * Math.PI) / 2, pitch: 0 });
    return addScaled(vec3(), eye, direction, beside);
  });
  if (hit) {
    const { x, y, z } = hit.normal;
    const depth = Math.abs(x) * extent.x + Math.abs(y) * extent.y + Math.abs(z) * extent.z;
    places.unshift(addScaled(vec3(), hit.position, hit.normal, depth + CLEARANCE));
  } else {
    places.unshift(addScaled(vec3(), eye, aim, Math.max(AIR_DISTANCE, beside + 1)));
  }

  return places.find((place) => {
    copyVec3(_trace.from, place);
    if (!settle(stage, player)) return false;
    copyVec3(place, _trace.from);
    // The shortest way out of a thin wall may have been its far side.
    const direction = subtract(vec3(), place, eye);
    return !castRay(stage, { ...sight, direction, maxDistance: length(direction), props: false });
  });
}
