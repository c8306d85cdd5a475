import {
  Document,
  type Material as GltfMaterial,
  type Mesh as GltfMesh,
  type Texture as GltfTexture,
  type Node,
  WebIO,
} from '@gltf-transform/core';
import { linearToSrgb } from '../../core/color.ts';
import { clamp } from '../../core/math.ts';
import { writePng } from '../../core/png.ts';
import { type Quat, quat } from '../../core/quat.ts';
import type { Triple } from '../../core/vec3.ts';
import { decodeDxt } from '../dxt.ts';
import { unpackLight } from '../lightmap.ts';
import type { Lightmap, Material, Mesh, Texture } from '../surface.ts';

/** A picture holds light from 0 to this. */
const LIGHT_RANGE = 2;
const CLAMP_TO_EDGE = 33071;

function unitNormals(normals: Float32Array): Float32Array<ArrayBuffer> {
  const unit = new Float32Array(normals.length);
  for (let at = 0; at < normals.length; at += 3) {
    const size = Math.sqrt(
      normals[at] * normals[at] + normals[at + 1] * normals[at + 1] + normals[at + 2] * normals[at + 2],
    );
    for (let axis = 0; axis < 3; axis++) unit[at + axis] = size > 1e-6 ? normals[at + axis] / size : axis & 1;
  }
  return unit;
}

function mappedUvs({ uvs, material: { mapping } }: Mesh): Float32Array<ArrayBuffer> {
  const [a, b, c, d, e, f] = mapping?.matrix ?? [1, 0, 0, 0, 1, 0];
  return Float32Array.from(
    uvs,
    (part, at) => (at & 1 ? d * uvs[at - 1] + e * part + f : a * part + b * uvs[at + 1] + c) || 0,
  );
}

/** Puts meshes together as a binary glTF scene. Materials and pictures that are shared are written once. */
export class GlbBuilder {
  readonly #document = new Document();
  readonly #buffer = this.#document.createBuffer();
  readonly #scene;
  readonly #materials = new Map<Material, Map<Lightmap | undefined, GltfMaterial>>();
  readonly #pictures = new Map<Texture | Lightmap, Map<string, GltfTexture>>();

  constructor(name: string) {
    this.#scene = this.#document.createScene(name);
    this.#document.getRoot().setDefaultScene(this.#scene);
  }

  get isEmpty(): boolean {
    return this.#document.getRoot().listMeshes().length === 0;
  }

