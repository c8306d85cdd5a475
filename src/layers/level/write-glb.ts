import { Document, type Material as GltfMaterial, type Mesh as GltfMesh, WebIO } from '@gltf-transform/core';
import type { Material, Mesh } from '../../assets/surface.ts';
import { rgbFromHex } from '../../core/color.ts';
import { type FileSystem, memoryFiles } from '../../core/files.ts';
import { runJobHere } from '../../core/jobs.ts';
import { DEGREE } from '../../core/math.ts';
import { writePng } from '../../core/png.ts';
import { type Quat, quat, quatFromAngles } from '../../core/quat.ts';
import { type Triple, toTriple } from '../../core/vec3.ts';
import type { Level } from '../../generate/level.ts';
import { listEntities } from './entities.ts';
import { dressLevel, gatherScatters } from './look/geometry.ts';
import { LEVEL_MODELS } from './look/models.ts';
import { createSpace, placeOf } from './space.ts';
import { loadTileModels } from './tile-models.ts';

function convertMaterial(
  document: Document,
  { name, shading, color, texture, roughness = 1, metalness = 0, blend, opacity = 1, doubleSided = false }: Material,
): GltfMaterial {
  const [red, green, blue] = color.map((part) => Math.min(part, 1));
  const material = document
    .createMaterial(name)
    .setRoughnessFactor(shading === 'water' ? 0.1 : roughness)
    .setMetallicFactor(metalness)
    .setDoubleSided(doubleSided);
  material.setBaseColorFactor([red, green, blue, shading === 'water' ? 0.7 : opacity]);
  material.setAlphaMode(blend === 'cutout' ? 'MASK' : blend || shading === 'water' ? 'BLEND' : 'OPAQUE');
  if (shading === 'unlit') material.setEmissiveFactor([red, green, blue]);
  if (texture?.format !== 'rgba8') return material;
  const [{ width, height, data }] = texture.levels;
  // Alpha may hold heights, and glTF has no additive blend: there, what is dark becomes clear.
  const alphaAt = (at: number) => (blend === 'additive' ? data[at - 3] : blend ? data[at] : 255);
  const pixels = data.map((byte, at) => (at % 4 === 3 ? alphaAt(at) : byte));
  const image = document
    .createTexture(name)
    .setMimeType('image/png')
    .setImage(writePng({ width, height, data: pixels }));
  return material.setBaseColorTexture(image).setEmissiveTexture(shading === 'unlit' ? image : null);
}

/**
 * A level as a binary glTF scene, in metres, with its textures and ambient occlusion but no baked light. Each marker
 * is an empty node. `files` holds the tiles' models; a tile whose model is missing has its built-in looks.
 */
export async function levelToGlb(given: Level, files: FileSystem = memoryFiles({})): Promise<Uint8Array> {
  const { level, models } = await loadTileModels(given, files, runJobHere);
  const space = createSpace(level);
  const dressed = dressLevel({ level, bakes: false });
  const document = new Document();
  const [buffer, scene] = [document.createBuffer(), document.createScene(level.name)];
  document.getRoot().setDefaultScene(scene);
  const materials = new Map<Material, GltfMaterial>();

  function convert(name: string, meshes: readonly Mesh[], tint: Triple = [1, 1, 1]): GltfMesh {
    const converted = document.createMesh(name);
    const accessor = (type: 'SCALAR' | 'VEC2' | 'VEC3', values: Float32Array | Uint32Array | Uint16Array) =>
      document.createAccessor().setType(type).setArray(values.slice()).setBuffer(buffer);
    for (const { positions, normals, uvs, colors, indices, material } of meshes) {
      if (!materials.has(material)) materials.set(material, convertMaterial(document, material));
      const primitive = document
        .createPrimitive()
        .setMaterial(materials.get(material)!)
        .setIndices(accessor('SCALAR', indices));
      primitive.setAttribute('POSITION', accessor('VEC3', positions)).setAttribute('NORMAL', accessor('VEC3', normals));
      if (material.texture) primitive.setAttribute('TEXCOORD_0', accessor('VEC2', uvs));
      if (colors)
        primitive.setAttribute(
          'COLOR_0',
          accessor(
            'VEC3',
            colors.map((part, at) => Math.min(part * tint[at % 3], 1)),
          ),
        );
      converted.addPrimitive(primitive);
    }
    return converted;
  }
  function place(
    name: string,
    mesh: GltfMesh | null,
    at: Triple,
    { x, y, z, w }: Quat = quat(),
    scale: Triple = [1, 1, 1],
  ) {
    const node = document
      .createNode(name)
      .setMesh(mesh)
      .setTranslation([...at])
      .setRotation([x, y, z, w])
      .setScale([...scale]);
    scene.addChild(node);
    return node;
  }

  place(level.name, convert(level.name, dressed.meshes), [0, 0, 0]);
  for (const { name, meshes, copies } of gatherScatters(space, dressed, models)) {
    const mesh = convert(name, meshes);
    for (const { position, rotation, scale } of copies)
      place(name, mesh, toTriple(position), rotation, [scale, scale, scale]);
  }
  const looks = new Map<string, GltfMesh>();
  for (const entity of listEntities(space, 'level')) {
    if (entity.type !== 'door' && entity.type !== 'pickup') continue;
    const { id = '', model: name = '', color = '#ffffff', at } = entity;
    const model = LEVEL_MODELS[name];
    if (!looks.has(name + color))
      looks.set(name + color, convert(name, model.meshes(), rgbFromHex(Number.parseInt(color.slice(1), 16))));
    const { size = toTriple(model.size), yaw = 0 } = entity.type === 'door' ? entity : {};
    place(id, looks.get(name + color)!, at, quatFromAngles(quat(), yaw * DEGREE), [
      size[0] / model.size.x,
      size[1] / model.size.y,
      size[2] / model.size.z,
    ]);
  }
  for (const marker of level.markers)
    place(marker.kind, null, placeOf(space, marker.x, marker.y)).setExtras({ ...marker });
  return new WebIO().writeBinary(document);
}
