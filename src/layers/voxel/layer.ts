import type { Bounds } from '../../core/bounds.ts';
import { LIMITS } from '../../core/limits.ts';
import { fromTriple, setVec3, vec3 } from '../../core/vec3.ts';
import type { Layer, LayerContext } from '../../world/layer.ts';
import { CellCollision } from './cell-collision.ts';
import { CellStore } from './cells/cell-store.ts';
import { CellColliders } from './colliders.ts';
import { digCrater } from './crater.ts';
import { TERRAIN_ENVIRONMENT } from './environment.ts';
import { placeFigures } from './figures.ts';
import { Flow } from './flow.ts';
import { createGrid } from './grid.ts';
import type { VoxelOptions } from './options.ts';
import { openPictures } from './pictures/block-pictures.ts';
import { placeStructures } from './place-structures.ts';
import { regionMeshes } from './region-meshes.ts';
import { readEdits, type SavedEdits, writeEdits } from './saved-edits.ts';
import { findSpawns } from './spawn.ts';
import { prepareTerrain, type Terrain } from './terrain/land.ts';
import { TERRAIN_HEIGHT } from './terrain/terrain-settings.ts';
import { BlockTable } from './types/block-table.ts';

export interface VoxelLayer extends Layer {
  readonly store: CellStore;
  readonly table: BlockTable;
}

function boundsOf({ bounds }: Terrain): Bounds {
  const far = LIMITS.coordinate;
  return bounds
    ? { min: fromTriple(bounds.min), max: fromTriple(bounds.max) }
    : { min: vec3(-far, 0, -far), max: vec3(far, TERRAIN_HEIGHT, far) };
}

export async function loadVoxelLayer(options: VoxelOptions, context: LayerContext): Promise<VoxelLayer> {
  const table = new BlockTable(options.blocks);
  await openPictures(table, context);
  const terrain = options.terrain && prepareTerrain(options.terrain, table);
  const placed = await placeStructures(options, terrain, table, context);
  const store = new CellStore(terrain, placed.patches);
  const collision = new CellCollision(store, table);
  const colliders = new CellColliders(store, table);
  const flow = new Flow(store, table);
  const spawns = findSpawns(store, table, placed.bounds);
  const changed: Bounds = { min: vec3(), max: vec3() };
  let written: { revision: number; edits: SavedEdits } | undefined;
  return {
    store,
    table,
    bounds: terrain ? boundsOf(terrain) : placed.bounds,
    spawns,
    ...placeFigures(options.figures, spawns[0], store, table),
    environment: terrain && TERRAIN_ENVIRONMENT,
    movement: terrain && 'voxel',
    ignored: placed.unknown,
    trace: (trace) => collision.trace(trace),
    contentsAt: (point) => collision.contentsAt(point),
    colliders: (bounds) => colliders.colliders(bounds),
    geometry: async () => ({ meshes: [] }),
    drawsSolids: true,
    meshesIn: (region) => regionMeshes(store, table, region),
    grid: createGrid(store, table),
    blast: (center, radius) => void digCrater(store, table, center, radius),
    step: (surroundings) => flow.step(surroundings),
    onChange: (listener) =>
      store.listen((x, y, z) => {
        setVec3(changed.min, x, y, z);
        setVec3(changed.max, x + 1, y + 1, z + 1);
        listener(changed);
      }),
    saveState() {
      if (written?.revision !== store.revision) written = { revision: store.revision, edits: writeEdits(store, table) };
      return { ...written.edits, ...flow.state };
    },
    loadState(state) {
      flow.state = readEdits(state, store, table);
    },
  };
}
