import { nearestOnAxis, rayCapsule } from '../../collision/capsule.ts';
import { Contents } from '../../collision/contents.ts';
import { createTrace, resetTrace, setRayShape, setSphereShape, type Trace } from '../../collision/trace.ts';
import { clamp } from '../../core/math.ts';
import { addScaled, cloneVec3, copyVec3, dot, normalize, scale, subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import { traceSlimes } from '../goo/slimes.ts';
import type { Stage } from '../stage.ts';
import type { Mark } from './combat-types.ts';
import type { Focus } from './focus.ts';
import { ballAround, type HitPose, poseHitboxes } from './hitboxes.ts';

/** The players and props that shots meet. A server swaps in those that the shooter saw. */
export interface Sight {
  players: readonly Readonly<HitPose>[];
  props: { trace(trace: Trace): void };
  focus?: Focus;
}

export interface Line {
  from: Readonly<Vec3>;
  /** Of unit length. */
  direction: Readonly<Vec3>;
  range: number;
  /** Of the ball that travels; 0 for a ray. */
  radius?: number;
  /** The `Contents` bits that stop it, and the gap that it keeps from them. */
  mask?: number;
  skin?: number;
  /** Players that it passes through. */
  passes?: readonly number[];
}

/** `position` is the centre of the ball, where it stopped. */
export interface Meeting extends Mark {
  distance: number;
}

const _trace = createTrace();
const _offset = vec3();

/** The first layer or prop on the line. */
export function meetSolid({ world }: Stage, { props }: Pick<Sight, 'props'>, line: Line): Meeting | undefined {
  const { from, direction, range, radius = 0, mask = Contents.BlocksRays, skin = 0 } = line;
  resetTrace(_trace);
  if (radius > 0) setSphereShape(_trace, radius);
  else setRayShape(_trace);
  copyVec3(_trace.from, from);
  scale(_trace.delta, direction, range);
  _trace.mask = mask;
  _trace.skin = skin;
  // A ball may brush a wall as it sets out, but a ray from inside one goes nowhere.
  _trace.stopInside = radius === 0;
  world.trace(_trace);
  props.trace(_trace);
  if (!_trace.hit) return undefined;
  const { material, prop, normal, fraction } = _trace;
  const distance = range * fraction;
  const position = addScaled(vec3(), from, direction, distance);
  return { distance, position, normal: cloneVec3(normal), material, prop, victim: 0, zone: '', slime: 0 };
}

function meetPlayer(
  { world: { catalog } }: Stage,
  players: Sight['players'],
  line: Line,
  reach: number,
): Meeting | undefined {
  const { from, direction, radius = 0, passes } = line;
  let range = reach;
  let met: Meeting | undefined;
  for (const pose of players) {
    if (pose.health <= 0) continue;
    // Posing is the dear part, so it is only for those whom the line comes near.
    const ball = ballAround(catalog, pose);
    subtract(_offset, pose.position, from).y += ball.height;
    addScaled(_offset, _offset, direction, -clamp(dot(_offset, direction), 0, range));
    if (Math.sqrt(dot(_offset, _offset)) > ball.radius + radius || passes?.includes(pose.id)) continue;
    for (const hitbox of poseHitboxes(catalog, pose)) {
      const distance = rayCapsule(from, direction, hitbox, radius);
      if (distance >= range) continue;
      range = distance;
      const position = addScaled(vec3(), from, direction, distance);
      const normal = nearestOnAxis(vec3(), hitbox, position);
      normalize(normal, subtract(normal, position, normal));
      met = { distance, position, normal, material: 'flesh', prop: '', victim: pose.id, zone: hitbox.zone, slime: 0 };
    }
  }
  return met;
}

function meetSlime(stage: Stage, { from, direction, radius }: Line, range: number): Meeting | undefined {
  const found = range > 0 && traceSlimes(stage, from, scale(vec3(), direction, range), radius);
  if (!found) return undefined;
  const { slime, fraction, normal } = found;
  const distance = range * fraction;
  const position = addScaled(vec3(), from, direction, distance);
  return { distance, position, normal, material: 'slime', prop: '', victim: 0, zone: '', slime: slime.id };
}

/** The first thing of any kind on the line. It changes nothing. */
export function meet(stage: Stage, sight: Sight, line: Line): Meeting | undefined {
  const solid = meetSolid(stage, sight, line);
  const nearest = meetSlime(stage, line, solid?.distance ?? line.range) ?? solid;
  return meetPlayer(stage, sight.players, line, nearest?.distance ?? line.range) ?? nearest;
}

/** Whether a point is inside something that stops bullets. */
export function isInsideSolid({ world }: Stage, { props }: Sight, point: Readonly<Vec3>): boolean {
  if (world.contentsAt(point, Contents.BlocksRays) & Contents.BlocksRays) return true;
  resetTrace(_trace);
  setRayShape(_trace);
  copyVec3(_trace.from, point);
  scale(_trace.delta, _trace.delta, 0);
  _trace.mask = Contents.BlocksRays;
  props.trace(_trace);
  return _trace.depth > 0;
}
