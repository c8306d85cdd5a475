// Scenes as an exporter writes them, made with glTF-Transform.
import { Document, NodeIO } from '@gltf-transform/core';
import {
  ALL_EXTENSIONS,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRLightsPunctual,
} from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';
import { BoxGeometry, Euler, Quaternion } from 'three';
import { writePng } from '../../src/core/png.ts';

export const pngOf = (...texels) =>
  writePng({ width: texels.length, height: 1, data: Uint8Array.from(texels.flatMap((rgb) => [...rgb, 255])) });

export function createScene() {
  const document = new Document();
  const [buffer, scene] = [document.createBuffer(), document.createScene()];
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const plain = document.createMaterial('Concrete').setMetallicFactor(0);

  /** An empty or, with a `size`, a box. `turn` is in degrees. */
  function add(
    name,
    at,
    { size, turn = [0, 0, 0], extras = {}, material = plain, parent = scene, scale = [1, 1, 1] } = {},
  ) {
    const rotation = new Quaternion().setFromEuler(new Euler(...turn.map((degrees) => (degrees * Math.PI) / 180)));
    const node = document
      .createNode(name)
      .setTranslation(at)
      .setRotation(rotation.toArray())
      .setScale(scale)
      .setExtras(extras);
    parent.addChild(node);
    if (!size) return node;
    const { attributes, index } = new BoxGeometry(...size);
    const primitive = document.createPrimitive().setMaterial(material).setIndices(accessor('SCALAR', index.array));
    primitive
      .setAttribute('POSITION', accessor('VEC3', attributes.position.array))
      .setAttribute('NORMAL', accessor('VEC3', attributes.normal.array));
    for (const set of [0, 1]) primitive.setAttribute(`TEXCOORD_${set}`, accessor('VEC2', attributes.uv.array.slice()));
    return node.setMesh(document.createMesh(name).addPrimitive(primitive));
  }

  function light(type, at, intensity, { color = [1, 1, 1], turn } = {}) {
    const lamp = document
      .createExtension(KHRLightsPunctual)
      .createLight()
      .setType(type)
      .setIntensity(intensity)
      .setColor(color);
    add('Light', at, { turn }).setExtension('KHR_lights_punctual', lamp);
  }

  async function io(packing) {
    if (packing === 'draco') document.createExtension(KHRDracoMeshCompression).setRequired(true);
    if (packing === 'meshopt') document.createExtension(EXTMeshoptCompression).setRequired(true);
    await MeshoptEncoder.ready;
    const encoders = {
      'meshopt.encoder': MeshoptEncoder,
      'draco3d.encoder': packing === 'draco' && (await draco.createEncoderModule()),
    };
    return new NodeIO().registerExtensions(ALL_EXTENSIONS).registerDependencies(encoders);
  }
  add('Floor', [0, -0.5, 0], { size: [40, 1, 40] });
  return {
    ...{ document, add, light },
    texture: (bytes, type = 'image/png') => document.createTexture().setMimeType(type).setImage(bytes),
    write: async (packing) => (await io(packing)).writeBinary(document),
    writeText: async () => (await io()).writeJSON(document, { basename: 'my level' }),
  };
}
