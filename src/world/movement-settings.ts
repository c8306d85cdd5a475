import { SOURCE_UNIT } from '../core/units.ts';

interface SettingInfo {
  /** Its console name, which takes Source's units. */
  variable: string;
  /** Metres, or metres per second, in one of those units; 1 for plain numbers and seconds. */
  unit: number;
  /** The range allowed, in those units. */
  min: number;
  max: number;
  help: string;
}

const inUnits = (variable: string, help: string, min = 0, max = 1e6): SettingInfo => ({
  variable,
  unit: SOURCE_UNIT,
  min,
  max,
  help,
});
const plain = (variable: string, help: string, max = 1e6, min = 0): SettingInfo => ({
  variable,
  unit: 1,
  min,
  max,
  help,
});

/** Every number that shapes movement. Switches are 0 or 1, as in Source. */
export const MOVEMENT_SETTINGS = {
  gravity: inUnits('sv_gravity', 'how fast players fall', -1e6),
  walkSpeed: inUnits('sv_walkspeed', 'speed with walk held'),
  runSpeed: inUnits('sv_maxspeed', 'normal speed'),
  sprintSpeed: inUnits('sv_sprintspeed', 'speed with sprint held'),
  crouchScale: plain('sv_crouchscale', 'share of speed kept when crouched', 1),
  jumpSpeed: inUnits('sv_jumpspeed', 'upward speed of a jump'),
  jumpBoost: plain('sv_jumpboost', 'share of forward speed that a jump adds', 10),
  autoJump: plain('sv_autobunnyhopping', '1 to keep jumping while the key is held', 1),
  accelerate: plain('sv_accelerate', 'acceleration on the ground, in top speeds per second'),
  airAccelerate: plain('sv_airaccelerate', 'acceleration in the air'),
  airWishSpeed: inUnits('sv_air_max_wishspeed', 'speed up to which steering in the air adds'),
  friction: plain('sv_friction', 'share of speed lost per second on the ground'),
  stopSpeed: inUnits('sv_stopspeed', 'below this speed, friction no longer weakens'),
  arcade: plain('sv_arcade', '1 to steer straight to the wished velocity, in the air too', 1),
  brake: inUnits('sv_brake', 'arcade only: how fast speed is lost with no keys down'),
  byAxis: plain('sv_byaxis', '1 to move along one axis at a time, as block games do', 1),
  waterAccelerate: plain('sv_wateraccelerate', 'acceleration when swimming'),
  waterFriction: plain('sv_waterfriction', 'share of speed lost per second when swimming'),
  swimScale: plain('sv_swimscale', 'share of speed kept when swimming', 10),
  ladderSpeed: inUnits('sv_ladderspeed', 'climbing speed'),
  maxVelocity: inUnits('sv_maxvelocity', 'top speed along each axis'),
  stepHeight: inUnits('sv_stepsize', 'tallest step walked up or down', 0, 1000),
  standableNormal: plain('sv_standable_normal', 'least upward part of the normal of ground', 1, 0.01),
  noclipScale: plain('sv_noclipspeed', 'noclip speed, as a multiple of the normal one', 1000),
  crouchTime: plain('sv_crouchtime', 'seconds to crouch', 10),
  standTime: plain('sv_standtime', 'seconds to stand up', 10),
  hullWidth: inUnits('sv_hullwidth', "width of the player's box", 1, 1000),
  standHeight: inUnits('sv_standheight', 'height of the box, standing', 1, 1000),
  crouchHeight: inUnits('sv_crouchheight', 'height of the box, crouched', 1, 1000),
  standEyeHeight: inUnits('sv_standeyeheight', 'height of the eye, standing', 0, 1000),
  crouchEyeHeight: inUnits('sv_croucheyeheight', 'height of the eye, crouched', 0, 1000),
} satisfies Record<string, SettingInfo>;

export type MovementKey = keyof typeof MOVEMENT_SETTINGS;

/** In metres and seconds. */
export type MovementSettings = Record<MovementKey, number>;

export const MOVEMENT_KEYS = Object.keys(MOVEMENT_SETTINGS) as MovementKey[];
