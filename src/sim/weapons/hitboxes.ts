import { createAffine, transformPoint } from '../../assets/affine.ts';
import { AVATAR_HITBOXES, type Zone } from '../../assets/avatar/hitboxes.ts';
import { type AvatarState, createAvatarPose, poseAvatar } from '../../assets/avatar/index.ts';
import { type Outfit, outfitOf } from '../../assets/avatar/wear.ts';
import type { OwnAvatar } from '../../assets/puppet/own-avatar.ts';
import { MOST_BONES } from '../../assets/rig.ts';
import type { Capsule } from '../../collision/capsule.ts';
import { rotate } from '../../core/quat.ts';
import { add, cloneVec3, type Vec3, vec3 } from '../../core/vec3.ts';
import type { Catalog } from '../../world/catalog.ts';

/** All that a player's hitboxes depend on. A `PlayerState` is one. */
export interface HitPose extends AvatarState {
  id: number;
  model: string;
}

export interface PosedHitbox extends Capsule {
  zone: Zone;
}

/** An upright avatar is within `radius` metres of the point `height` above its feet. */
const UPRIGHT_BALL = { height: 0.9, radius: 1.5 };
/** A swimmer or a flier may be head down. */
const TIPPED_BALL = { height: 1, radius: 2.2 };

const _pose = createAvatarPose();
const _bones = Array.from({ length: MOST_BONES }, createAffine);

/** A copy that later ticks leave alone. */
export function copyHitPose(player: Readonly<HitPose>): HitPose {
  const { id, model, yaw, pitch, mode, grounded, crouched, eyeHeight, stride, health, tool } = player;
  const [position, velocity] = [cloneVec3(player.position), cloneVec3(player.velocity)];
  return { id, model, position, velocity, yaw, pitch, mode, grounded, crouched, eyeHeight, stride, health, tool };
}

/** Undefined for the built-in avatar, which also stands in for a model that this host lacks. */
export function outfitNamed(catalog: Catalog, model: string): Outfit | undefined {
  const skeleton = model !== '' && catalog.hasFile(model) ? catalog.model(model).skeleton : undefined;
  return skeleton && outfitOf(skeleton);
}

/** A ball around all of a pose's hitboxes: its radius, and the height of its centre above the feet. */
export function ballAround(catalog: Catalog, { model, mode }: Readonly<HitPose>): { height: number; radius: number } {
  const worn = catalog.avatar(model) ?? outfitNamed(catalog, model);
  if (worn) return { height: 0, radius: worn.reach };
  return mode === 'swim' || mode === 'noclip' ? TIPPED_BALL : UPRIGHT_BALL;
}

function poseOwnHitboxes(avatar: OwnAvatar, pose: Readonly<HitPose>): PosedHitbox[] {
  avatar.pose(pose);
  const place = (bone: number, local: Readonly<Vec3>) => {
    const point = transformPoint(vec3(), avatar.puppet.places[bone], local);
    return add(point, point, pose.position);
  };
  return avatar.hitboxes.map(({ bone, zone, a, b, radius }) => ({
    zone,
    a: place(bone, a),
    b: place(bone, b),
    radius,
  }));
}

/** A player's capsules, in the world. */
export function poseHitboxes(catalog: Catalog, pose: Readonly<HitPose>): PosedHitbox[] {
  const own = catalog.avatar(pose.model);
  if (own) return poseOwnHitboxes(own, pose);
  const { positions, rotations } = poseAvatar(_pose, pose, 0);
  const outfit = outfitNamed(catalog, pose.model);
  outfit?.pose(_bones, _pose, pose.position);
  const place = (bone: number, local: Readonly<Vec3>) => {
    const point = outfit ? transformPoint(vec3(), _bones[bone], local) : rotate(vec3(), local, rotations[bone]);
    return add(point, point, outfit ? pose.position : positions[bone]);
  };
  return (outfit?.skeleton.hitboxes ?? AVATAR_HITBOXES).map(({ bone, zone, a, b, radius }) => ({
    zone,
    a: place(bone, a),
    b: place(bone, b),
    radius,
  }));
}
