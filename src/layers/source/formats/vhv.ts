import type { ModelBytes } from './mdl-bytes.ts';

const HEADER_BYTES = 40;
const MESH_BYTES = 28;

/**
 * One static prop's baked light: red, green, blue and a spare byte for each vertex of each strip group in turn.
 * Undefined if it was baked for another version of the model, which the games pass over too.
 */
export function readVhv(data: ModelBytes, checksum: number, vertexCount: number): Uint8Array | undefined {
  const vertexBytes = data.i32(12);
  if (data.i32(0) !== 2 || data.i32(4) !== checksum || vertexBytes < 4 || vertexBytes % 4 !== 0) return undefined;
  const meshes = data
    .records(HEADER_BYTES, data.count(20, data.i32(20), 'meshes'), MESH_BYTES)
    .filter((at) => data.i32(at) === 0);
  if (meshes.reduce((sum, at) => sum + data.i32(at + 4), 0) !== vertexCount) return undefined;
  // Later games store a colour for each of the three bump directions.
  const colors = vertexBytes === 12 ? 3 : 1;
  const light = new Uint8Array(vertexCount * 4);
  let to = 0;
  for (const mesh of meshes) {
    const length = data.i32(mesh + 4) * vertexBytes;
    const first = data.check(data.i32(mesh + 8), length);
    for (let at = first; at < first + length; at += vertexBytes, to += 4) {
      for (let channel = 0; channel < 3; channel++) {
        let sum = 0;
        for (let color = 0; color < colors; color++) sum += data.bytes[at + color * 4 + 2 - channel];
        light[to + channel] = Math.round(sum / colors);
      }
    }
  }
  return light;
}
