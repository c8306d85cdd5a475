import { runJobHere } from '../../src/core/jobs.ts';
import { memoryFiles } from '../../src/engine/index.ts';
import { loadVoxelLayer } from '../../src/layers/voxel/layer.ts';
import { voxelSchema } from '../../src/layers/voxel/options.ts';

/** A voxel layer on its own, from the keys that a world file would give it. */
export function voxelLayer(options = {}, contents = {}) {
  const files = memoryFiles(contents);
  return loadVoxelLayer(voxelSchema.parse(options), {
    openFile: files.open,
    mounts: files,
    runJob: runJobHere,
    onProgress() {},
  });
}

/** Calls back for each cell from one corner to the other, both included. */
export function eachCell([x0, y0, z0], [x1, y1, z1], each) {
  for (let y = y0; y <= y1; y++) for (let z = z0; z <= z1; z++) for (let x = x0; x <= x1; x++) each(x, y, z);
}

export const fill = ({ grid }, from, to, name) => eachCell(from, to, (x, y, z) => grid.set(x, y, z, name));
