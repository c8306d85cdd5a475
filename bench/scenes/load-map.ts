import { memoryFiles, openWorld } from '../../src/engine/index.ts';

/** All that a page does to a map before it talks to the GPU: collision, entities, meshes, light, textures and models. */
export async function loadWholeMap(bytes) {
  const world = await openWorld('town.bsp', { files: memoryFiles({ 'town.bsp': bytes }) });
  return { world, geometry: await world.layers[0].layer.geometry() };
}
