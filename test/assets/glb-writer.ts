import { Document, NodeIO } from '@gltf-transform/core';
import { readGlbModel } from '../../src/assets/gltf-model.ts';
import { bytesSource } from '../../src/core/files.ts';

const ATTRIBUTES = { position: 'POSITION', normal: 'NORMAL', uv: 'TEXCOORD_0', color: 'COLOR_0' };

/** A file with one node for each three.js geometry. `edit` may change the document before it is written. */
export function writeGlb(geometries, edit = () => {}) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (array, size, normalized = false) =>
    document
      .createAccessor('', buffer)
      .setArray(array)
      .setNormalized(normalized)
      .setType({ 1: 'SCALAR', 16: 'MAT4' }[size] ?? `VEC${size}`);
  const scene = document.createScene();
  const primitives = geometries.map(({ attributes, index }) => {
    const primitive = document.createPrimitive().setIndices(index && accessor(index.array, 1));
    for (const [name, { array, itemSize, normalized }] of Object.entries(attributes)) {
      primitive.setAttribute(ATTRIBUTES[name], accessor(array, itemSize, normalized));
    }
    return primitive;
  });
  const nodes = primitives.map((primitive) =>
    document.createNode().setMesh(document.createMesh().addPrimitive(primitive)),
  );
  for (const node of nodes) scene.addChild(node);
  edit({ document, scene, nodes, primitives, accessor });
  return new NodeIO().writeBinary(document);
}

/** The same file with its JSON changed in place by `edit`. */
export function editJson(bytes, edit) {
  const file = Buffer.from(bytes);
  const end = 20 + file.readUInt32LE(12);
  const json = JSON.parse(file.toString('utf8', 20, end));
  edit(json);
  const text = JSON.stringify(json);
  const chunk = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const edited = Buffer.concat([file.subarray(0, 20), chunk, file.subarray(end)]);
  edited.writeUInt32LE(edited.length, 8);
  edited.writeUInt32LE(chunk.length, 12);
  return edited;
}

/** Copies what goes in and out, as a worker would. */
const runJobCloned = async (job, input) => structuredClone(await job.run(structuredClone(input)));

export const readModel = async (bytes) => readGlbModel(bytesSource('things/Old Lamp.GLB', await bytes), runJobCloned);
