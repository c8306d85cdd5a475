import type { LayerViewKind } from '../../../render/layer-view.ts';
import type { VoxelLayer } from '../layer.ts';
import { blockMeshes } from '../pictures/block-meshes.ts';
import { BlockTable } from '../types/block-table.ts';
import { VoxelView } from './voxel-view.ts';

/** For a world that has no voxel layer yet. */
let builtIn: BlockTable | undefined;

export const voxelView: LayerViewKind = {
  create: (context) => new VoxelView(context),
  meshesOf(name, { layers }) {
    const placed = layers.find(({ kind }) => kind === 'voxel');
    builtIn ??= new BlockTable();
    return blockMeshes([[-0.5, -0.5, -0.5, name]], placed ? (placed.layer as VoxelLayer).table : builtIn);
  },
};
