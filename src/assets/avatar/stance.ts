import { clamp, cos, HALF_PI, lerp, sin } from '../../core/math.ts';
import { setVec3, type Vec3, vec3 } from '../../core/vec3.ts';
import { smoothstep } from '../noise.ts';
import { ANKLE_HEIGHT, HIP_HEIGHT } from './skeleton.ts';

/** What posing reads of a player. */
export interface AvatarState {
  position: Readonly<Vec3>;
  velocity: Readonly<Vec3>;
  yaw: number;
  pitch: number;
  mode: 'walk' | 'ladder' | 'swim' | 'noclip' | 'seated';
  grounded: boolean;
  crouched: boolean;
  eyeHeight: number;
  stride: number;
  health: number;
  tool: string;
}

/** Radians. `swing` is forward, `spread` is away from the body, and `bend` is of the knee or elbow. */
export interface Limb {
  swing: number;
  spread: number;
  bend: number;
  /** Of the foot: toes up. */
  tip: number;
}

/** A pose in few numbers, for an avatar at the origin that faces −Z. Angles are yaw, pitch and roll as x, y and z. */
export interface Stance {
  hips: Vec3;
  hipAngles: Vec3;
  /** Relative to the hips. */
  chestAngles: Vec3;
  /** Relative to the avatar as a whole, so that the head stays steady. */
  headAngles: Vec3;
  /** Left, then right. */
  arms: Limb[];
  legs: Limb[];
  /** Whether the legs reach for `ankles`, with only their `tip` given. */
  planted: boolean;
  ankles: Vec3[];
  /** Whether the right arm points a tool along the line of sight. */
  aiming: boolean;
}

export function createStance(): Stance {
  const limbs = () => [0, 1].map(() => ({ swing: 0, spread: 0, bend: 0, tip: 0 }));
  return {
    hips: vec3(),
    hipAngles: vec3(),
    chestAngles: vec3(),
    headAngles: vec3(),
    arms: limbs(),
    legs: limbs(),
    planted: false,
    ankles: [vec3(), vec3()],
    aiming: false,
  };
}

/** In metres: the eye heights between which the avatar goes from a full crouch to standing. */
const CROUCHED_EYE = 0.72;
const STANDING_EYE = 1.5;
/** In metres a second. */
const FULL_RUN = 5;

/** The player's velocity as they see it: to their right, up, and ahead. */
const _motion = vec3();

function setLimb(limb: Limb, swing: number, spread: number, bend: number, tip = 0): void {
  limb.swing = swing;
  limb.spread = spread;
  limb.bend = bend;
  limb.tip = tip;
}

function crouchOf({ eyeHeight }: AvatarState): number {
  return clamp((STANDING_EYE - eyeHeight) / (STANDING_EYE - CROUCHED_EYE), 0, 1);
}

