export { avatarMeshes } from './body.ts';
export { type AvatarPose, type AvatarState, createAvatarPose, poseAvatar } from './pose.ts';
export { AVATAR_BONES, type AvatarBone, HAND_BONE } from './skeleton.ts';
