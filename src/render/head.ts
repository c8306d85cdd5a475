import { clamp, lerp, wrapAngle } from '../core/math.ts';
import { copyVec3, type Vec3, vec3 } from '../core/vec3.ts';
import type { PlayerState } from '../sim/state.ts';
import { Wobble } from './wobble.ts';

/** Per second: how fast the eye catches up after a stair step, the tool in hand after a turn, and so on. */
const STEP_RATE = 13;
const SWAY_RATE = 14;
const BOB_RATE = 8;
const RAISE_RATE = 13;
const RECOIL_RATE = 11;
const KICK_RATE = 45;
const TRAIL_RATE = 7;
const LEAD_RATE = 2.5;
/** The furthest that the eye trails the feet, and a chase camera a jump, in metres. */
const MOST_STEP_LAG = 0.5;
const MOST_TRAIL = 1;
/** A floor is level, and a change of height on it a step, if its normal's y exceeds this. */
const LEVEL = 0.99;
/** In m/s: the speed at which the bob is at its fullest and fastest. */
const FULL_BOB_SPEED = 7;

/** What moves smoothly between ticks. */
export function createHeadPose() {
  return {
    eye: vec3(),
    feet: vec3(),
    velocity: vec3(),
    /** Unwrapped, so that it can be blended. */
    yaw: 0,
    pitch: 0,
    /** Radians that the player's platform has still to turn in this tick, and that the view's yaw already holds. */
    turnAhead: 0,
    /** The view of a moment ago, which the tool in hand trails towards. */
    trailingYaw: 0,
    trailingPitch: 0,
    /** Steps and metres walked, and how strongly that shows, from 0 to 1. */
    stride: 0,
    walked: 0,
    bob: 0,
    /** Each from 0 to 1: how far the tool has come to life, is still lowered, and is kicked back. */
    firing: 0,
    lowered: 0,
    recoil: 0,
    /** Radians that a weapon's recoil adds to the view. */
    kickPitch: 0,
    kickYaw: 0,
    /** For a chase camera: how far it trails above the player, and their height over the last ground and velocity of late. */
    trail: 0,
    aloft: 0,
    drift: vec3(),
    /** For a jelly: see `Wobble`. */
    heading: 0,
    squash: vec3(),
  };
}

export type HeadPose = ReturnType<typeof createHeadPose>;

const entries = Object.entries(createHeadPose());
const NUMBERS = entries.flatMap(([key, value]) => (typeof value === 'number' ? [key as 'yaw'] : []));
const VECTORS = entries.flatMap(([key, value]) => (typeof value === 'number' ? [] : [key as 'eye']));

function blendVec3(out: Vec3, a: Readonly<Vec3>, b: Readonly<Vec3>, share: number): void {
  out.x = lerp(a.x, b.x, share);
  out.y = lerp(a.y, b.y, share);
  out.z = lerp(a.z, b.z, share);
}

/** One player's head, and the body under it, over the last two ticks. */
export class Head {
  #before = createHeadPose();
  #latest = createHeadPose();
  readonly #wobble: Wobble;
  #stepLag = 0;
  #feetY = 0;
  #groundY: number;
  #wasOnLayer = false;
  #tool: string;

  constructor(player: Readonly<PlayerState>) {
    this.#wobble = new Wobble(player);
    this.#tool = player.tool;
    this.#groundY = player.position.y;
    for (const pose of [this.#before, this.#latest]) {
      this.#place(pose, player);
      pose.yaw = pose.trailingYaw = player.yaw;
      pose.trailingPitch = player.pitch;
    }
  }

  /** Follows the player through one tick of `seconds`. */
  advance(player: Readonly<PlayerState>, seconds: number, isFiring: boolean): void {
    const before = this.#latest;
    const latest = this.#before;
    this.#before = before;
    this.#latest = latest;
    const share = (rate: number) => 1 - Math.exp(-rate * seconds);

    const { position, velocity, grounded, surfaceNormal } = player;
    // A lift or a seat that rises is no step: the eye must keep pace with it.
    if (isOnLayer(player) && this.#wasOnLayer && surfaceNormal.y > LEVEL) this.#stepLag += position.y - this.#feetY;
    this.#stepLag = clamp(this.#stepLag, -MOST_STEP_LAG, MOST_STEP_LAG) * Math.exp(-STEP_RATE * seconds);
    this.#wobble.advance(player, seconds);
    this.#place(latest, player);
    latest.yaw = before.yaw + wrapAngle(player.yaw - before.yaw);
    before.turnAhead = latest.turnAhead = 0;

    latest.trailingYaw = before.trailingYaw + wrapAngle(player.yaw - before.trailingYaw) * share(SWAY_RATE);
    latest.trailingPitch = lerp(before.trailingPitch, player.pitch, share(SWAY_RATE));
    latest.firing = lerp(before.firing, isFiring ? 1 : 0, share(SWAY_RATE));
    if (player.tool !== this.#tool) before.lowered = 1;
    this.#tool = player.tool;
    latest.lowered = lerp(before.lowered, 0, share(RAISE_RATE));
    latest.recoil = lerp(before.recoil, 0, share(RECOIL_RATE));
    const aims = player.health > 0 && player.mode !== 'seated';
    latest.kickPitch = lerp(before.kickPitch, aims ? player.arms.kickPitch : 0, share(KICK_RATE));
    latest.kickYaw = lerp(before.kickYaw, aims ? player.arms.kickYaw : 0, share(KICK_RATE));

    const speed = grounded ? Math.min(Math.sqrt(velocity.x ** 2 + velocity.z ** 2), FULL_BOB_SPEED) : 0;
    latest.walked = before.walked + speed * seconds;
    latest.bob = lerp(before.bob, speed / FULL_BOB_SPEED, share(BOB_RATE));
    const trail = (before.trail + before.feet.y - latest.feet.y) / MOST_TRAIL;
    latest.trail = MOST_TRAIL * Math.tanh(trail) * (1 - share(TRAIL_RATE));
    if (grounded) this.#groundY = position.y;
    latest.aloft = lerp(before.aloft, Math.abs(position.y - this.#groundY), share(TRAIL_RATE));
    blendVec3(latest.drift, before.drift, velocity, share(LEAD_RATE));
  }

  /** What carries the player turned by `yaw` in the last tick. */
  turn(yaw: number): void {
    this.#before.turnAhead += yaw;
  }

  kick(): void {
    this.#latest.recoil = 1;
  }

  blend(out: HeadPose, alpha: number): void {
    for (const key of NUMBERS) out[key] = lerp(this.#before[key], this.#latest[key], alpha);
    for (const key of VECTORS) blendVec3(out[key], this.#before[key], this.#latest[key], alpha);
  }

  #place(pose: HeadPose, player: Readonly<PlayerState>): void {
    copyVec3(pose.feet, player.position).y -= this.#stepLag;
    copyVec3(pose.eye, pose.feet).y += player.eyeHeight;
    copyVec3(pose.velocity, player.velocity);
    copyVec3(pose.squash, this.#wobble.shape);
    pose.heading = this.#wobble.heading;
    pose.pitch = player.pitch;
    pose.stride = player.stride;
    this.#feetY = player.position.y;
    this.#wasOnLayer = isOnLayer(player);
  }
}

function isOnLayer({ grounded, groundProp }: Readonly<PlayerState>): boolean {
  return grounded && groundProp === '';
}
