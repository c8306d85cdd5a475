import { linearToSrgb } from '../../core/color.ts';
import { cross, normalize, readVec3, subtract, vec3 } from '../../core/vec3.ts';
import type { ShapeMesh } from './buffers.ts';

export const MESH_FORMATS = ['glb', 'stl', 'obj'] as const;
export type MeshFormat = (typeof MESH_FORMATS)[number];

const STL_HEADER = 84;
const STL_TRIANGLE = 50;

async function writeGlb({ positions, normals, colors, indices }: ShapeMesh): Promise<Uint8Array> {
  const { Document, WebIO } = await import('@gltf-transform/core');
  const gltf = new Document();
  const buffer = gltf.createBuffer();
  const accessor = (type: 'VEC3' | 'SCALAR', values: Float32Array | Uint32Array) =>
    gltf
      .createAccessor('', buffer)
      .setType(type)
      .setArray(values as Float32Array<ArrayBuffer>);
  const primitive = gltf
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', positions))
    .setAttribute('NORMAL', accessor('VEC3', normals))
    .setAttribute(
      'COLOR_0',
      accessor(
        'VEC3',
        colors.map((channel) => Math.min(channel, 1)),
      ),
    )
    .setIndices(accessor('SCALAR', indices))
    .setMaterial(gltf.createMaterial('shape').setMetallicFactor(0).setRoughnessFactor(0.6));
  const node = gltf.createNode('shape').setMesh(gltf.createMesh('shape').addPrimitive(primitive));
  gltf.getRoot().setDefaultScene(gltf.createScene().addChild(node));
  return new WebIO().writeBinary(gltf);
}

function writeStl({ positions, indices }: ShapeMesh): Uint8Array {
  const bytes = new Uint8Array(STL_HEADER + (STL_TRIANGLE * indices.length) / 3);
  const view = new DataView(bytes.buffer);
  bytes.set(new TextEncoder().encode('Propyard shape, in metres, with Y up'));
  view.setUint32(STL_HEADER - 4, indices.length / 3, true);
  const [normal, side, ...corners] = [vec3(), vec3(), vec3(), vec3(), vec3()];
  for (let triangle = 0; triangle < indices.length / 3; triangle++) {
    const [a, b, c] = corners.map((corner, at) => readVec3(corner, positions, 3 * indices[3 * triangle + at]));
    normalize(normal, cross(normal, subtract(normal, b, a), subtract(side, c, a)));
    let at = STL_HEADER + STL_TRIANGLE * triangle;
    for (const { x, y, z } of [normal, a, b, c]) {
      view.setFloat32(at, x, true);
      view.setFloat32(at + 4, y, true);
      view.setFloat32(at + 8, z, true);
      at += 12;
    }
  }
  return bytes;
}

/** With sRGB colours after each position, as Blender and MeshLab read them. */
async function writeObj({ positions, normals, colors, indices }: ShapeMesh): Promise<Uint8Array> {
  // In pieces, as a large mesh is longer than a string can be.
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  let text = '# Propyard shape, in metres, with Y up\n';
  const flush = () => pieces.push(new TextEncoder().encode(text));
  const write = (line: string) => {
    text += line;
    if (text.length < 1 << 20) return;
    flush();
    text = '';
  };
  const three = (at: number, print: (index: number) => string) => `${print(at)} ${print(at + 1)} ${print(at + 2)}`;
  for (let at = 0; at < positions.length; at += 3) {
    const color = three(at, (index) => linearToSrgb(Math.min(colors[index], 1)).toFixed(3));
    write(`v ${three(at, (index) => positions[index].toPrecision(9))} ${color}\n`);
  }
  for (let at = 0; at < normals.length; at += 3) write(`vn ${three(at, (index) => normals[index].toFixed(4))}\n`);
  for (let at = 0; at < indices.length; at += 3)
    write(`f ${three(at, (index) => `${indices[index] + 1}//${indices[index] + 1}`)}\n`);
  flush();
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}

export async function writeMesh(mesh: ShapeMesh, format: MeshFormat): Promise<Uint8Array> {
  return { glb: writeGlb, stl: writeStl, obj: writeObj }[format](mesh);
}
