import { clamp, lerp, wrapAngle } from '../core/math.ts';
import { copyVec3, type Vec3, vec3 } from '../core/vec3.ts';
import type { PlayerState } from '../sim/state.ts';

/** Per second: how fast the eye catches up after a stair step, and the tool in hand after a turn. */
const STEP_RATE = 13;
const SWAY_RATE = 14;
const BOB_RATE = 8;
/** The furthest that the eye trails the feet, in metres. */
const MOST_STEP_LAG = 0.5;
/** A floor is level, and a change of height on it a step, if its normal's y exceeds this. */
const LEVEL = 0.99;
/** In m/s: the speed at which the bob is at its fullest and fastest. */
const FULL_BOB_SPEED = 7;

/** What moves smoothly between ticks. */
export interface HeadPose {
  readonly eye: Vec3;
  /** The view of a moment ago, which the tool in hand trails towards. */
  trailingYaw: number;
  trailingPitch: number;
  /** Metres walked, and how strongly that shows, from 0 to 1. */
  stride: number;
  bob: number;
  /** From 0 to 1: how far the tool has come to life. */
  firing: number;
}

export function createHeadPose(): HeadPose {
  return { eye: vec3(), trailingYaw: 0, trailingPitch: 0, stride: 0, bob: 0, firing: 0 };
}

/** One player's head over the last two ticks. */
export class Head {
  #before = createHeadPose();
  #latest = createHeadPose();
  #stepLag = 0;
  #feetY = 0;
  #wasGrounded = false;

  constructor(player: Readonly<PlayerState>) {
    for (const pose of [this.#before, this.#latest]) {
      this.#placeEye(pose, player);
      pose.trailingYaw = player.yaw;
      pose.trailingPitch = player.pitch;
    }
  }

  /** Follows the player through one tick of `seconds`. */
  advance(player: Readonly<PlayerState>, seconds: number, isFiring: boolean): void {
    const before = this.#latest;
    const latest = this.#before;
    this.#before = before;
    this.#latest = latest;

    const { position, velocity, grounded, surfaceNormal } = player;
    if (grounded && this.#wasGrounded && surfaceNormal.y > LEVEL) this.#stepLag += position.y - this.#feetY;
    this.#stepLag = clamp(this.#stepLag, -MOST_STEP_LAG, MOST_STEP_LAG) * Math.exp(-STEP_RATE * seconds);
    this.#placeEye(latest, player);

    const sway = 1 - Math.exp(-SWAY_RATE * seconds);
    latest.trailingYaw = before.trailingYaw + wrapAngle(player.yaw - before.trailingYaw) * sway;
    latest.trailingPitch = lerp(before.trailingPitch, player.pitch, sway);
    latest.firing = lerp(before.firing, isFiring ? 1 : 0, sway);
    const speed = grounded ? Math.min(Math.sqrt(velocity.x ** 2 + velocity.z ** 2), FULL_BOB_SPEED) : 0;
    latest.stride = before.stride + speed * seconds;
    latest.bob = lerp(before.bob, speed / FULL_BOB_SPEED, 1 - Math.exp(-BOB_RATE * seconds));
  }

  blend(out: HeadPose, alpha: number): void {
    const before = this.#before;
    const latest = this.#latest;
    out.eye.x = lerp(before.eye.x, latest.eye.x, alpha);
    out.eye.y = lerp(before.eye.y, latest.eye.y, alpha);
    out.eye.z = lerp(before.eye.z, latest.eye.z, alpha);
    out.trailingYaw = lerp(before.trailingYaw, latest.trailingYaw, alpha);
    out.trailingPitch = lerp(before.trailingPitch, latest.trailingPitch, alpha);
    out.stride = lerp(before.stride, latest.stride, alpha);
    out.bob = lerp(before.bob, latest.bob, alpha);
    out.firing = lerp(before.firing, latest.firing, alpha);
  }

  #placeEye({ eye }: HeadPose, player: Readonly<PlayerState>): void {
    copyVec3(eye, player.position).y += player.eyeHeight - this.#stepLag;
    this.#feetY = player.position.y;
    this.#wasGrounded = player.grounded;
  }
}
