export { avatarMeshes } from './body.ts';
export { type AvatarPose, createAvatarPose, poseAvatar } from './pose.ts';
export { AVATAR_BONES, type AvatarBone, HAND_BONE } from './skeleton.ts';
export type { AvatarState } from './stance.ts';
