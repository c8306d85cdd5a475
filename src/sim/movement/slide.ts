import { SOURCE_UNIT } from '../../core/units.ts';
import { copyVec3, isZero, normalize, subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import { slideByAxis } from './by-axis.ts';
import { clipVelocity } from './clip-velocity.ts';
import type { Move } from './move.ts';
import { notePush } from './push.ts';

/** At 3,500 units a second, one tick can cross several pieces of a curved ramp. */
const MAX_SWEEPS = 8;
/** After moving this far, in metres, the planes met so far are left behind. */
const MOVED = 1e-5;
/** The tallest ridge between two ramps that a surfer glides over. Hand-built ramps rarely meet exactly. */
const LIP = SOURCE_UNIT;
/** Normals whose dot product is above this, within 2°, belong to one surface. */
const SAME_SURFACE = 0.9994;
const RAMP_BELOW = vec3(0, -4 * LIP, 0);

const _normals = Array.from({ length: MAX_SWEEPS }, () => vec3());
const _wanted = vec3();
const _delta = vec3();
const _lift = vec3();
const _lifted = vec3();

/** If the player is skimming a surface and `normal` is only a lip on it, lifts them over and returns true. */
function clearLip(move: Move, normal: Readonly<Vec3>): boolean {
  const { position, velocity } = move.player;
  const squaredSpeed = velocity.x * velocity.x + velocity.y * velocity.y + velocity.z * velocity.z;
  const into = velocity.x * normal.x + velocity.y * normal.y + velocity.z * normal.z;
  // Only a blow that would take a noticeable part of a high speed is worth three more sweeps.
  if (squaredSpeed < 25 || into * into < squaredSpeed * 0.001) return false;

  // Far enough that a real wall or a bend in the ramp would be met again, despite the lift.
  const ahead = (-2 * LIP) / into;
  _delta.x = velocity.x * ahead;
  _delta.y = velocity.y * ahead;
  _delta.z = velocity.z * ahead;
  // The ramp is looked for from a little way off, where the lip is not in the way.
  const { hit, normal: ramp } = move.sweep(subtract(_lifted, position, _delta), RAMP_BELOW);
  if (!hit || ramp.x * normal.x + ramp.y * normal.y + ramp.z * normal.z > SAME_SURFACE) return false;
  _lift.x = ramp.x * LIP;
  _lift.y = ramp.y * LIP;
  _lift.z = ramp.z * LIP;
  move.sweep(position, _lift);
  move.follow(copyVec3(_lifted, position));

  const next = move.sweep(_lifted, _delta);
  if (next.hit && next.normal.x * normal.x + next.normal.y * normal.y + next.normal.z * normal.z > SAME_SURFACE)
    return false;
  copyVec3(position, _lifted);
  return true;
}

/** Moves the player by one tick of their velocity, sliding along whatever they meet. True if they met anything. */
export function slide(move: Move): boolean {
  if (move.space.settings.byAxis > 0) {
    const outcome = slideByAxis(move);
    if (outcome !== 'slope') return outcome === 'blocked';
  }
  const { position, velocity, grounded } = move.player;
  const { standableNormal } = move.space.settings;
  let time = move.space.tick;
  let planes = 0;
  let blocked = false;
  let lifted = false;

  for (let sweeps = 0; sweeps < MAX_SWEEPS && !isZero(velocity); sweeps++) {
    _delta.x = velocity.x * time;
    _delta.y = velocity.y * time;
    _delta.z = velocity.z * time;
    const trace = move.sweep(position, _delta);
    move.follow(position);
    if (!trace.hit) return blocked;
    blocked = true;
    time *= 1 - trace.fraction;
    if (trace.prop !== '') notePush(move);

    const travelled = (Math.abs(_delta.x) + Math.abs(_delta.y) + Math.abs(_delta.z)) * trace.fraction;
    if (planes === 0 || travelled > MOVED) {
      planes = 0;
      copyVec3(_wanted, velocity);
    }
    // A layer's normal may be 32-bit, and clipping by one that is a hair short would leave speed into the plane.
    const normal = normalize(_normals[planes], trace.normal);
    if (!grounded && !lifted && trace.prop === '' && clearLip(move, normal)) {
      lifted = true;
      planes = 0;
      continue;
    }
    // To someone on foot a steep slope is a wall; clipping along it would carry them up.
    if (grounded && normal.y > 0 && normal.y < standableNormal && velocity.y <= 0) {
      normal.y = 0;
      normalize(normal, normal);
    }
    clipVelocity(velocity, _wanted, _normals, ++planes);
  }
  return blocked;
}
