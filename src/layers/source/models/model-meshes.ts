import type { Material, Mesh } from '../../../assets/surface.ts';
import { normalizePath } from '../../../core/files.ts';
import { SOURCE_UNIT } from '../../../core/units.ts';
import type { ModelOptions } from '../../../world/model-name.ts';
import type { Mdl } from '../formats/mdl.ts';
import type { StripGroup } from '../formats/vtx.ts';
import type { Vvd } from '../formats/vvd.ts';
import type { MapContent } from '../map-content.ts';
import { modelMaterial } from '../materials.ts';
import type { ModelGeometry } from './model-files.ts';

/** The triangles of one material, unposed. */
export interface MeshShape
  extends Required<Pick<Mesh, 'positions' | 'normals' | 'uvs' | 'indices' | 'joints' | 'weights'>> {
  /** An index into the model's textures. */
  texture: number;
  /** For each vertex, its place among those of all strip groups, which is how baked light is ordered. */
  order: Uint32Array;
}

/** The names that a texture's material may have. The first that is found counts. */
export function materialNames({ textures, textureFolders }: Mdl, texture: number): string[] {
  const folders = textureFolders.length > 0 ? textureFolders : [''];
  return [...new Set(folders.map((folder) => normalizePath(`${folder}/${textures[texture] ?? ''}`)))];
}

/** A skin that the model lacks is its first, as in the games. */
function textureOf({ skins }: Mdl, skin: number, column: number): number {
  return (skins[skin] ?? skins[0])?.[column] ?? column;
}

function chosenModel({ bodyParts }: Mdl, part: number, body: number): number {
  return Math.floor(body / bodyParts[part].base) % bodyParts[part].models.length;
}

export function usedTextures(mdl: Mdl, { skin = 0, body = 0 }: ModelOptions): number[] {
  const meshes = mdl.bodyParts.flatMap(({ models }, part) => models[chosenModel(mdl, part, body)] ?? []);
  return [...new Set(meshes.map(({ material }) => textureOf(mdl, skin, material)))];
}

function joinGroups(vvd: Vvd, texture: number, members: { group: StripGroup; first: number }[]): MeshShape {
  const count = members.reduce((sum, { group }) => sum + group.vertices.length, 0);
  const shape = {
    texture,
    positions: new Float32Array(count * 3),
    normals: new Float32Array(count * 3),
    uvs: new Float32Array(count * 2),
    joints: new Uint8Array(count * 4),
    weights: new Float32Array(count * 4),
    order: new Uint32Array(count),
    indices: new Uint32Array(members.reduce((sum, { group }) => sum + group.indices.length, 0)),
  };
  const turn = (out: Float32Array, to: number, values: Float32Array, from: number, unit: number) => {
    out[to * 3] = values[from * 3] * unit;
    out[to * 3 + 1] = values[from * 3 + 2] * unit;
    out[to * 3 + 2] = -values[from * 3 + 1] * unit;
  };
  let [to, corner] = [0, 0];
  for (const { group, first } of members) {
    // Each triangle is turned round, since Source's are clockwise.
    for (let n = 0; n < group.indices.length; n++) shape.indices[corner++] = to + group.indices[n + 2 - 2 * (n % 3)];
    for (let n = 0; n < group.vertices.length; n++, to++) {
      const from = group.vertices[n];
      turn(shape.positions, to, vvd.positions, from, SOURCE_UNIT);
      turn(shape.normals, to, vvd.normals, from, 1);
      for (let part = 0; part < 2; part++) shape.uvs[to * 2 + part] = vvd.uvs[from * 2 + part];
      for (let part = 0; part < 4; part++) {
        shape.joints[to * 4 + part] = vvd.joints[from * 4 + part];
        shape.weights[to * 4 + part] = vvd.weights[from * 4 + part];
      }
      shape.order[to] = first + n;
    }
  }
  return shape;
}

/** One for each material that the skin and body use, on our axes and in metres. */
export function meshShapes(
  mdl: Mdl,
  { vvd, groups }: ModelGeometry,
  { skin = 0, body = 0 }: ModelOptions,
): MeshShape[] {
  const byTexture = new Map<number, { group: StripGroup; first: number }[]>();
  let first = 0;
  for (const group of groups) {
    if (group.indices.length > 0 && group.model === chosenModel(mdl, group.bodyPart, body)) {
      const texture = textureOf(mdl, skin, group.material);
      if (!byTexture.has(texture)) byTexture.set(texture, []);
      byTexture.get(texture)!.push({ group, first });
    }
    first += group.vertices.length;
  }
  return [...byTexture].map(([texture, members]) => joinGroups(vvd, texture, members));
}

/** Undefined for one that is not to be drawn. */
export function materialOf(mdl: Mdl, { texture }: MeshShape, content: MapContent): Promise<Material | undefined> {
  return modelMaterial(materialNames(mdl, texture), content);
}
