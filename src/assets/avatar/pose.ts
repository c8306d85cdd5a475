import { acos, atan2, clamp } from '../../core/math.ts';
import { multiplyQuat, type Quat, quat, quatFromAngles, rotate, unrotate } from '../../core/quat.ts';
import { add, copyVec3, fromTriple, length, subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import {
  AVATAR_BONES,
  CHEST,
  HAND_BONE,
  HEAD,
  HIPS,
  LEFT_ARM,
  LEFT_LEG,
  RIGHT_ARM,
  RIGHT_LEG,
  SHIN,
  THIGH,
} from './skeleton.ts';
import { type AvatarState, chooseStance, createStance, type Limb } from './stance.ts';

/** In the world, for each of `AVATAR_BONES`. */
export interface AvatarPose {
  positions: Vec3[];
  rotations: Quat[];
  /** Of the avatar as a whole. */
  facing: Quat;
}

export function createAvatarPose(): AvatarPose {
  return { positions: AVATAR_BONES.map(() => vec3()), rotations: AVATAR_BONES.map(() => quat()), facing: quat() };
}

/** From each bone's parent to the bone, at rest. */
const OFFSETS = AVATAR_BONES.map(({ rest, parent }) =>
  parent < 0 ? vec3() : subtract(vec3(), fromTriple(rest), fromTriple(AVATAR_BONES[parent].rest)),
);

const ONE_HANDED = /^(physgun|toolgun|blocks|clay|beam|pistol|grenade|crowbar)$|view=1$/;

const _stance = createStance();
const _turn = quat();
const _reach = vec3();

/** Puts a bone's joint where its parent holds it. */
export function attach({ positions, rotations }: AvatarPose, bone: number): void {
  const { parent } = AVATAR_BONES[bone];
  add(positions[bone], rotate(positions[bone], OFFSETS[bone], rotations[parent]), positions[parent]);
}

/** Attaches a bone, turned relative to its parent. */
function hang(out: AvatarPose, bone: number, yaw: number, pitch: number, roll: number): void {
  attach(out, bone);
  multiplyQuat(out.rotations[bone], out.rotations[AVATAR_BONES[bone].parent], quatFromAngles(_turn, yaw, pitch, roll));
}

/** `fold` is 1 for an elbow and −1 for a knee. */
function hangLimb(out: AvatarPose, first: number, limb: Limb, side: number, fold: number): void {
  hang(out, first, 0, limb.swing, side * limb.spread);
  hang(out, first + 1, 0, fold * limb.bend, 0);
  hang(out, first + 2, 0, limb.tip, 0);
}

/** Bends a leg so that its ankle is at `ankle`, or as near as it reaches. */
function plantLeg(out: AvatarPose, first: number, ankle: Vec3, tip: number): void {
  const { positions, rotations } = out;
  attach(out, first);
  unrotate(_reach, subtract(_reach, ankle, positions[first]), rotations[HIPS]);
  const span = clamp(length(_reach), 0.1, THIGH + SHIN - 1e-4);
  const spread = atan2(_reach.x, Math.sqrt(_reach.y * _reach.y + _reach.z * _reach.z));
  const atHip = acos((THIGH * THIGH + span * span - SHIN * SHIN) / (2 * THIGH * span));
  const atKnee = acos((THIGH * THIGH + SHIN * SHIN - span * span) / (2 * THIGH * SHIN));
  hang(out, first, 0, atan2(-_reach.z, -_reach.y), spread);
  multiplyQuat(rotations[first], rotations[first], quatFromAngles(_turn, 0, atHip));
  hang(out, first + 1, 0, atKnee - Math.PI, 0);
  attach(out, first + 2);
  quatFromAngles(rotations[first + 2], _stance.hipAngles.x * 0.8, tip);
}

/** The right arm holds a tool on the line of sight, whatever the body does. */
function aim(out: AvatarPose, pitch: number): void {
  for (let bone = RIGHT_ARM; bone <= HAND_BONE; bone++) {
    if (bone === RIGHT_ARM) quatFromAngles(out.rotations[bone], 0, 0.45 + pitch * 0.8, 0.12);
    else if (bone === HAND_BONE) quatFromAngles(out.rotations[bone], 0, pitch);
    else quatFromAngles(out.rotations[bone], 0.22, 1.6 + pitch * 0.9);
    attach(out, bone);
  }
}

/** The left hand reaches across, to hold a long weapon from below. */
function support(out: AvatarPose, pitch: number): void {
  for (let bone = LEFT_ARM; bone < RIGHT_ARM; bone++) {
    quatFromAngles(_turn, bone === LEFT_ARM ? -0.75 : -0.95, bone === LEFT_ARM ? 1 : 1.6);
    multiplyQuat(out.rotations[bone], quatFromAngles(out.rotations[bone], 0, pitch * 0.85), _turn);
    attach(out, bone);
  }
}

/** Finds every bone from a player's state and the time in seconds, and nothing else: every host gets the same. */
export function poseAvatar(out: AvatarPose, player: Readonly<AvatarState>, time: number): AvatarPose {
  const { positions, rotations } = out;
  const { hips, hipAngles, chestAngles, headAngles, arms, legs, ankles } = _stance;
  chooseStance(_stance, player, time);

  copyVec3(positions[HIPS], hips);
  quatFromAngles(rotations[HIPS], hipAngles.x, hipAngles.y, hipAngles.z);
  hang(out, CHEST, chestAngles.x, chestAngles.y, chestAngles.z);
  attach(out, HEAD);
  quatFromAngles(rotations[HEAD], headAngles.x, headAngles.y, headAngles.z);
  for (let n = 0; n < 2; n++) {
    const leg = n ? RIGHT_LEG : LEFT_LEG;
    hangLimb(out, n ? RIGHT_ARM : LEFT_ARM, arms[n], 2 * n - 1, 1);
    if (_stance.planted) plantLeg(out, leg, ankles[n], legs[n].tip);
    else hangLimb(out, leg, legs[n], 2 * n - 1, -1);
  }
  if (_stance.aiming) aim(out, player.pitch);
  if (_stance.aiming && !ONE_HANDED.test(player.tool)) support(out, player.pitch);

  const facing = quatFromAngles(out.facing, player.yaw);
  for (let bone = 0; bone < positions.length; bone++) {
    add(positions[bone], rotate(positions[bone], positions[bone], facing), player.position);
    multiplyQuat(rotations[bone], facing, rotations[bone]);
  }
  return out;
}
