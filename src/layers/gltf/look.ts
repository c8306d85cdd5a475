import { DEFAULT_MATERIAL, type MaterialDescription } from '../../assets/gltf/description.ts';
import {
  baseColorOf,
  createMaterialReader,
  readTextures,
  type TextureReader,
  type TextureUse,
} from '../../assets/gltf/materials.ts';
import { mergeMesh } from '../../assets/gltf/merge-mesh.ts';
import { pick } from '../../assets/gltf/open-glb.ts';
import { overLimit, type Placed } from '../../assets/gltf/scene.ts';
import { packLight } from '../../assets/lightmap.ts';
import type { Lightmap, Material, Mesh, Texture, TextureLevel } from '../../assets/surface.ts';
import { type Rgb, srgbToLinear } from '../../core/color.ts';
import { groupBy } from '../../core/group.ts';
import { memberOf } from '../../core/schema.ts';
import type { Environment } from '../../world/environment.ts';
import type { MissingAsset } from '../../world/layer-assets.ts';
import { bakeLamps, MOST_BAKED_TRIANGLES } from './bake.ts';
import { type FloorLight, gatherFloorLight } from './floor-light.ts';
import { readLights } from './lights.ts';
import { LEVEL_LIMITS, type Scene } from './scene.ts';
import { movingOf } from './things.ts';

export interface Look {
  meshes: Mesh[];
  /** By `Moving.key`. */
  models: Record<string, Mesh[]>;
  floorLight: FloorLight;
  missing: MissingAsset[];
}

export interface LookOptions {
  environment: Environment;
  /** For all that has a second UV set and no baked light of its own. */
  lightmap?: TextureLevel;
  /** Multiplies all baked light. */
  brightness: number;
}

const DRAWN = ['solid', 'scenery', 'ladder', 'water'];
const LINEAR = Float64Array.from({ length: 256 }, (_, byte) => srgbToLinear(byte / 255));
const WATER: Material = {
  name: 'water',
  shading: 'water',
  color: [0.04, 0.22, 0.3],
  water: { fogStart: 0, fogEnd: 6, reflectTint: [1, 1, 1], isLit: true },
};

/** glTF has no place for baked light, so it travels in an extension, or as occlusion or emission on a later UV set. */
function bakedLightOf(material: MaterialDescription): { use: TextureUse; intensity: number } | undefined {
  const { extensions, emissiveTexture, occlusionTexture, extras } = material;
  if (extensions.MOZ_lightmap) return { use: extensions.MOZ_lightmap, intensity: extensions.MOZ_lightmap.intensity };
  const own = baseColorOf(material).use?.texCoord ?? 0;
  const use = [emissiveTexture, occlusionTexture].find((each) => each && each.texCoord !== own);
  return use && { use, intensity: Number(memberOf(extras, 'lightmapIntensity')) || 1 };
}

function toLightmap({ width, height, data }: TextureLevel, scale: number): Lightmap {
  const texel = (_: number, n: number) =>
    packLight(LINEAR[data[4 * n]] * scale, LINEAR[data[4 * n + 1]] * scale, LINEAR[data[4 * n + 2]] * scale);
  return { width, height, data: new Uint32Array(width * height).map(texel) };
}

/** glTF's green points up the picture, and ours along v. */
function toNormalMap({ levels: [level], ...rest }: Texture): Texture {
  return {
    ...rest,
    isLinear: true,
    levels: [{ ...level, data: level.data.map((byte, at) => (at % 4 === 1 ? 255 - byte : byte)) }],
  };
}

function withGlow(material: Material, described: MaterialDescription, textureOf: TextureReader): Material {
  const { emissiveFactor, emissiveTexture, normalTexture, extensions } = described;
  const strength = extensions.KHR_materials_emissive_strength?.emissiveStrength ?? 1;
  const bumps = textureOf(normalTexture);
  const bumped = bumps ? { ...material, normalMap: { texture: toNormalMap(bumps) } } : material;
  if (
    Math.max(...emissiveFactor) * strength < 0.05 ||
    (emissiveTexture && emissiveTexture === bakedLightOf(described)?.use)
  )
    return bumped;
  const [red, green, blue] = emissiveFactor.map((part) => part * strength);
  const [tint, texture]: [Rgb, Texture | undefined] = [[red, green, blue], textureOf(emissiveTexture)];
  if (texture && texture !== material.texture) {
    const mapping = { matrix: [1, 0, 0, 0, 1, 0], scroll: [0, 0] } as const;
    return { ...bumped, detail: { texture, mapping, mode: 'glow', strength: 1, tint } };
  }
  return { ...material, shading: 'unlit', color: tint, texture, missing: false };
}

