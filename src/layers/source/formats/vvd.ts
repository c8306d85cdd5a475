import { InputError } from '../../../core/errors.ts';
import type { Mdl } from './mdl.ts';
import { MODEL_LIMITS, type ModelBytes } from './mdl-bytes.ts';

const VERTEX_BYTES = 48;
const FIXUP_BYTES = 12;

/** The most detailed level's vertices, in Source's units and axes. */
export interface Vvd {
  count: number;
  fixups: number;
  positions: Float32Array;
  normals: Float32Array;
  uvs: Float32Array;
  /** Four for each vertex. */
  joints: Uint8Array;
  weights: Float32Array;
}

export function checkChecksum(data: ModelBytes, at: number, mdl: Mdl): void {
  if (data.i32(at) !== mdl.checksum)
    throw new InputError('It was compiled for another version of the .mdl file: their checksums differ.', {
      file: data.file,
    });
}

export function readVvd(data: ModelBytes, mdl: Mdl): Vvd {
  if (data.signature(0) !== 'IDSV')
    throw new InputError('This is not a model\'s vertex file: it does not start with "IDSV".', { file: data.file });
  checkChecksum(data, 8, mdl);
  const fixups = data.list(48, 0, FIXUP_BYTES, 'fixups');
  // Vertices are stored by level of detail, and the fixups put them back in the order of the meshes.
  const runs = fixups.length > 0 ? fixups.map((at) => [data.i32(at + 4), data.i32(at + 8)]) : [[0, data.i32(16)]];
  const start = data.i32(56);
  let count = 0;
  for (const [first, length] of runs) {
    count += data.count(16, length, 'vertices', MODEL_LIMITS.vertices);
    data.check(start + first * VERTEX_BYTES, length * VERTEX_BYTES);
  }
  const positions = new Float32Array(count * 3);
  const normals = new Float32Array(count * 3);
  const uvs = new Float32Array(count * 2);
  const joints = new Uint8Array(count * 4);
  const weights = new Float32Array(count * 4);
  let vertex = 0;
  for (const [first, length] of runs) {
    for (let n = 0; n < length; n++, vertex++) {
      const at = start + (first + n) * VERTEX_BYTES;
      const bones = Math.min(3, data.bytes[at + 15]);
      for (let part = 0; part < 3; part++) {
        positions[vertex * 3 + part] = data.f32(at + 16 + part * 4);
        normals[vertex * 3 + part] = data.f32(at + 28 + part * 4);
        if (part < 2) uvs[vertex * 2 + part] = data.f32(at + 40 + part * 4);
        if (part >= bones) continue;
        const bone = data.bytes[at + 12 + part];
        if (bone >= mdl.bones.length) throw data.damaged(at, `A vertex follows bone ${bone} of ${mdl.bones.length}.`);
        joints[vertex * 4 + part] = bone;
        weights[vertex * 4 + part] = data.f32(at + part * 4);
      }
      if (bones <= 1) weights[vertex * 4] = 1;
    }
  }
  return { count, fixups: fixups.length, positions, normals, uvs, joints, weights };
}
