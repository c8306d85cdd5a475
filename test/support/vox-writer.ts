import { pack } from './zip-writer.ts';

export function voxChunk(id, ...parts) {
  const body = Buffer.concat(parts);
  return Buffer.concat([Buffer.from(id), pack('ii', body.length, 0), body]);
}

export function dictOf(values) {
  const texts = Object.entries(values).flat();
  return Buffer.concat([
    pack('i', texts.length / 2),
    ...texts.flatMap((text) => [pack('i', text.length), Buffer.from(text)]),
  ]);
}

/** A MagicaVoxel file with one model, of two voxels unless others are given, and then the chunks of its scene. */
export function writeVox(scene = [], voxels = Buffer.of(0, 0, 0, 1, 1, 1, 1, 2)) {
  const model = [voxChunk('SIZE', pack('iii', 2, 2, 2)), voxChunk('XYZI', pack('i', voxels.length / 4), voxels)];
  const chunks = Buffer.concat([...model, ...scene]);
  return Buffer.concat([
    Buffer.from('VOX '),
    pack('i', 200),
    Buffer.from('MAIN'),
    pack('ii', 0, chunks.length),
    chunks,
  ]);
}
