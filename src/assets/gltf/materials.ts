import { clamp } from '../../core/math.ts';
import type { Material, Texture } from '../surface.ts';
import type { MaterialDescription } from './description.ts';
import { readImages } from './images.ts';
import type { OpenGlb } from './open-glb.ts';

export type TextureUse = NonNullable<MaterialDescription['pbrMetallicRoughness']['baseColorTexture']>;

const CLAMP_TO_EDGE = 33071;
/** Nothing but the sky is reflected, so a pure metal would look black. */
const MOST_METAL = 0.5;
/** Where a map, which is not read, would have given it. */
const USUAL_ROUGHNESS = 0.65;
/** The alpha below which a `cutout` material has a hole. */
const CUTOFF = 0.5;

export function baseColorOf({ pbrMetallicRoughness: pbr, extensions }: MaterialDescription): {
  factor: number[];
  use?: TextureUse;
} {
  const older = extensions.KHR_materials_pbrSpecularGlossiness;
  return older
    ? { factor: older.diffuseFactor, use: older.diffuseTexture }
    : { factor: pbr.baseColorFactor, use: pbr.baseColorTexture };
}

export type TextureReader = (use: TextureUse | undefined) => Texture | undefined;

/** Decodes the pictures of those uses, and gives the way to their textures. */
export async function readTextures(
  { description, images }: OpenGlb,
  uses: readonly (TextureUse | undefined)[],
  longestSide?: number,
): Promise<TextureReader> {
  const sourceOf = (index: number) => {
    const { source, extensions } = description.textures[index] ?? {};
    return source ?? extensions?.EXT_texture_webp?.source ?? extensions?.KHR_texture_basisu?.source ?? -1;
  };
  const indices = new Set(uses.flatMap((use) => use?.index ?? []));
  const levels = await readImages(images, [...indices].map(sourceOf), longestSide);
  const textures = new Map<number, Texture>();
  for (const index of indices) {
    const { wrapS, wrapT } = description.samplers[description.textures[index]?.sampler ?? -1] ?? {};
    const level = levels.get(sourceOf(index));
    if (level)
      textures.set(index, {
        format: 'rgba8',
        levels: [level],
        clampU: wrapS === CLAMP_TO_EDGE,
        clampV: wrapT === CLAMP_TO_EDGE,
      });
  }
  return (use) => use && textures.get(use.index);
}

export function createMaterialReader(textureOf: TextureReader): (material: MaterialDescription) => Material {
  return (material) => {
    const { name, alphaMode, alphaCutoff, doubleSided, pbrMetallicRoughness: pbr, extensions } = material;
    const { factor, use } = baseColorOf(material);
    const [red, green, blue, alpha] = factor.map((value) => clamp(value, 0, 1));
    const texture = textureOf(use);
    const guessed =
      pbr.metallicRoughnessTexture !== undefined || extensions.KHR_materials_pbrSpecularGlossiness !== undefined;
    const shade = use && !texture ? 0.5 : 1;
    return {
      name,
      shading: extensions.KHR_materials_unlit ? 'unlit' : 'lit',
      color: [red * shade, green * shade, blue * shade],
      doubleSided,
      roughness: guessed ? USUAL_ROUGHNESS : clamp(pbr.roughnessFactor, 0.1, 1),
      metalness: guessed ? 0 : clamp(pbr.metallicFactor, 0, 1) * MOST_METAL,
      ...(texture ? { texture } : use && { missing: true }),
      ...(alphaMode === 'BLEND' && { blend: 'translucent', opacity: alpha }),
      ...(alphaMode === 'MASK' && alphaCutoff > 0 && { blend: 'cutout', opacity: (alpha * CUTOFF) / alphaCutoff }),
    };
  };
}
