// The `propyard/voxel` entry point.

import type { LayerKind } from '../../world/layer.ts';
import { voxelJobs } from './jobs.ts';
import { loadVoxelLayer } from './layer.ts';
import { LAWN, type VoxelOptions, voxelSchema } from './options.ts';
import { inspectVoxelFile } from './structure.ts';

export { copyStructure, type StructureFormat, writeStructure } from './export-structure.ts';
export type { VoxelInput } from './options.ts';
export { readStructure, type Structure } from './structure.ts';

/** The `voxel` layer: blocks to dig and build, on endless terrain or in empty space. See docs/voxels.md. */
export const voxelKind: LayerKind<VoxelOptions> = {
  schema: voxelSchema,
  load: loadVoxelLayer,
  jobs: voxelJobs,
  optionsForFile: (file) => ({ terrain: LAWN, structures: [{ file }] }),
  inspect: inspectVoxelFile,
};
