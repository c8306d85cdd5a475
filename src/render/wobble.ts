import { clamp, wrapAngle } from '../core/math.ts';
import { copyVec3, vec3 } from '../core/vec3.ts';
import type { PlayerState } from '../sim/state.ts';

/** Of the spring, in radians per second, and as a share of what would stop it overshooting. */
const FREQUENCY = 19;
const DAMPING = 0.2;
/** The longest step over which the spring stays true, in seconds. */
const LONGEST_STEP = 0.005;
const MOST_CHANGE = 0.5;
/** In m/s: the speed through the air at which it is longest, and the least at which it turns to where it goes. */
const FULL_STRETCH_SPEED = 15;
const WALKING = 0.5;
/** After this many seconds at rest it looks round at the camera, this many radians from its own front. */
const IDLE = 1.5;
const GLANCE = Math.PI - 0.45;
const AXES = ['x', 'y', 'z'] as const;

/** How a jelly gives under its player's moves. */
export class Wobble {
  /** As shares of its size: how far its top leans along x and z, and in y how much taller it is. */
  readonly shape = vec3();
  /** The yaw of its face, unwrapped. */
  heading: number;
  readonly #rate = vec3();
  readonly #lastVelocity = vec3();
  #wasGrounded: boolean;
  #restedFor = IDLE;

  constructor({ yaw, velocity, grounded }: Readonly<PlayerState>) {
    this.heading = yaw + GLANCE;
    this.#wasGrounded = grounded;
    copyVec3(this.#lastVelocity, velocity);
  }

  advance({ velocity, grounded, yaw }: Readonly<PlayerState>, seconds: number): void {
    const { shape } = this;
    const rate = this.#rate;
    const last = this.#lastVelocity;
    if (grounded && !this.#wasGrounded) rate.y = 0.75 * Math.max(last.y, -FULL_STRETCH_SPEED);
    rate.x -= 0.7 * (velocity.x - last.x);
    rate.z -= 0.7 * (velocity.z - last.z);
    copyVec3(last, velocity);
    this.#wasGrounded = grounded;

    const stretch = grounded ? 0 : 0.3 * Math.min(Math.abs(velocity.y) / FULL_STRETCH_SPEED, 1);
    const steps = Math.ceil(seconds / LONGEST_STEP);
    for (const axis of AXES) {
      for (let n = 0; n < steps; n++) {
        const strain = (axis === 'y' ? stretch : 0) - shape[axis];
        rate[axis] += (FREQUENCY * (FREQUENCY * strain - 2 * DAMPING * rate[axis]) * seconds) / steps;
        shape[axis] = clamp(shape[axis] + (rate[axis] * seconds) / steps, -MOST_CHANGE, MOST_CHANGE);
      }
    }

    const isMoving = Math.hypot(velocity.x, velocity.z) > WALKING;
    this.#restedFor = isMoving ? 0 : this.#restedFor + seconds;
    if (isMoving) this.#turnTo(Math.atan2(-velocity.x, -velocity.z), 14 * seconds);
    else if (this.#restedFor > IDLE) this.#turnTo(yaw + GLANCE, 4 * seconds);
  }

  #turnTo(heading: number, pace: number): void {
    this.heading += wrapAngle(heading - this.heading) * (1 - Math.exp(-pace));
  }
}
