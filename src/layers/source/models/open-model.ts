import type { Affine } from '../../../assets/affine.ts';
import { type Bone, type Rig, type Sequence, skinningOf, skinVertices } from '../../../assets/rig.ts';
import type { Mesh } from '../../../assets/surface.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import type { ModelOptions } from '../../../world/model-name.ts';
import { startsInAni } from '../formats/animation.ts';
import type { Phy } from '../formats/phy.ts';
import type { MapContent } from '../map-content.ts';
import { hasMeshes, type MdlFile, type ModelFiles } from './model-files.ts';
import { type MeshShape, materialOf, meshShapes } from './model-meshes.ts';
import { bonesOf, restPose, sequencesOf } from './skeleton.ts';

/** What a simulation needs of a model: no vertices and no textures. */
export interface OpenedModel {
  file: MdlFile;
  /** The file, then those that it includes. */
  family: MdlFile[];
  phy: Phy | undefined;
  bones: Bone[];
  sequences: Sequence[];
  rest: Affine[];
}

export interface Looks {
  rig: Rig;
  /** What each of the rig's meshes was made from. */
  shapes: MeshShape[];
  /** How many vertices all the model's strip groups have. */
  vertexCount: number;
}

/** Undefined if there is no such file. Throws `InputError` for a broken one. */
export async function openModel(reader: ModelFiles, path: string): Promise<OpenedModel | undefined> {
  const file = await reader.mdl(path);
  if (!file) return undefined;
  const { mdl } = file;
  const [family, phy] = await Promise.all([reader.withIncludes(file), reader.phy(file)]);
  const sequences = sequencesOf(family, (owner, error) => reader.note(owner.path, error.problem));
  // The rest pose shapes the collision, so it must not depend on whether anything has been drawn.
  const owner = family.find((member) => member.mdl.sequences.some(({ isPlaceholder }) => !isPlaceholder));
  const first = owner?.mdl.sequences.find(({ isPlaceholder }) => !isPlaceholder)?.animation;
  if (owner && first && !mdl.isStatic && startsInAni(owner.mdl, first)) await reader.loadAni(owner);
  const bones = bonesOf(mdl);
  return { file, family, phy, bones, sequences, rest: restPose(mdl, bones, sequences) };
}

/** Throws `InputError` if its vertex files are missing or broken. */
export async function loadLooks(
  reader: ModelFiles,
  content: MapContent,
  opened: OpenedModel,
  options: ModelOptions,
): Promise<Looks> {
  const { file, family, bones, sequences, rest } = opened;
  const geometry = hasMeshes(file.mdl) ? await reader.geometry(file) : undefined;
  const all = geometry ? meshShapes(file.mdl, geometry, options) : [];
  const materials = await Promise.all(all.map((shape) => materialOf(file.mdl, shape, content)));
  await Promise.all(family.map((member) => reader.loadAni(member)));
  const meshes = all.flatMap(({ texture: _texture, order: _order, ...shape }, index): Mesh[] => {
    const material = materials[index];
    return material ? [{ ...shape, material }] : [];
  });
  return {
    rig: { bones, sequences, meshes, rest },
    shapes: all.filter((_, index) => materials[index]),
    vertexCount: geometry?.groups.reduce((sum, { vertices }) => sum + vertices.length, 0) ?? 0,
  };
}

/** The meshes in the rest pose, around `center` and with no bones. */
export function restMeshes({ bones, rest, meshes }: Rig, center: Readonly<Vec3>): Mesh[] {
  const skinning = skinningOf(bones, rest);
  for (const bone of skinning) {
    bone[3] -= center.x;
    bone[7] -= center.y;
    bone[11] -= center.z;
  }
  return meshes.map((mesh) => ({ ...mesh, ...skinVertices(mesh, skinning), joints: undefined, weights: undefined }));
}
