import { readGlbModel } from '../../src/assets/gltf-model.ts';
import { bytesSource } from '../../src/core/files.ts';
import { runJobHere } from '../../src/core/jobs.ts';

/** What must be the same on every host, as plain numbers. */
export async function describeGlb(bytes) {
  const model = await readGlbModel(bytesSource('knot.glb', Uint8Array.from(bytes)), runJobHere);
  const texels = model.meshes().map(({ material }) => [...material.texture.levels[0].data]);
  return { size: model.size, body: model.body, hulls: model.shapes.map(({ points }) => [...points]), texels };
}
