import { Contents } from '../collision/contents.ts';
import { createTrace, resetTrace, setBoxShape, setRayShape, setSphereShape } from '../collision/trace.ts';
import { InputError } from '../core/errors.ts';
import { cos } from '../core/math.ts';
import { normalizeQuat, quat } from '../core/quat.ts';
import { copyVec3, isFiniteVec3, isZero, normalize, scale, vec3 } from '../core/vec3.ts';
import type { BoxCast, Casts, GroundCheck, Hit, RayCast, SphereCast } from './cast-types.ts';
import type { Stage } from './stage.ts';

const DEFAULT_DISTANCE = 10_000;
/** Stands in for a `maxDistance` of Infinity, in metres. */
const FURTHEST = 1e7;
/** The ground check's box is this thick and starts with its underside this far above the feet, in metres. */
const SOLE = 0.05;
const DOWN = vec3(0, -1, 0);

const _trace = createTrace();

function expect(condition: boolean, problem: string): void {
  if (!condition) throw new InputError(problem);
}

/** Runs a cast whose shape is already in `_trace`. */
function run({ world, props }: Stage, cast: RayCast, defaultMask: number): Hit | undefined {
  const range = Math.min(cast.maxDistance ?? DEFAULT_DISTANCE, FURTHEST);
  expect(isFiniteVec3(cast.from), 'A cast needs "from" as { x, y, z }, with finite numbers.');
  expect(
    isFiniteVec3(cast.direction) && !isZero(cast.direction),
    'A cast needs "direction" as { x, y, z }, finite and not zero.',
  );
  expect(range >= 0, 'A cast needs a "maxDistance" of zero or more.');

  const trace = _trace;
  resetTrace(trace);
  copyVec3(trace.from, cast.from);
  scale(trace.delta, normalize(trace.delta, cast.direction), range);
  trace.mask = cast.mask ?? defaultMask;
  trace.stopInside = true;
  world.trace(trace);
  if (cast.props !== false) props.trace(trace, cast.ignoreProp);
  if (!trace.hit) return undefined;
  const { from, delta, normal, fraction } = trace;
  return {
    distance: range * fraction,
    position: vec3(from.x + delta.x * fraction, from.y + delta.y * fraction, from.z + delta.z * fraction),
    normal: vec3(normal.x, normal.y, normal.z),
    material: trace.material,
    contents: trace.contents,
    startedInside: trace.depth > 0,
    layer: trace.layer < 0 ? undefined : world.layers[trace.layer].id,
    prop: trace.prop === '' ? undefined : trace.prop,
  };
}

export function castRay(stage: Stage, cast: RayCast): Hit | undefined {
  setRayShape(_trace);
  return run(stage, cast, Contents.BlocksRays);
}

function castSphere(stage: Stage, cast: SphereCast): Hit | undefined {
  expect(cast.radius >= 0 && cast.radius < Infinity, 'A sphere cast needs a finite "radius" of zero or more.');
  if (cast.radius === 0) setRayShape(_trace);
  else setSphereShape(_trace, cast.radius);
  return run(stage, cast, Contents.Solid);
}

function castBox(stage: Stage, cast: BoxCast): Hit | undefined {
  const half = cast.halfExtents;
  expect(
    isFiniteVec3(half) && Math.min(half.x, half.y, half.z) >= 0,
    'A box cast needs "halfExtents" as { x, y, z }, each zero or more.',
  );
  const rotation = cast.rotation && normalizeQuat(quat(), cast.rotation);
  expect(!rotation || Number.isFinite(rotation.w), 'A box cast needs its "rotation" as a quaternion { x, y, z, w }.');
  if (isZero(half)) setRayShape(_trace);
  else setBoxShape(_trace, half, rotation);
  return run(stage, cast, Contents.Solid);
}

function checkGround(stage: Stage, check: GroundCheck): Hit | undefined {
  const { hullWidth, standableNormal } = stage.state.movement;
  const { position, halfWidth = hullWidth / 2, reach = 0.1, maxSlope, ignoreProp } = check;
  const hit = castBox(stage, {
    from: vec3(position.x, position.y + SOLE * 1.5, position.z),
    direction: DOWN,
    maxDistance: SOLE + reach,
    halfExtents: vec3(halfWidth, SOLE / 2, halfWidth),
    mask: Contents.BlocksPlayers,
    ignoreProp,
  });
  if (!hit || hit.normal.y < (maxSlope === undefined ? standableNormal : cos(maxSlope))) return undefined;
  hit.position.y -= SOLE / 2;
  hit.distance = Math.max(0, hit.distance - SOLE);
  return hit;
}

export function createCasts(stage: Stage): Casts {
  return {
    castRay: (cast) => castRay(stage, cast),
    castSphere: (cast) => castSphere(stage, cast),
    castBox: (cast) => castBox(stage, cast),
    checkGround: (check) => checkGround(stage, check),
  };
}
