import * as z from 'zod';
import { GLB_LIMITS } from './limits.ts';

// The parts of a glTF description that props and levels use. Parsing drops the rest, so nothing else can stop a load.

const index = z.int().min(0);
const numbers = (count: number) => z.array(z.number()).length(count);
const list = <Item extends z.ZodType>(item: Item) => z.array(item).max(GLB_LIMITS.objects).default([]);
const slice = { bufferView: index, byteOffset: index.default(0) };

export const COMPONENT_BYTES = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 } as const;
export const TYPE_SIZES = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 } as const;

const accessor = z.object({
  ...slice,
  bufferView: index.optional(),
  componentType: z.literal([5120, 5121, 5122, 5123, 5125, 5126]),
  type: z.enum(['SCALAR', 'VEC2', 'VEC3', 'VEC4', 'MAT2', 'MAT3', 'MAT4']),
  count: index,
  normalized: z.boolean().optional(),
  sparse: z
    .object({
      count: index,
      indices: z.object({ ...slice, componentType: z.literal([5121, 5123, 5125]) }),
      values: z.object(slice),
    })
    .optional(),
});

const uvTransform = z.object({
  offset: numbers(2).default([0, 0]),
  scale: numbers(2).default([1, 1]),
  rotation: z.number().default(0),
  texCoord: index.optional(),
});

const textureUse = z.object({
  index,
  texCoord: index.default(0),
  extensions: z.object({ KHR_texture_transform: uvTransform.optional() }).optional(),
});

const extras = z.record(z.string(), z.unknown()).catch({});
const color = numbers(4).default([1, 1, 1, 1]);

const material = z.object({
  name: z.string().catch(''),
  alphaMode: z.enum(['OPAQUE', 'MASK', 'BLEND']).default('OPAQUE'),
  alphaCutoff: z.number().default(0.5),
  doubleSided: z.boolean().default(false),
  emissiveFactor: numbers(3).default([0, 0, 0]),
  emissiveTexture: textureUse.optional(),
  normalTexture: textureUse.optional(),
  occlusionTexture: textureUse.optional(),
  extras,
  pbrMetallicRoughness: z
    .object({
      baseColorFactor: color,
      baseColorTexture: textureUse.optional(),
      metallicFactor: z.number().default(1),
      roughnessFactor: z.number().default(1),
      metallicRoughnessTexture: z.unknown().optional(),
    })
    .prefault({}),
  extensions: z
    .object({
      KHR_materials_emissive_strength: z.object({ emissiveStrength: z.number().default(1) }).optional(),
      MOZ_lightmap: textureUse.extend({ texCoord: index.default(1), intensity: z.number().default(1) }).optional(),
      KHR_materials_unlit: z.unknown().optional(),
      KHR_materials_pbrSpecularGlossiness: z
        .object({ diffuseFactor: color, diffuseTexture: textureUse.optional() })
        .optional(),
    })
    .default({}),
});

const primitive = z.object({
  attributes: z.record(z.string(), index),
  indices: index.optional(),
  material: index.optional(),
  mode: index.max(6).default(4),
  extensions: z
    .object({
      KHR_draco_mesh_compression: z.object({ bufferView: index, attributes: z.record(z.string(), index) }).optional(),
    })
    .optional(),
});

const light = z.object({
  type: z.string(),
  color: numbers(3).default([1, 1, 1]),
  intensity: z.number().default(1),
  range: z.number().optional(),
  spot: z.object({ innerConeAngle: z.number().default(0), outerConeAngle: z.number().default(Math.PI / 4) }).optional(),
});

const meshopt = z.object({
  buffer: index,
  byteOffset: index.default(0),
  byteLength: index,
  byteStride: index.min(1),
  count: index,
  mode: z.string(),
  filter: z.string().optional(),
});

const otherSource = z.object({ source: index }).optional();

const node = z.object({
  name: z.string().catch(''),
  extras,
  extensions: z.object({ KHR_lights_punctual: z.object({ light: index }).optional() }).catch({}),
  children: list(index),
  mesh: index.optional(),
  skin: index.optional(),
  matrix: numbers(16).optional(),
  translation: numbers(3).optional(),
  rotation: numbers(4).optional(),
  scale: numbers(3).optional(),
});

const animation = z.object({
  name: z.string().catch(''),
  channels: list(z.object({ sampler: index, target: z.object({ node: index.optional(), path: z.string() }) })),
  samplers: list(z.object({ input: index, output: index, interpolation: z.string().default('LINEAR') })),
});

export const descriptionSchema = z.object({
  extensionsRequired: list(z.string()),
  extensionsUsed: list(z.string()),
  extensions: z.object({ KHR_lights_punctual: z.object({ lights: list(light) }).optional() }).catch({}),
  scene: index.optional(),
  scenes: list(z.object({ nodes: list(index) })),
  nodes: list(node),
  skins: list(z.object({ joints: list(index), inverseBindMatrices: index.optional() })),
  animations: list(animation).catch([]),
  meshes: list(z.object({ primitives: list(primitive) })),
  accessors: list(accessor),
  bufferViews: list(
    z.object({
      buffer: index,
      byteOffset: index.default(0),
      byteLength: index,
      byteStride: index.min(1).optional(),
      extensions: z.object({ EXT_meshopt_compression: meshopt.optional() }).optional(),
    }),
  ),
  buffers: list(
    z.object({
      byteLength: index,
      uri: z.string().optional(),
      extensions: z.record(z.string(), z.unknown()).optional(),
    }),
  ),
  materials: list(material),
  textures: list(
    z.object({
      source: index.optional(),
      sampler: index.optional(),
      extensions: z.object({ EXT_texture_webp: otherSource, KHR_texture_basisu: otherSource }).optional(),
    }),
  ),
  samplers: list(z.object({ wrapS: index.optional(), wrapT: index.optional() })),
  images: list(z.object({ bufferView: index.optional(), uri: z.string().optional() })),
});

export type Description = z.output<typeof descriptionSchema>;
export type MaterialDescription = Description['materials'][number];
export type PrimitiveDescription = z.output<typeof primitive>;

/** For a primitive that names no material. */
export const DEFAULT_MATERIAL = material.parse({
  pbrMetallicRoughness: { baseColorFactor: [0.6, 0.6, 0.6, 1], metallicFactor: 0 },
});
