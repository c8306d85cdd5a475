import { copyQuat, type Quat, quat, quatFromAngles, rotate } from '../../core/quat.ts';
import { add, setVec3, type Vec3, vec3 } from '../../core/vec3.ts';
import { AVATAR_BONES } from './skeleton.ts';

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

/** In the world, for each of `AVATAR_BONES`. */
export interface AvatarPose {
  positions: Vec3[];
  rotations: Quat[];
}

export function createAvatarPose(): AvatarPose {
  return { positions: AVATAR_BONES.map(() => vec3()), rotations: AVATAR_BONES.map(() => quat()) };
}

export function poseAvatar(out: AvatarPose, player: Readonly<AvatarState>, _time: number): AvatarPose {
  quatFromAngles(out.rotations[0], player.yaw);
  for (let bone = 0; bone < AVATAR_BONES.length; bone++) {
    const at = setVec3(out.positions[bone], ...AVATAR_BONES[bone].rest);
    add(at, rotate(at, at, copyQuat(out.rotations[bone], out.rotations[0])), player.position);
  }
  return out;
}
