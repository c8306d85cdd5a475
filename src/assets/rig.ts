import { type Affine, createAffine, invertAffine, multiplyAffine } from './affine.ts';
import type { Mesh } from './surface.ts';

export interface Bone {
  /** In lower case. */
  name: string;
  /** A lower index, or −1. */
  parent: number;
  /** From the space of the unposed meshes into the bone's own. */
  inverseBind: Affine;
}

export interface Sequence {
  name: string;
  /** What it is for, such as `ACT_VM_IDLE`, or empty. */
  activity: string;
  seconds: number;
  loops: boolean;
  /** Writes where each bone is, in the model's own frame, that many seconds in. */
  pose(out: readonly Affine[], seconds: number): void;
}

/** A skeleton, its animations and the meshes that it bends. */
export interface Rig {
  bones: readonly Bone[];
  sequences: readonly Sequence[];
  /** Unposed, with joints and weights. */
  meshes: readonly Mesh[];
  /** Where the bones are when nothing plays. */
  rest: readonly Affine[];
}

/** A mesh names its bones by a byte. */
export const MOST_BONES = 256;

export function createPose(bones: readonly Bone[]): Affine[] {
  return bones.map(createAffine);
}

/** By its name or else its activity, whatever the letter case. */
export function findSequence({ sequences }: Pick<Rig, 'sequences'>, name: string): Sequence | undefined {
  const wanted = name.toLowerCase();
  return (
    sequences.find((sequence) => sequence.name.toLowerCase() === wanted) ??
    sequences.find(({ activity }) => activity !== '' && activity.toLowerCase() === wanted)
  );
}

/** One that does not loop stays at its end. */
export function playSequence(out: readonly Affine[], { seconds, loops, pose }: Sequence, elapsed: number): void {
  const time = Math.max(0, elapsed);
  pose(out, loops && seconds > 0 ? time % seconds : Math.min(time, seconds));
}

/** For each bone, what takes a vertex from the unposed mesh to the pose. */
export function skinningOf(bones: readonly Bone[], pose: readonly Affine[]): Affine[] {
  return bones.map(({ inverseBind }, bone) => multiplyAffine(createAffine(), pose[bone], inverseBind));
}

type Skinned = Pick<Mesh, 'positions' | 'normals' | 'joints' | 'weights'>;

/** Bends a mesh once and for all, for a model that is not animated. */
export function skinVertices({ positions, normals, joints, weights }: Skinned, skinning: readonly Affine[]) {
  const out = { positions: new Float32Array(positions.length), normals: new Float32Array(normals.length) };
  for (let slot = 0; joints && weights && slot < weights.length; slot++) {
    const weight = weights[slot];
    if (weight === 0) continue;
    const m = skinning[joints[slot]];
    const at = (slot >> 2) * 3;
    for (let row = 0; row < 3; row++) {
      const x = m[row * 4];
      const y = m[row * 4 + 1];
      const z = m[row * 4 + 2];
      out.positions[at + row] +=
        weight * (x * positions[at] + y * positions[at + 1] + z * positions[at + 2] + m[row * 4 + 3]);
      out.normals[at + row] += weight * (x * normals[at] + y * normals[at + 1] + z * normals[at + 2]);
    }
  }
  return out;
}

/** Adds a guest's meshes, such as arms. Its bones follow the host's of the same name, or else their own parents. */
export function mergeRigs(host: Rig, guest: Rig): Rig {
  const first = host.bones.length;
  const leaders = guest.bones.map(({ name }) => host.bones.findIndex((bone) => bone.name === name));
  if (first + guest.bones.length > MOST_BONES || leaders.every((leader) => leader < 0)) return host;
  const locals = guest.bones.map(({ parent }, bone) =>
    parent < 0 ? guest.rest[bone] : multiplyAffine(createAffine(), invertAffine(guest.rest[parent]), guest.rest[bone]),
  );
  function follow(out: readonly Affine[]): void {
    guest.bones.forEach(({ parent }, bone) => {
      if (leaders[bone] >= 0) out[first + bone].set(out[leaders[bone]]);
      else if (parent < 0) out[first + bone].set(locals[bone]);
      else multiplyAffine(out[first + bone], out[first + parent], locals[bone]);
    });
  }
  const rest = [...host.rest, ...createPose(guest.bones)];
  follow(rest);
  return {
    bones: [
      ...host.bones,
      ...guest.bones.map((bone) => ({ ...bone, parent: bone.parent < 0 ? -1 : first + bone.parent })),
    ],
    sequences: host.sequences.map((sequence) => ({
      ...sequence,
      pose(out, seconds) {
        sequence.pose(out, seconds);
        follow(out);
      },
    })),
    meshes: [
      ...host.meshes,
      ...guest.meshes.map((mesh) => ({ ...mesh, joints: mesh.joints?.map((bone) => first + bone) })),
    ],
    rest,
  };
}
