import { type Affine, invertAffine, transformPoints } from '../../../assets/affine.ts';
import type { Hitbox, Zone } from '../../../assets/avatar/hitboxes.ts';
import type { Bone } from '../../../assets/rig.ts';
import { fromSourcePoint, SOURCE_UNIT } from '../../../core/units.ts';
import { addScaled, cloneVec3, distance, readVec3, subtract, type Vec3, vec3 } from '../../../core/vec3.ts';
import type { Mdl, MdlHitbox } from '../formats/mdl.ts';
import type { Body } from './model-shapes.ts';
import { bindPose } from './skeleton.ts';

const GROUPS: readonly (Zone | undefined)[] = [undefined, 'head', 'chest', 'stomach', 'arms', 'arms', 'legs', 'legs'];
/** For boxes in no group, and for models with none: the zone that a bone's name suggests, and its radius in metres. */
const BY_NAME: readonly [RegExp, Zone, number][] = [
  [/head/, 'head', 0.11],
  [/pelvis|spine1?$/, 'stomach', 0.15],
  [/spine|neck/, 'chest', 0.16],
  [/arm|hand|finger|clavicle/, 'arms', 0.06],
  [/thigh|calf|foot|toe/, 'legs', 0.085],
];
/** In metres. */
const THINNEST = 0.02;
const MAIN_BONE = /(pelvis|spine\d?|head1?|upperarm|forearm|thigh|calf)$/;

const guess = ({ name }: Bone) => BY_NAME.find(([pattern]) => pattern.test(name));
const ours = ({ x, y, z }: Vec3) => fromSourcePoint(vec3(), x, y, z);

/** A box becomes the capsule along its longest side, as thick as the mean of the other two. */
function capsuleOf({ min, max, radius }: MdlHitbox): Pick<Hitbox, 'a' | 'b' | 'radius'> {
  const [a, b] = [ours(min), ours(max)];
  if (radius > 0) return { a, b, radius: radius * SOURCE_UNIT };
  const size = subtract(vec3(), b, a);
  const [short, middle, long] = (['x', 'y', 'z'] as const).toSorted((p, q) => Math.abs(size[p]) - Math.abs(size[q]));
  const thickness = (Math.abs(size[short]) + Math.abs(size[middle])) / 4;
  const start = addScaled(vec3(), a, size, 0.5);
  const end = cloneVec3(start);
  // Round ends that only reached the box's own would leave a notch at every joint.
  const half = Math.max(0, Math.abs(size[long]) / 2 - thickness * 0.75);
  start[long] -= half;
  end[long] += half;
  return { a: start, b: end, radius: thickness };
}

/** From each main bone to its first child. */
function alongBones(bones: readonly Bone[]): Hitbox[] {
  const bind = bindPose(bones);
  return bones.flatMap((bone, index) => {
    const [, zone, radius] = (MAIN_BONE.test(bone.name) && guess(bone)) || [];
    if (!zone || !radius) return [];
    const child = zone === 'head' ? undefined : bind[bones.findIndex(({ parent }) => parent === index)];
    const tip = child ? transformPoints(bone.inverseBind, [child[3], child[7], child[11]]) : [radius, 0, 0];
    return { bone: index, zone, a: vec3(), b: readVec3(vec3(), tip, 0), radius };
  });
}

/** Upright, around the whole model at rest, on its first bone. */
function aroundBody({ size, center }: Body, [root]: readonly Affine[]): Hitbox {
  const radius = Math.min((size.x + size.z) / 4, size.y / 2);
  const half = size.y / 2 - radius / 2;
  const ends = transformPoints(
    invertAffine(root),
    [-half, half].flatMap((y) => [center.x, center.y + y, center.z]),
  );
  return { bone: 0, zone: 'chest', a: readVec3(vec3(), ends, 0), b: readVec3(vec3(), ends, 3), radius };
}

/** The model's own or, if it has none that could be hit, capsules along a biped's bones, or else one around it all. */
export function hitboxesOf(mdl: Mdl, bones: readonly Bone[], rest: readonly Affine[], body: Body): Hitbox[] {
  const own = mdl.hitboxes.map((box): Hitbox => {
    const zone = GROUPS[box.group] ?? guess(bones[box.bone])?.[1] ?? 'chest';
    return { bone: box.bone, zone, ...capsuleOf(box) };
  });
  if (own.some(({ radius }) => radius > THINNEST)) return own;
  const guessed = alongBones(bones);
  return guessed.some(({ a, b, zone }) => zone !== 'head' && distance(a, b) > THINNEST)
    ? guessed
    : [aroundBody(body, rest)];
}
