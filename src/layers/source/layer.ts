import { createSolids } from '../../collision/solids.ts';
import type { Layer, LayerContext } from '../../world/layer.ts';
import { openBsp } from './formats/bsp-file.ts';
import { type LoadedMap, loadGeometry } from './geometry.ts';
import { createLightSampler } from './light.ts';
import { SPACE_LUMPS, spaceJob } from './map-space.ts';
import { findOpenSpot } from './spawns.ts';

/** Seconds. Maps are timed and jumps are measured for this tick. */
const SOURCE_TICK = 0.015;

export async function loadMap(path: string, context: LayerContext): Promise<LoadedMap> {
  const { mounts, runJob } = context;
  context.onProgress({ label: 'Reading the map', fraction: 0 });
  const bsp = await openBsp(await context.openFile(path), runJob);
  const lumps = await bsp.readLumps(SPACE_LUMPS);
  context.onProgress({ label: 'Building collision', fraction: 0.6 });
  const space = await runJob(spaceJob, { lumps, fileName: path, isLit: bsp.hasLdr || bsp.hasHdr });
  context.onProgress({ label: 'Building collision', fraction: 1 });
  return { bsp, space, mounts, runJob };
}

export function createMapLayer(map: LoadedMap): Layer {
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
    geometry: (onProgress) => loadGeometry(map, onProgress),
  };
}
