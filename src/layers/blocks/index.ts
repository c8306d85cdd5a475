import { createSolids } from '../../collision/solids.ts';
import type { LayerKind } from '../../world/layer.ts';
import { listBlocks, solidDataOf } from './blocks.ts';
import { blocksJobs, loadGeometry } from './geometry.ts';
import { type BlocksOptions, blocksSchema } from './schema.ts';
import { findSpawns } from './spawn.ts';

export type { BlocksInput } from './schema.ts';

/** Boxes, ramps, stairs, water and ladders. See docs/blocks.md. */
export const blocksKind: LayerKind<BlocksOptions> = {
  schema: blocksSchema,
  jobs: blocksJobs,
  async load(options, { runJob }) {
    const blocks = listBlocks(options);
    const solids = createSolids(solidDataOf(blocks));
    return {
      bounds: solids.bounds,
      spawns: findSpawns(blocks, solids),
      trace: (trace) => solids.trace(trace),
      contentsAt: (point, mask) => solids.contentsAt(point, mask),
      colliders: (bounds) => solids.colliders(bounds),
      geometry: (onProgress) => loadGeometry(blocks, runJob, onProgress),
    };
  },
};
