import { createSolids } from '../../collision/solids.ts';
import type { Layer } from '../../world/layer.ts';
import { loadGeometry } from './geometry.ts';
import { createLightSampler } from './light.ts';
import type { LoadedMap } from './load-map.ts';
import { openMapContent } from './map-content.ts';
import { findOpenSpot } from './spawns.ts';

/** Seconds. Maps are timed and jumps are measured for this tick. */
const SOURCE_TICK = 0.015;

export async function createMapLayer(map: LoadedMap): Promise<Layer> {
  const content = openMapContent(map);
  const { spawns, environment, movement, light } = map.space;
  const solids = createSolids(map.space.solids);
  return {
    bounds: solids.bounds,
    spawns: spawns.length > 0 ? spawns : [findOpenSpot(light.tree, solids)],
    environment,
    movement,
    tick: SOURCE_TICK,
    trace: (trace) => solids.trace(trace),
    contentsAt: (point, mask) => solids.contentsAt(point, mask),
    colliders: (bounds) => solids.colliders(bounds),
    lightAt: createLightSampler(light, solids, environment),
    geometry: (onProgress) => loadGeometry(map, content, onProgress),
  };
}
