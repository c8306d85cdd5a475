import { type Affine, createAffine, multiplyAffine, transformPoints } from '../../../assets/affine.ts';
import type { AssemblyJoint, Ragdoll } from '../../../assets/model.ts';
import type { Bone } from '../../../assets/rig.ts';
import { clamp, DEGREE } from '../../../core/math.ts';
import { normalize, type Vec3, vec3 } from '../../../core/vec3.ts';
import type { Phy, PhyConstraint, PhySolid } from '../formats/phy.ts';
import { type Body, bodyOf, toPoints } from './model-shapes.ts';
import { bindPose } from './skeleton.ts';

/** A joint that gives no more than this about two axes is a hinge about the third. */
const HINGE_PLAY = 4 * DEGREE;
/** The solver shakes a light part that hangs on a heavy one, so none is lighter than this share of the heaviest. */
const LEAST_MASS_SHARE = 0.12;

function boneOf(bones: readonly Bone[], { name }: PhySolid): number {
  return bones.findIndex((bone) => bone.name === name);
}

/** Each solid's pieces in the model's frame. Where there are several solids, each is in the space of its bone. */
export function placeSolids({ solids }: Phy, bones: readonly Bone[], pose: readonly Affine[]): Float64Array[][] {
  return solids.map((solid) => {
    const bone = solids.length > 1 ? boneOf(bones, solid) : -1;
    return solid.pieces.map(({ points }) => (bone < 0 ? points : transformPoints(pose[bone], points)));
  });
}

export function isRagdoll(phy: Phy | undefined, bones: readonly Bone[]): phy is Phy {
  const isPart = (solid: PhySolid) => boneOf(bones, solid) >= 0 && solid.pieces.some(({ points }) => points.length > 0);
  return phy !== undefined && phy.constraints.length > 0 && phy.solids.every(isPart);
}

/** Joint limits count from the bind pose, so a ragdoll starts in that, moved as a whole to where its first part rests. */
export function ragdollPose(phy: Phy, bones: readonly Bone[], rest: readonly Affine[]): Affine[] {
  const root = boneOf(bones, phy.solids[0]);
  const shift = multiplyAffine(createAffine(), rest[root], bones[root].inverseBind);
  return bindPose(bones).map((bone) => multiplyAffine(bone, shift, bone));
}

/** The axis that turns furthest keeps its exact limits. The other two share one. */
function jointOf({ parent, child, limits }: PhyConstraint, bone: Affine): AssemblyJoint {
  const column = (n: number, sign: number) =>
    normalize(vec3(), vec3(sign * bone[n], sign * bone[4 + n], sign * bone[8 + n]));
  const axes = [column(0, 1), column(2, -1), column(1, 1)];
  const [main, ...others] = limits
    .map((ends, n) => {
      const [low, high] = [Math.min(...ends), Math.max(...ends)].map((degrees) => clamp(degrees, -175, 175) * DEGREE);
      return { axis: axes[n], low, high };
    })
    .sort((a, b) => b.high - b.low - (a.high - a.low));
  const swing = others.reduce((sum, { low, high }) => sum + high - low, 0) / 4;
  const joint = { a: child, b: parent, at: vec3(bone[3], bone[7], bone[11]), axis: main.axis };
  if (main.low === main.high) return { ...joint, type: 'weld' };
  const range = [main.low, main.high] as const;
  return swing <= HINGE_PLAY
    ? { ...joint, type: 'hinge', limits: range }
    : { ...joint, type: 'ball', limits: range, swing };
}

export function buildRagdoll(phy: Phy, bones: readonly Bone[], pose: readonly Affine[]) {
  const { solids } = phy;
  const partBones = solids.map((solid) => boneOf(bones, solid));
  const heaviest = Math.max(...solids.map(({ mass }) => mass));
  const bodies = placeSolids(phy, bones, pose).map((pieces, part): Body => {
    const mass = Math.max(solids[part].mass, heaviest * LEAST_MASS_SHARE);
    return bodyOf(pieces.filter(({ length }) => length > 0).map(toPoints), solids[part].surface, mass);
  });

  // Each part hangs from one other at most, and never from its own descendant.
  const parents = solids.map(() => -1);
  const hangsFrom = (part: number, other: number): boolean =>
    part === other || (part >= 0 && hangsFrom(parents[part], other));
  const joints: AssemblyJoint[] = [];
  for (const constraint of phy.constraints) {
    if (parents[constraint.child] >= 0 || hangsFrom(constraint.parent, constraint.child)) continue;
    parents[constraint.child] = constraint.parent;
    joints.push(jointOf(constraint, pose[partBones[constraint.child]]));
  }

  const carriers: number[] = [];
  bones.forEach(({ parent }, bone) => {
    carriers.push(partBones.includes(bone) ? partBones.indexOf(bone) : (carriers[parent] ?? 0));
  });
  const pivotOf = (bone: number): Vec3 => vec3(pose[bone][3], pose[bone][7], pose[bone][11]);
  const ragdoll: Ragdoll = {
    parts: parents.map((parent, part) => ({ parent, pivot: pivotOf(partBones[part]) })),
    carriers,
  };
  return { ragdoll, bodies, joints };
}