  /** Null if it has no triangles. */
  mesh(name: string, meshes: readonly Mesh[], tint: Triple = [1, 1, 1]): GltfMesh | null {
    const document = this.#document;
    const filled = meshes.filter(({ indices }) => indices.length > 0);
    if (filled.length === 0) return null;
    const converted = document.createMesh(name);
    const accessor = (type: 'SCALAR' | 'VEC2' | 'VEC3', values: Float32Array | Uint32Array | Uint16Array) =>
      document.createAccessor().setType(type).setArray(values.slice()).setBuffer(this.#buffer);
    for (const mesh of filled) {
      const { positions, normals, colors, indices, material, lightmapUvs } = mesh;
      const lightmap = material.shading === 'baked' && lightmapUvs ? mesh.lightmap : undefined;
      // The highest short index would end a strip, so the format forbids it.
      const safe = positions.length / 3 > 65535 ? Uint32Array.from(indices) : Uint16Array.from(indices);
      const primitive = document
        .createPrimitive()
        .setMaterial(this.#material(material, lightmap))
        .setIndices(accessor('SCALAR', safe));
      primitive
        .setAttribute('POSITION', accessor('VEC3', positions))
        .setAttribute('NORMAL', accessor('VEC3', unitNormals(normals)));
      if (material.texture || lightmap) primitive.setAttribute('TEXCOORD_0', accessor('VEC2', mappedUvs(mesh)));
      if (lightmap) primitive.setAttribute('TEXCOORD_1', accessor('VEC2', lightmapUvs!));
      const painted =
        colors ?? (tint.some((part) => part !== 1) ? new Float32Array(positions.length).fill(1) : undefined);
      if (painted)
        primitive.setAttribute(
          'COLOR_0',
          accessor(
            'VEC3',
            painted.map((part, at) => clamp(part * tint[at % 3], 0, 1)),
          ),
        );
      converted.addPrimitive(primitive);
    }
    return converted;
  }

  place(
    name: string,
    mesh: GltfMesh | null,
    at: Triple,
    { x, y, z, w }: Readonly<Quat> = quat(),
    scale: Triple = [1, 1, 1],
  ): Node {
    const size = Math.sqrt(x * x + y * y + z * z + w * w);
    const node = this.#document
      .createNode(name)
      .setMesh(mesh)
      .setTranslation([...at])
      .setScale([...scale]);
    this.#scene.addChild(node.setRotation([x / size, y / size, z / size, w / size]));
    return node;
  }

  write(): Promise<Uint8Array> {
    return new WebIO().writeBinary(this.#document);
  }

  #picture(
    source: Texture | Lightmap,
    variant: string,
    draw: () => { width: number; height: number; data: Uint8Array },
  ): GltfTexture {
    const known = this.#pictures.get(source) ?? new Map<string, GltfTexture>();
    if (!known.has(variant))
      known.set(variant, this.#document.createTexture().setMimeType('image/png').setImage(writePng(draw())));
    this.#pictures.set(source, known);
    return known.get(variant)!;
  }

  #material(source: Material, lightmap: Lightmap | undefined): GltfMaterial {
    const known = this.#materials.get(source) ?? new Map<Lightmap | undefined, GltfMaterial>();
    if (!known.has(lightmap)) known.set(lightmap, this.#light(this.#convert(source), lightmap));
    this.#materials.set(source, known);
    return known.get(lightmap)!;
  }

  #convert({
    name,
    shading,
    color,
    texture,
    roughness = 1,
    metalness = 0,
    blend,
    opacity = 1,
    doubleSided = false,
  }: Material): GltfMaterial {
    const [red, green, blue] = color.map((part) => clamp(part, 0, 1));
    const material = this.#document.createMaterial(name).setMetallicFactor(metalness).setDoubleSided(doubleSided);
    material.setRoughnessFactor(shading === 'water' ? 0.1 : roughness);
    material.setBaseColorFactor([red, green, blue, shading === 'water' ? 0.7 : clamp(opacity, 0, 1)]);
    material.setAlphaMode(blend === 'cutout' ? 'MASK' : blend || shading === 'water' ? 'BLEND' : 'OPAQUE');
    if (shading === 'unlit') material.setEmissiveFactor([red, green, blue]);
    if (!texture) return material;
    const image = this.#picture(texture, blend ?? '', () => {
      const { width, height, data } =
        texture.format === 'rgba8' ? texture.levels[0] : decodeDxt(texture.format, texture.levels[0]);
      // Alpha may hold heights, and glTF has no additive blend: there, what is dark becomes clear.
      const alphaAt = (at: number) => (blend === 'additive' ? data[at - 3] : blend ? data[at] : 255);
      return { width, height, data: data.map((byte, at) => (at % 4 === 3 ? alphaAt(at) : byte)) };
    });
    material.setBaseColorTexture(image).setEmissiveTexture(shading === 'unlit' ? image : null);
    if (texture.clampU) material.getBaseColorTextureInfo()!.setWrapS(CLAMP_TO_EDGE);
    if (texture.clampV) material.getBaseColorTextureInfo()!.setWrapT(CLAMP_TO_EDGE);
    return material;
  }

  /** As occlusion on the second UV set. Other programs show its red as shadow, and the `gltf` layer all of it as light. */
  #light(material: GltfMaterial, lightmap: Lightmap | undefined): GltfMaterial {
    if (!lightmap) return material;
    const image = this.#picture(lightmap, '', () => {
      const data = new Uint8Array(lightmap.data.length * 4).fill(255);
      const bytes = Uint8Array.from({ length: 4096 }, (_, step) => Math.round(255 * linearToSrgb(step / 4095)));
      lightmap.data.forEach((texel, n) => {
        for (const [channel, light] of unpackLight(texel).entries())
          data[4 * n + channel] = bytes[Math.round(Math.min(light / LIGHT_RANGE, 1) * 4095)];
      });
      return { width: lightmap.width, height: lightmap.height, data };
    });
    material
      .setOcclusionTexture(image)
      .setExtras({ lightmapIntensity: LIGHT_RANGE })
      .getOcclusionTextureInfo()!
      .setTexCoord(1);
    return material;
  }
}
