import type { Pose } from '../collision/touch-posed.ts';
import type { Trace } from '../collision/trace.ts';
import { quat } from '../core/quat.ts';
import { addScaled, dot, length, subtract, type Vec3, vec3 } from '../core/vec3.ts';
import type { Stage } from '../sim/stage.ts';
import type { PropState } from '../sim/state.ts';
import { POSE_SIZE, readPose, writePose } from './prop-pose.ts';

const _then = { position: vec3(), rotation: quat() };
const _offset = vec3();

function passesNear({ from, delta, extent }: Trace, center: Readonly<Vec3>, radius: number): boolean {
  subtract(_offset, center, from);
  const along = Math.min(Math.max(dot(_offset, delta) / (dot(delta, delta) || 1), 0), 1);
  return length(addScaled(_offset, _offset, delta, -along)) <= radius + length(extent);
}

/**
 * The props near the line, now or then, stand in their old places for the length of one trace. Rapier never knows.
 * `recall` fills in where one was, and gives false if it has not moved since.
 */
export function traceRewound<Moved extends { prop: PropState }>(
  { props }: Stage,
  trace: Trace,
  candidates: Iterable<Moved>,
  recall: (moved: Moved, then: Pose) => boolean,
): void {
  const displaced: { prop: PropState; poses: Float64Array }[] = [];
  for (const moved of candidates) {
    const { prop } = moved;
    if (prop.role === 'pickup' || props.find(prop.id) !== prop || !recall(moved, _then)) continue;
    const { radius } = props.shapeOf(prop.id);
    if (!passesNear(trace, prop.position, radius) && !passesNear(trace, _then.position, radius)) continue;
    const poses = new Float64Array(2 * POSE_SIZE);
    readPose(poses, prop);
    readPose(poses, _then, POSE_SIZE);
    writePose(prop, poses, POSE_SIZE);
    props.follow(prop.id);
    displaced.push({ prop, poses });
  }
  props.trace(trace);
  for (const { prop, poses } of displaced) {
    writePose(prop, poses);
    props.follow(prop.id);
  }
}
