import { clamp } from '../../core/math.ts';
import type { Material, Texture } from '../surface.ts';
import type { MaterialDescription } from './description.ts';
import { createImageReader } from './images.ts';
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

export function createMaterialReader({ description, images }: OpenGlb): (material: MaterialDescription) => Material {
  const readImage = createImageReader(images);
  const textures = new Map<number, Texture | undefined>();
  const readTexture = (index: number): Texture | undefined => {
    const { source = -1, sampler = -1 } = description.textures[index] ?? {};
    const { wrapS, wrapT } = description.samplers[sampler] ?? {};
    const level = readImage(source);
    return (
      level && { format: 'rgba8', levels: [level], clampU: wrapS === CLAMP_TO_EDGE, clampV: wrapT === CLAMP_TO_EDGE }
    );
  };

  return (material) => {
    const { name, alphaMode, alphaCutoff, doubleSided, pbrMetallicRoughness: pbr, extensions } = material;
    const { factor, use } = baseColorOf(material);
    const [red, green, blue, alpha] = factor.map((value) => clamp(value, 0, 1));
    if (use && !textures.has(use.index)) textures.set(use.index, readTexture(use.index));
    const texture = use && textures.get(use.index);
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
