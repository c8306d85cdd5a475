import { type Affine, composeAffine, invertAffine, multiplyAffine } from '../../../assets/affine.ts';
import { type Bone, createPose, type Sequence } from '../../../assets/rig.ts';
import { InputError } from '../../../core/errors.ts';
import { clamp } from '../../../core/math.ts';
import { normalizeQuat, quat } from '../../../core/quat.ts';
import { fromSourcePoint, SOURCE_UNIT } from '../../../core/units.ts';
import { addScaled, scale, vec3 } from '../../../core/vec3.ts';
import { type BonePose, createBonePoses, readFrame } from '../formats/animation.ts';
import type { Mdl, MdlSequence } from '../formats/mdl.ts';
import type { MdlFile } from './model-files.ts';

/** Which of Source's axes each of ours is, and which way round. */
const AXES = [0, 2, 1, 3];
const SIGNS = [1, 1, -1, SOURCE_UNIT];

const _position = vec3();
const _rotation = quat();

/** On our axes and in metres, as is everything that this file gives. */
export function bonesOf({ bones }: Mdl): Bone[] {
  return bones.map(({ name, parent, inverseBind }) => ({
    name,
    parent,
    inverseBind: inverseBind.map((_, n) => SIGNS[n >> 2] * SIGNS[n & 3] * inverseBind[AXES[n >> 2] * 4 + AXES[n & 3]]),
  }));
}

export function bindPose(bones: readonly Bone[]): Affine[] {
  return bones.map(({ inverseBind }) => invertAffine(inverseBind));
}

function blendInto(
  { position, rotation: a }: BonePose,
  { position: next, rotation: b }: BonePose,
  share: number,
): void {
  addScaled(position, scale(position, position, 1 - share), next, share);
  const signed = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -share : share;
  a.x = a.x * (1 - share) + b.x * signed;
  a.y = a.y * (1 - share) + b.y * signed;
  a.z = a.z * (1 - share) + b.z * signed;
  a.w = a.w * (1 - share) + b.w * signed;
  normalizeQuat(a, a);
}

/** Makes sequences that `owner` holds play on the bones of `target`, matched by name. */
function sequenceMaker(target: Mdl, owner: MdlFile, onDamage: (error: InputError) => void) {
  const indices = new Map(owner.mdl.bones.map(({ name }, index) => [name, index]));
  const [here, next] = [createBonePoses(owner.mdl.bones), createBonePoses(owner.mdl.bones)];
  const animated = target.bones.map(
    (bone, index) => here[owner.mdl === target ? index : (indices.get(bone.name) ?? -1)] ?? bone,
  );

  function sample({ animation }: MdlSequence, seconds: number): boolean {
    if (!animation) return false;
    const exact = clamp(seconds * animation.fps, 0, animation.frames - 1);
    const frame = Math.floor(exact);
    try {
      readFrame(here, owner.mdl, owner.ani, animation, frame);
      if (exact === frame) return true;
      readFrame(next, owner.mdl, owner.ani, animation, frame + 1);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      onDamage(error);
      return false;
    }
    for (let bone = 0; bone < here.length; bone++) blendInto(here[bone], next[bone], exact - frame);
    return true;
  }

  return (sequence: MdlSequence): Sequence => ({
    name: sequence.name,
    activity: sequence.activity,
    seconds: sequence.animation ? (sequence.animation.frames - 1) / sequence.animation.fps : 0,
    loops: sequence.loops,
    pose(out, seconds) {
      (sample(sequence, seconds) ? animated : target.bones).forEach(({ position, rotation }, bone) => {
        _rotation.x = rotation.x;
        _rotation.y = rotation.z;
        _rotation.z = -rotation.y;
        _rotation.w = rotation.w;
        composeAffine(out[bone], fromSourcePoint(_position, position.x, position.y, position.z), _rotation);
        const { parent } = target.bones[bone];
        if (parent >= 0) multiplyAffine(out[bone], out[parent], out[bone]);
      });
    },
  });
}

/** The first file's own sequences, then those of the others that have a new name. Damaged ones hold the bind pose. */
export function sequencesOf(
  files: readonly MdlFile[],
  onDamage: (file: MdlFile, error: InputError) => void,
): Sequence[] {
  const sequences = new Map<string, Sequence>();
  for (const file of files) {
    const make = sequenceMaker(files[0].mdl, file, (error) => onDamage(file, error));
    for (const sequence of file.mdl.sequences) {
      const key = sequence.name.toLowerCase();
      if (!sequence.isPlaceholder && !sequences.has(key)) sequences.set(key, make(sequence));
    }
  }
  return [...sequences.values()];
}

/** The start of the first sequence, which is what the collision was made for. */
export function restPose(mdl: Mdl, bones: readonly Bone[], [first]: readonly Sequence[]): Affine[] {
  if (mdl.isStatic || !first) return bindPose(bones);
  const pose = createPose(bones);
  first.pose(pose, 0);
  return pose;
}
