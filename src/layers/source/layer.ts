import { createSolids } from '../../collision/solids.ts';
import { baseName } from '../../core/files.ts';
import type { Layer } from '../../world/layer.ts';
import { createSoundReader } from './entities/sounds.ts';
import { translateEntities } from './entities/translate.ts';
import { loadGeometry } from './geometry.ts';
import { createLightSampler } from './light.ts';
import type { LoadedMap } from './load-map.ts';
import { openMapContent, withoutTextures } from './map-content.ts';
import { findOpenSpot } from './spawns.ts';
import { loadStaticProps } from './static-props/index.ts';

/** Seconds. Maps are timed and jumps are measured for this tick. */
const SOURCE_TICK = 0.015;

export async function createMapLayer(map: LoadedMap): Promise<Layer> {
  const content = openMapContent(map);
  const { spawns, environment, movement, light } = map.space;
  const name = baseName(map.bsp.source.name)
    .toLowerCase()
    .replace(/\.bsp.*$/, '');
  const staticProps = await loadStaticProps(map, content);
  const translation = await translateEntities(map, content);
  const solids = createSolids(map.space.solids, staticProps.solidify());
  // Light does not see the static props, or each would stand in its own shadow.
  const lightAt = createLightSampler(light, { trace: (trace) => solids.traceOwn(trace) }, environment);
  return {
    ...translation,
    bounds: solids.bounds,
    spawns: spawns.length > 0 ? spawns : [findOpenSpot(light.tree, solids)],
    environment,
    movement,
    tick: SOURCE_TICK,
    trace: (trace) => solids.trace(trace),
    contentsAt: (point, mask) => solids.contentsAt(point, mask),
    colliders: (bounds) => solids.colliders(bounds),
    lightAt,
    async geometry(onProgress) {
      // First, so that what they miss is in the geometry's list.
      const scatters = await staticProps.draw(lightAt, content);
      await Promise.all(Object.values(translation.models).map((model) => model.prepare?.()));
      return { ...(await loadGeometry(map, content, onProgress)), scatters };
    },
    async sketch(onProgress) {
      const bare = withoutTextures(map, content);
      const scatters = await staticProps.draw(lightAt, bare);
      return { ...(await loadGeometry(map, bare, onProgress)), scatters, missing: [] };
    },
    readSound: createSoundReader(content.files, name),
    assets: async () => (await import('./used-assets.ts')).listUsedAssets(map, content),
  };
}