export async function readLook(scene: Scene, { environment, lightmap, brightness }: LookOptions): Promise<Look> {
  const { glb, parts } = scene;
  const { materials } = glb.description;
  if (materials.length > LEVEL_LIMITS.materials) throw overLimit('materials', LEVEL_LIMITS);
  const uses = materials.flatMap((each) => [
    baseColorOf(each).use,
    each.normalTexture,
    each.emissiveTexture,
    bakedLightOf(each)?.use,
  ]);
  const textureOf = await readTextures(glb, uses, LEVEL_LIMITS.textureSide);
  const readMaterial = createMaterialReader(textureOf);
  const lightmaps = new Map<TextureLevel, Map<number, Lightmap>>();
  const lightmapOf = (level: TextureLevel, intensity: number) => {
    const known = lightmaps.get(level) ?? new Map<number, Lightmap>();
    lightmaps.set(level, known.set(intensity, known.get(intensity) ?? toLightmap(level, intensity * brightness)));
    return known.get(intensity)!;
  };

  function meshesOf(primitives: readonly Placed[], takesBakedLight: boolean): Mesh[] {
    const groups = groupBy(
      primitives,
      ({ primitive }) => `${primitive.material} ${'TEXCOORD_1' in primitive.attributes}`,
    );
    return [...groups.values()].map((group) => {
      const { material: index, attributes } = group[0].primitive;
      const described = index === undefined ? DEFAULT_MATERIAL : pick(materials, index, 'material');
      const material = withGlow(readMaterial(described), described, textureOf);
      const { use, intensity = 1 } = bakedLightOf(described) ?? {};
      const [set, picture] = [use?.texCoord ?? 1, textureOf(use)?.levels[0] ?? lightmap];
      const isBaked = takesBakedLight && picture && material.shading === 'lit' && `TEXCOORD_${set}` in attributes;
      const mesh = mergeMesh(
        glb,
        group,
        baseColorOf(described).use ?? described.normalTexture ?? described.emissiveTexture,
        isBaked ? set : undefined,
      );
      const baked = isBaked && {
        lightmap: lightmapOf(picture, intensity),
        material: { ...material, shading: 'baked' as const },
      };
      return { ...mesh, positions: Float32Array.from(mesh.positions), material, ...baked };
    });
  }

  const drawn = (isWater: boolean) =>
    parts.flatMap(({ role, primitives }) =>
      DRAWN.includes(role.kind) && (role.kind === 'water') === isWater ? primitives : [],
    );
  const fixed = meshesOf(drawn(false), true);
  const { lamps } = readLights(scene);
  const triangles = fixed.reduce((sum, { indices }) => sum + indices.length / 3, 0);
  const has = (shading: string) => fixed.some(({ material }) => material.shading === shading);
  // One mesh left to the sun would make the whole level cast shadows, on top of those that are baked.
  const bakes = (lamps.length > 0 || has('baked')) && has('lit') && triangles <= MOST_BAKED_TRIANGLES;
  const meshes = bakes ? bakeLamps(fixed, lamps, environment) : fixed;
  const models: Look['models'] = {};
  for (const moving of parts.flatMap((part) => movingOf(scene, part) ?? []))
    models[moving.key] ??= meshesOf(moving.primitives, false);
  const lost = materials.filter((each) => baseColorOf(each).use && !textureOf(baseColorOf(each).use));
  return {
    meshes: [...meshes, ...meshesOf(drawn(true), false).map((mesh) => ({ ...mesh, material: WATER }))],
    models,
    floorLight: gatherFloorLight(meshes),
    missing: lost.map(({ name }) => ({ kind: 'texture', path: name || 'a material with no name' })),
  };
}
