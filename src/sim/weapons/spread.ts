import { mixBits } from '../../core/hash.ts';
import { cos, DEGREE, exp, log, sin, TWO_PI } from '../../core/math.ts';
import { quat, quatFromAngles, rotate } from '../../core/quat.ts';
import { normalize, setVec3, type Vec3 } from '../../core/vec3.ts';
import type { MovementSettings } from '../../world/movement-settings.ts';
import type { Weapon } from '../../world/weapon-definition.ts';
import type { PlayerState } from '../state.ts';

export type SpreadShape = Weapon['spreadShape'];

/** A Gaussian spread's cone is this many standard deviations wide, from its middle to its edge. */
const GAUSSIAN_SIGMAS = 3;
/** The share of an unbounded Gaussian that would fall inside the cone. */
const INSIDE = 1 - exp((-GAUSSIAN_SIGMAS * GAUSSIAN_SIGMAS) / 2);
/** Below this share of running speed, moving costs no accuracy. */
const STEADY = 0.3;

const _view = quat();

/** A number in [0, 1) that depends on nothing else, so a client and a server pick the same. */
export function shotRandom(seed: number, player: number, shot: number, channel: number): number {
  return mixBits(mixBits(mixBits(mixBits(seed + 0x9e3779b9) + player) + shot) + channel) / 0x100000000;
}

/** A direction within `halfAngle` radians of the aim, from two uniform numbers in [0, 1). */
export function spreadDirection(
  out: Vec3,
  aim: Readonly<{ yaw: number; pitch: number }>,
  shape: SpreadShape,
  halfAngle: number,
  u: number,
  v: number,
): Vec3 {
  const share = shape === 'disc' ? Math.sqrt(v) : Math.sqrt(-2 * log(1 - v * INSIDE)) / GAUSSIAN_SIGMAS;
  const radius = (share * sin(halfAngle)) / cos(halfAngle);
  normalize(out, setVec3(out, radius * cos(TWO_PI * u), radius * sin(TWO_PI * u), -1));
  return rotate(out, out, quatFromAngles(_view, aim.yaw, aim.pitch));
}

/** Half the angle of the cone that the player's next shot stays in, in radians. */
export function spreadOf(
  weapon: Readonly<Weapon>,
  { velocity, grounded, mode, crouched, arms }: Readonly<PlayerState>,
  { runSpeed }: Readonly<MovementSettings>,
): number {
  const pace = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z) / (runSpeed || 1);
  const moving = Math.min(1, Math.max(0, pace - STEADY) / (1 - STEADY));
  const air = grounded || mode === 'noclip' || mode === 'swim' ? 0 : weapon.spreadAir;
  const still = (weapon.spread + arms.bloom) * (crouched && grounded ? weapon.spreadCrouched : 1);
  return Math.min(80, still + moving * weapon.spreadMoving + air) * DEGREE;
}

/** The middle of that cone: the player's view, with recoil. */
export function aimAngles({ yaw, pitch, arms }: Readonly<PlayerState>): { yaw: number; pitch: number } {
  return { yaw: yaw + arms.kickYaw, pitch: pitch + arms.kickPitch };
}
