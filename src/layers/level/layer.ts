import { rgbFromHex } from '../../core/color.ts';
import type { Level } from '../../generate/level.ts';
import { DEFAULT_ENVIRONMENT } from '../../world/default-environment.ts';
import type { Environment } from '../../world/environment.ts';
import type { Layer, LayerContext } from '../../world/layer.ts';
import { createCollision } from './collision.ts';
import { findSpawn, listEntities } from './entities.ts';
import { dressJob, gatherScatters } from './look/geometry.ts';
import { placeLamps } from './look/lamps.ts';
import type { Lighting } from './look/lighting.ts';
import { LEVEL_MODELS } from './look/models.ts';
import { movementFor } from './movement.ts';
import { filesFrom, obtainLevel } from './obtain-level.ts';
import type { LevelOptions } from './options.ts';
import { packLevel } from './saved-level.ts';
import { createSpace, sliceAt } from './space.ts';
import { loadTileModels } from './tile-models.ts';

/** A moonless night, so that torches carry the picture and halls fade into the dark. */
const NIGHT: Environment = {
  sky: { zenith: rgbFromHex(0x141c33), horizon: rgbFromHex(0x34405c), ground: rgbFromHex(0x161a24) },
  ambient: { above: [0.3, 0.33, 0.42], below: [0.12, 0.12, 0.15] },
  fog: { color: rgbFromHex(0x0e121c), start: 2, end: 62, maxDensity: 1 },
  exposure: 1,
  toneMapping: 'aces',
};

const levels = new WeakMap<Layer, Level>();

/** The level that a `level` layer shows. Undefined for a layer of another kind. */
export function levelOf(layer: Layer): Level | undefined {
  return levels.get(layer);
}

export async function loadLevelLayer(options: LevelOptions, context: LayerContext): Promise<Layer> {
  const { runJob, layerId = 'level' } = context;
  const { wishes = true } = options;
  const given = await obtainLevel(options, context);
  const { level, models, assets } = await loadTileModels(given, filesFrom(context.openFile), runJob);
  const space = createSpace(level, options.roof);
  const { isRoofed, edges } = space;
  const solids = createCollision(space);
  let lighting: Lighting | undefined;
  let saved: Record<string, unknown> | undefined;
  const layer: Layer = {
    bounds: solids.bounds,
    trace: (trace) => solids.trace(trace),
    contentsAt: (point, mask) => solids.contentsAt(point, mask),
    colliders: (bounds) => solids.colliders(bounds),
    spawns: [findSpawn(space)],
    entities: listEntities(space, layerId),
    models: LEVEL_MODELS,
    ...(wishes && {
      environment: isRoofed ? NIGHT : DEFAULT_ENVIRONMENT,
      movement: movementFor(space),
      rules: 'level',
    }),
    assets: async () => assets,
    savedOptions: () => (saved ??= { level: packLevel(given), roof: isRoofed, ...(!wishes && { wishes }) }),
    async geometry(onProgress) {
      onProgress?.({ label: isRoofed ? 'Lighting the torches' : 'Building the level', fraction: 0 });
      const dressed = await runJob(dressJob, { level, roof: isRoofed, bakes: true });
      const missing = assets
        .filter(({ origin }) => origin === 'missing')
        .map(({ kind, path, problem }) => ({ kind, path, problem }));
      return { meshes: dressed.meshes, scatters: gatherScatters(space, dressed, models), missing };
    },
    lightAt(out, { x, y, z }) {
      if (!isRoofed || sliceAt(edges[0], x) < 0 || sliceAt(edges[1], y) < 0 || sliceAt(edges[2], z) < 0) return false;
      lighting ??= placeLamps(space).lighting;
      lighting.fillCube(out.cube, x, y, z);
      out.sun = 0;
      return true;
    },
  };
  levels.set(layer, given);
  return layer;
}