function stand(out: Stance, player: AvatarState, time: number): void {
  const speed = Math.sqrt(_motion.x * _motion.x + _motion.z * _motion.z);
  const right = _motion.x / (speed || 1);
  const ahead = _motion.z / (speed || 1);
  const crouch = crouchOf(player);
  const moving = smoothstep(0, 1.2, speed);
  const running = smoothstep(1.5, FULL_RUN, speed);
  const breath = sin(time * 1.9) * (1 - moving);
  // The left foot lands at even strides and the right at odd ones.
  const phase = player.stride * Math.PI;
  const lead = cos(phase) * moving;
  const reach = lerp(0.3, 0.44, running) * (1 - 0.45 * crouch);
  // A walker is lowest as a foot lands; a runner, as it takes the weight.
  const dip = (0.5 + 0.5 * cos(2 * phase - running * 1.6)) * moving * 0.05 * (1 - crouch);
  const height = lerp(HIP_HEIGHT - 0.012 - 0.025 * moving - 0.05 * running, 0.3, crouch) - dip + breath * 0.005;
  // Going sideways, the hips turn towards the way of travel, so that the legs pass rather than cross.
  const swivel = -right * clamp(ahead * 3 + 1, -1, 1) * 0.7 * moving;
  const lean = (0.05 * moving + 0.17 * running) * ahead;

  setVec3(out.hips, sin(time * 0.7) * 0.012 * (1 - moving), height, crouch * 0.2);
  setVec3(out.hipAngles, swivel - lead * 0.12 * ahead, -lean * 0.5 - crouch * 0.5, -right * running * 0.08);
  setVec3(
    out.chestAngles,
    -swivel * 0.8 + lead * 0.26 * ahead,
    player.pitch * 0.2 - lean - crouch * 0.55 + breath * 0.02,
    0,
  );
  out.planted = true;
  for (let n = 0; n < 2; n++) {
    const side = 2 * n - 1;
    const along = -side * lead;
    const lift = Math.max(side * sin(phase), 0) * moving;
    const width = side * (0.125 + 0.09 * crouch);
    // A runner's heel kicks up behind.
    const kick = running * (1 - crouch) * clamp(ahead + 0.6, 0, 1) * Math.max(side * sin(phase + 0.9), 0);
    out.ankles[n].x = width * cos(swivel) + along * reach * right;
    out.ankles[n].y = ANKLE_HEIGHT + lift * lerp(0.1, 0.16, running) * (1 - 0.5 * crouch) + kick * kick * 0.2;
    out.ankles[n].z = -width * sin(swivel) - along * reach * ahead + lean * 0.25;
    out.legs[n].tip = -(lift * 0.25 + kick * kick * 0.8) * Math.abs(ahead);
    const swing = -along * ahead * lerp(0.45, 0.85, running) + crouch * 0.95 + 0.02;
    setLimb(
      out.arms[n],
      swing,
      0.13 + breath * 0.02 + crouch * 0.2,
      0.25 + running * 1.15 + crouch * (1 - running) * 1.2,
    );
  }
}

function leap(out: Stance, player: AvatarState, time: number): void {
  const crouch = crouchOf(player);
  const falling = smoothstep(3, -6, _motion.y);
  const flail = smoothstep(-7, -14, _motion.y);
  setVec3(out.hips, 0, lerp(HIP_HEIGHT, 0.34, crouch), crouch * 0.15);
  setVec3(
    out.hipAngles,
    0,
    -clamp(_motion.z * 0.02, -0.15, 0.15) - crouch * 0.4,
    -clamp(_motion.x * 0.02, -0.15, 0.15),
  );
  setVec3(out.chestAngles, 0, player.pitch * 0.2 - crouch * 0.6, 0);
  for (let n = 0; n < 2; n++) {
    const wave = sin(time * 11 + n * Math.PI) * flail;
    const swing = lerp(n ? -0.15 : 1.05, n ? 0.1 : 0.4, falling) + wave * 0.35;
    const bend = lerp(n ? 0.8 : 1.5, n ? 0.55 : 0.6, falling);
    setLimb(out.legs[n], lerp(swing, 2.3, crouch), 0.06 + falling * 0.12 + crouch * 0.2, lerp(bend, 2.5, crouch), -0.4);
    const raised = lerp(0.35, 1.25, falling) + flail * 0.7 + wave * 0.3;
    setLimb(
      out.arms[n],
      lerp(n ? 0.7 : -0.5, 0.15, falling) + crouch * 0.8,
      raised * (1 - 0.7 * crouch),
      0.7 + crouch * 0.6,
    );
  }
}

function swim(out: Stance, player: AvatarState, time: number): void {
  const prone = smoothstep(0.3, 2.2, _motion.z);
  const tilt = prone * clamp(player.pitch - 1.25, -2.4, 0) - 0.12;
  const stroke = time * 3.4;
  // The body tips about the chest, which keeps the head near the eyes.
  setVec3(out.hips, 0, player.eyeHeight - 0.22 - 0.52 * cos(tilt) + sin(stroke) * 0.02, -0.52 * sin(tilt));
  setVec3(out.hipAngles, 0, tilt, -clamp(_motion.x * 0.1, -0.3, 0.3));
  setVec3(out.chestAngles, 0, prone * 0.15, 0);
  out.headAngles.y -= prone * 0.35;
  for (let n = 0; n < 2; n++) {
    const kick = time * 6.8 + n * Math.PI;
    setLimb(out.legs[n], 0.3 * (1 - prone) + sin(kick) * 0.35, 0.1, 0.55 - 0.15 * prone + cos(kick) * 0.35, -0.9);
    const swing = lerp(0.7 + sin(stroke) * 0.35, 1.9 + sin(stroke) * 0.9, prone);
    setLimb(out.arms[n], swing, 0.65 + cos(stroke) * lerp(0.25, -0.45, prone), 0.65 - sin(stroke) * 0.45);
  }
}

