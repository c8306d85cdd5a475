import { registerLayerView } from './layer-view.ts';

// The only list of the views that are built in. Each is a dynamic import, so a world downloads only what it draws.

registerLayerView('voxel', {
  // biome-ignore lint/style/noRestrictedImports: the engine has the other lists, but it may not see three.js.
  load: async () => (await import('../layers/voxel/view/index.ts')).voxelView,
  prefix: 'block:',
});
registerLayerView('sdf', {
  // biome-ignore lint/style/noRestrictedImports: as above.
  load: async () => (await import('../layers/sdf/view/index.ts')).sdfView,
});