function climb(out: Stance, player: AvatarState): void {
  const phase = player.position.y * 3.6;
  setVec3(out.hips, sin(phase) * 0.025, HIP_HEIGHT - 0.04, -0.02);
  setVec3(out.hipAngles, 0, -0.06, sin(phase) * 0.05);
  setVec3(out.chestAngles, 0, 0, -sin(phase) * 0.1);
  out.aiming = false;
  for (let n = 0; n < 2; n++) {
    const up = sin(phase) * (2 * n - 1);
    setLimb(out.legs[n], 0.85 + up * 0.5, 0.1, 1.25 + up * 0.55, 0.4);
    setLimb(out.arms[n], 1.45 - up * 0.75, 0.1, 1.15 + up * 0.55);
  }
}

function hover(out: Stance, player: AvatarState, time: number): void {
  const rush = clamp(_motion.z / 12, -0.35, 1);
  const tilt = rush * clamp(player.pitch * 0.7 - 1, -1.8, 0);
  const bob = sin(time * 1.6);
  setVec3(out.hips, 0, 1.4 - 0.5 * cos(tilt) + bob * 0.025, -0.5 * sin(tilt));
  setVec3(out.hipAngles, 0, tilt, -clamp(_motion.x / 25, -0.45, 0.45));
  setVec3(out.chestAngles, 0, player.pitch * 0.15 + rush * 0.15, 0);
  for (let n = 0; n < 2; n++) {
    setLimb(out.legs[n], (n ? -0.05 : 0.5 - rush * 0.3) + bob * 0.04, 0.04, n ? 0.2 : 1.15 - rush * 0.4, -0.85);
    setLimb(out.arms[n], -0.1 - rush * 0.3, 0.38 + bob * 0.05, 0.35);
  }
}

/** Metres from a seated player's `position` up to their hips. */
const SEATED_HIPS = 0.45;

function sit(out: Stance, player: AvatarState, time: number): void {
  setVec3(out.hips, 0, SEATED_HIPS, 0);
  setVec3(out.hipAngles, 0, 0.06, 0);
  setVec3(out.chestAngles, 0, player.pitch * 0.1 - 0.06 + sin(time * 1.9) * 0.015, 0);
  out.aiming = false;
  for (let n = 0; n < 2; n++) {
    setLimb(out.legs[n], 1.52, 0.12, 1.22, -0.3);
    setLimb(out.arms[n], 0.3, -0.08, 0.85);
  }
}

function lie(out: Stance): void {
  setVec3(out.hips, 0, 0.13, 0);
  setVec3(out.hipAngles, 0, HALF_PI - 0.12, 0);
  setVec3(out.chestAngles, 0, -0.14, 0.1);
  setVec3(out.headAngles, 0.25, HALF_PI + 0.3, 0);
  out.aiming = false;
  setLimb(out.legs[0], 0.06, 0.3, 0, -0.3);
  setLimb(out.legs[1], 0.7, 0.18, 1.25, -0.7);
  setLimb(out.arms[0], -0.35, 1.7, 0.25);
  setLimb(out.arms[1], -0.3, 0.65, 0.4);
}

export function chooseStance(out: Stance, player: AvatarState, time: number): void {
  const { velocity, yaw, mode } = player;
  setVec3(
    _motion,
    velocity.x * cos(yaw) - velocity.z * sin(yaw),
    velocity.y,
    -velocity.x * sin(yaw) - velocity.z * cos(yaw),
  );
  setVec3(out.headAngles, 0, player.pitch * 0.65, 0);
  out.planted = false;
  out.aiming = player.tool !== '' && player.tool !== 'hands';
  if (player.health <= 0) lie(out);
  else if (mode === 'seated') sit(out, player, time);
  else if (mode === 'ladder') climb(out, player);
  else if (mode === 'swim') swim(out, player, time);
  else if (mode === 'noclip') hover(out, player, time);
  else if (player.grounded) stand(out, player, time);
  else leap(out, player, time);
}
